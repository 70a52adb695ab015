"""Hours of frames through the whole daemon, as fast as it takes them: `python -m benchmarks.soak [HOURS]`.

The recogniser, the tray, the overlay, the control channel and an X server are real. Every ten minutes a simulated
person wakes it, gestures and slides; in between come pauses, saves of the bindings, listeners and camera faults.
"""

import itertools
import math
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from gestured.capture.devices import CameraInterrupted, CameraTaken
from gestured.daemon import camera_loop, channel
from gestured.daemon.daemon import Daemon
from gestured.daemon.overlay_process import showing_overlay
from gestured.daemon.server import serving
from gestured.daemon.watched_config import WatchedConfig
from gestured.desktop import choose_desktop
from gestured.errors import GesturedError
from gestured.recognition.recognizer import Recognizer
from gestured.simulation import pinching
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import reach
from gestured.simulation.postures import open_palm, raised
from gestured.ui.presenter import presenting
from tests.rigs.rig import until
from tests.rigs.x11 import X11Rig
from tests.ui.overlay.screens import COMMAND

RATE = 15  # frames a second
ROUND = 600  # seconds
WARM_UP = 3  # rounds, in which each kind of fault has happened once
MOST_GROWTH = 5.0  # megabytes
FAULTS = (GesturedError, CameraTaken, CameraInterrupted)
BINDINGS = """
include: default
bindings: {{swipe_left: {{keys: a}}, palm_to_fist: {{run: 'true'}}, slide_vertical: {{dial: scroll}}}}
cooldown: {}
"""
MUST_HAPPEN = ("ring", "time_left", "outcome", "dial")


class Usage(NamedTuple):
    megabytes: float
    threads: int
    descriptors: int

    @classmethod
    def of(cls, process: Path) -> "Usage":
        pages = int((process / "statm").read_text().split()[1])
        threads, descriptors = (len(list((process / name).iterdir())) for name in ("task", "fd"))
        return cls(round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 1), threads, descriptors)

    def is_flat_since(self, before: "Usage") -> bool:
        has_no_more = self.threads <= before.threads and self.descriptors <= before.descriptors
        return has_no_more and self.megabytes - before.megabytes < MOST_GROWTH


def usages() -> dict[str, Usage]:
    children = (pid for task in Path("/proc/self/task").glob("*/children") for pid in task.read_text().split())
    (overlay,) = (pid for pid in children if COMMAND[-1] in Path("/proc", pid, "cmdline").read_text())
    return {"daemon": Usage.of(Path("/proc/self")), "overlay": Usage.of(Path("/proc", overlay))}


def person() -> Film:
    episode = Episode(TypicalDice("soak"), Setting(distance=0.75, rate=RATE))
    reach(episode.performance, raised(episode.dice, open_palm(episode.dice))._replace(twist=25))
    episode.performance.hold(1)
    pinching.pinch(episode.performance, 0.6, 0, -0.1)
    episode.gesture("swipe_left").gesture("palm_to_fist").rest()
    return Film(episode.record(), Staging(), Dice("soak"))


class Camera:
    """Gives frames up to the time `until`, and none after it."""

    name = "simulated"

    def __init__(self) -> None:
        film = list(person())
        self._person = {round(moment * RATE): frame for moment, frame in film}
        self._room = film[0][1]
        self.frames = self.until = self.openings = 0
        self.fault: Exception | None = None

    def open(self, choice: str, size: tuple[int, int], rotate: int) -> "Camera":
        self.openings += 1
        return self

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        if fault := self.fault:
            self.fault = None
            raise fault
        if self.frames >= self.until * RATE:
            time.sleep(0.01)
            return None
        self.frames += 1
        frame = self._person.get(self.frames % (ROUND * RATE), self._room)
        return (self.frames / RATE, frame.copy()) if wants(self.frames / RATE) else None

    def close(self) -> None:
        pass


def play_round(camera: Camera, bindings: Path, fault: type[Exception], seen: Counter[str]) -> None:
    reloads, openings = seen["reloaded"], camera.openings
    bindings.write_text(BINDINGS.format(reloads % 2))
    camera.until += ROUND
    until(lambda: camera.frames >= camera.until * RATE and seen["reloaded"] > reloads, deadline=ROUND)
    camera.fault = fault("a simulated fault")
    until(lambda: camera.openings > openings)
    next(channel.events())
    for command in ("pause", "resume"):
        channel.ask(command)
    until(lambda: channel.ask("status")["state"] == "watching")


def count(reports: Iterable[channel.Message], seen: Counter[str]) -> None:
    for report in reports:
        seen[report["event"]] += 1


def soak(folder: Path, rounds: int) -> tuple[dict[str, Usage], dict[str, Usage]]:
    (bindings := folder / "bindings.yaml").write_text(BINDINGS.format(2))
    camera, seen, measured = Camera(), Counter[str](), []
    with closing(choose_desktop()) as desktop:
        daemon = Daemon(WatchedConfig(bindings), desktop, Recognizer.from_settings, folder / "state.json")
        daemon.load(or_wait=False)
        with (
            serving(daemon),
            presenting(daemon, bindings),
            showing_overlay(daemon, COMMAND),
            daemon.reports.subscribe(feedback=True) as reports,
        ):
            threading.Thread(target=count, args=(reports, seen), daemon=True).start()
            threading.Thread(target=daemon.watch, args=[camera.open], daemon=True).start()
            faults = itertools.cycle(FAULTS)
            for stretch in (WARM_UP, rounds):
                for _ in range(stretch):
                    play_round(camera, bindings, next(faults), seen)
                time.sleep(2)  # for the last command, client and timer to end
                measured.append(usages())
            channel.ask("quit")
            daemon.reports.end()
    print(f"{camera.frames} frames, {camera.openings} openings of the camera, reports: {dict(seen)}")
    assert all(seen[event] >= rounds for event in MUST_HAPPEN), "the person did not do all that is to be soaked"
    return measured[0], measured[1]


def main() -> int:
    hours, start = float(sys.argv[1]) if sys.argv[1:] else 8.0, time.monotonic()
    with X11Rig() as rig, pytest.MonkeyPatch.context() as patch:
        patch.setattr(camera_loop, "_RETRY_AFTER", 0.01)
        before, after = soak(rig.enter(patch).home, math.ceil(hours * 3600 / ROUND))
    print(f"{hours:g} hours after the warm-up, in {time.monotonic() - start:.0f} s\nbefore: {before}\nafter:  {after}")
    return 0 if all(after[name].is_flat_since(before[name]) for name in after) else 1


if __name__ == "__main__":
    sys.exit(main())
