"""`gestured record`: collects labelled clips for `gestured train`."""

import argparse
import math
import re
import shlex
import sys
from contextlib import closing

import numpy as np

from gestured.cli.borrowing import camera_frames, follow_the_daemon, open_source
from gestured.errors import GesturedError
from gestured.frames import as_frame
from gestured.gestures import GESTURES, NO_GESTURE
from gestured.training.datasets.names import class_named
from gestured.ui.recording import READING_TIME, prompts, record

_MOST_TAKES = 1000
_SECONDS = 2, 10  # a clip is held in memory until it is whole
_SHORTEST_INTERVAL = 0.055  # seconds; recognition uses 15 frames a second


def record_clips(arguments: argparse.Namespace) -> None:
    names = list(dict.fromkeys([*map(class_named, arguments.gestures or GESTURES), NO_GESTURE]))
    folder, person = arguments.folder, arguments.person.strip()
    if not re.fullmatch(r"\w[\w -]{0,39}", person):
        raise GesturedError("--person takes up to 40 letters, digits, spaces and dashes")
    if not 1 <= arguments.takes <= _MOST_TAKES:
        raise GesturedError(f"--takes must be from 1 to {_MOST_TAKES}")
    if not _SECONDS[0] <= arguments.seconds <= _SECONDS[1]:
        raise GesturedError(f"--seconds must be from {_SECONDS[0]} to {_SECONDS[1]}")
    settings = follow_the_daemon(arguments).settings
    asked, saved, last = prompts(names, arguments.takes), 0, float("-inf")

    def wants(time: float) -> bool:
        nonlocal last
        if is_due := not 0 <= time - last < _SHORTEST_INTERVAL:
            last = time
        return is_due

    def upright(picture: np.ndarray) -> np.ndarray:
        return as_frame(picture).turned(settings.rotate).picture()[:, :: -1 if settings.mirror else 1]

    with closing(open_source(arguments.camera, settings, "gestured record")) as source:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise GesturedError(f"{folder}: {error.strerror}") from None
        minutes = math.ceil(len(asked) * (READING_TIME + arguments.seconds) / 60)
        _say(f"This stores video in {folder}, and takes about {minutes} min. Ctrl+C stops, and keeps the clips.")
        frames = ((time, upright(picture)) for time, picture in camera_frames(source, wants))
        try:
            for _ in record(frames, asked, lambda name: folder / name / person, arguments.seconds, _say):
                saved += 1
        finally:
            _say(f"Saved {saved} of {len(asked)} clips. Next: gestured train {shlex.quote(str(folder))}")


def _say(line: str) -> None:
    """The bell reaches someone who is looking at the camera."""
    print(line + "\a" * (line.endswith("!") and sys.stdout.isatty()), flush=True)
