"""Where the window's frames come from: the camera, borrowed from the daemon, or a video."""

import math
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Protocol

import numpy as np

from gestured.capture.devices import CameraInterrupted, CameraTaken
from gestured.daemon.camera_loop import FrameSource
from gestured.daemon.channel import NotRunning, borrowed_camera
from gestured.daemon.playback import VideoPlayback
from gestured.errors import GesturedError
from gestured.frames import as_frame

_RETRY_AFTER = 1.0  # seconds


class Source(Protocol):
    pause: str  # why there are no frames for now, or empty

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        """Raises EOFError once, when a video ends."""

    def replay(self) -> None: ...

    def close(self) -> None: ...


class Video:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._playback, self.pause = VideoPlayback(path), ""

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        if self.pause:
            return None
        try:
            return self._playback.read(wants)
        except EOFError:
            self.pause = "The video has ended. Space plays it again."
            raise

    def replay(self) -> None:
        if self.pause:
            self._playback, self.pause = VideoPlayback(self._path), ""

    def close(self) -> None:
        self._playback.close()


class BorrowedCamera:
    """Like the daemon, it yields to a call and waits for a camera that is lost, but not for one that never was."""

    def __init__(self, open_camera: Callable[[], FrameSource], borrower: str) -> None:
        self._open_camera, self._borrower = open_camera, borrower
        self._loan, self._opened = ExitStack(), ExitStack()
        self._camera: FrameSource | None = None
        self._retry_at = -math.inf
        self.pause = ""
        try:
            self._open()
        except CameraTaken as error:
            self._lose(error)
        except BaseException:
            self.close()
            raise

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        try:
            if self._camera:
                timed_frame = self._camera.read(wants)
                return timed_frame and (timed_frame[0], as_frame(timed_frame[1]).picture())
            if time.monotonic() >= self._retry_at:
                self._open()
        except GesturedError as error:
            self._lose(error)
        return None

    def replay(self) -> None:
        """A camera has nothing to play again."""

    def close(self) -> None:
        with self._loan:
            self._opened.close()

    def _open(self) -> None:
        # Asked anew each time, before the last loan ends: what took the camera may be a daemon that has just started.
        with self._loan.pop_all(), suppress(NotRunning):
            self._loan.enter_context(borrowed_camera(self._borrower))
        self._camera, self.pause = self._opened.enter_context(closing(self._open_camera())), ""

    def _lose(self, error: GesturedError) -> None:
        self._opened.close()
        self._camera, self.pause = None, f"Waiting: {error}"
        self._retry_at = time.monotonic() + (0 if isinstance(error, CameraInterrupted) else _RETRY_AFTER)
