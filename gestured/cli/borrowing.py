"""For the commands that borrow the camera from the daemon: its settings, and the frames."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from gestured.cli.options import is_video
from gestured.config import Profile, Settings
from gestured.daemon.channel import status_if_running
from gestured.daemon.lending import SharedCamera
from gestured.ui.window.sources import BorrowedCamera, Source, Video
from gestured.user_files import load_bindings, profile_in_force


def follow_the_daemon(arguments: argparse.Namespace, *to_be_taught: str) -> Profile:
    """Fills in a running daemon's --camera, --config and --model where none are given. Gives the profile in force."""
    status = status_if_running() or {}
    options = status.get("options", {})
    if not arguments.config and status.get("bindings"):
        arguments.config = Path(status["bindings"])
    if not arguments.camera and not is_video(options.get("camera")):
        arguments.camera = options.get("camera")
    if not arguments.model and options.get("model"):
        arguments.model = Path(options["model"])
    return profile_in_force(load_bindings(arguments.config, arguments.model, to_be_taught))


def open_source(camera: str | None, settings: Settings, borrower: str) -> Source:
    if camera and is_video(camera):
        return Video(Path(camera))
    return BorrowedCamera(partial(SharedCamera().open, camera or settings.camera, settings.resolution), borrower)


def camera_frames(source: Source, wants: Callable[[float], bool]) -> Iterator[tuple[float, np.ndarray]]:
    """Until a video ends. It waits for a camera that is away, and says why."""
    pause = ""
    with suppress(EOFError):
        while True:
            if frame := source.read(wants):
                yield frame
            if source.pause not in ("", pause):
                print(source.pause, file=sys.stderr)
            if pause := source.pause:
                time.sleep(0.1)
