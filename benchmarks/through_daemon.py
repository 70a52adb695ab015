"""Plays a simulated film through the daemon, as fast as it takes the frames. The desktop only takes note.

The settings are the default ones, but every gesture is bound, so that any wrong one shows.
"""

import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from gestured import Event, Recognizer
from gestured.daemon.daemon import Daemon
from gestured.daemon.watched_config import WatchedConfig
from gestured.gestures import GESTURES, HOLD_PALM, POINT, SLIDES
from gestured.simulation.film import Film
from tests.daemon.stand_ins import Desktop

BOUND = dict.fromkeys((*GESTURES, POINT), "{keys: a}") | dict.fromkeys(SLIDES, "{dial: {keys: [a, b]}}")
BINDINGS = "include: default\nbindings:\n" + "".join(f"  {gesture}: {action}\n" for gesture, action in BOUND.items())


class Camera:
    """Draws only the frames that are wanted, as fast as they are taken."""

    name = "simulated"

    def __init__(self, film: Film) -> None:
        self._film, self._times = film, enumerate(film.recording.time.tolist())

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        for index, time in self._times:
            return (time, self._film.frame(index)) if wants(time) else None
        raise EOFError

    def close(self) -> None:
        pass


def wakings_and_actions(film: Film, model: Path | None) -> list[Event]:
    """The gestures that woke it or did something."""
    with tempfile.TemporaryDirectory() as folder:
        (bindings := Path(folder, "bindings.yaml")).write_text(BINDINGS)
        config = WatchedConfig(bindings, model=model)
        daemon = Daemon(config, Desktop(), Recognizer.from_settings, Path(folder, "state.json"))
        daemon.load(or_wait=False)
        with daemon.reports.subscribe() as reports:
            daemon.play(Camera(film))
    gestures = (report for report in reports if report["event"] == "gesture")
    counted = (report for report in gestures if report["actions"] or report["gesture"] == HOLD_PALM)
    return [Event(report["time"], report["gesture"], report["confidence"]) for report in counted]
