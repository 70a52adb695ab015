"""A video file that stands in for the camera."""

import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from gestured.capture.video import read_video


class Playback:
    """Gives each frame at its time, counted from the first read. On a slow machine it runs late and skips none."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        frames = read_video(path)
        first = next(frames)  # so that a bad file fails here
        self._frames: Iterator[tuple[float, np.ndarray]] = itertools.chain([first], frames)
        self._start: float | None = None

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        if (frame := next(self._frames, None)) is None:
            raise EOFError
        if self._start is None:
            self._start = time.monotonic()
        time.sleep(max(0.0, self._start + frame[0] - time.monotonic()))
        return frame if wants(frame[0]) else None

    def close(self) -> None:
        self._frames = iter(())
