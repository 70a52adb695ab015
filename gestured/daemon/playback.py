"""A video or a hand track that stands in for the camera."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from gestured.capture import tracks
from gestured.capture.video import read_video

_LONGEST_WAIT = 0.25  # seconds, so that a gap in a recording holds up no pause

_Item = TypeVar("_Item")


class HandPoints(NamedTuple):
    """One frame of a hand track."""

    points: np.ndarray
    aspect: float


class _Paced(Generic[_Item]):
    """Gives each frame at its time, counted from the first read. On a slow machine it runs late and skips none."""

    def __init__(self, path: Path, frames: Iterator[tuple[float, _Item]]) -> None:
        self.name = str(path)
        self._frames = frames
        self._next = next(frames, None)  # so that a bad file fails here
        self._start: float | None = None

    def read(self, wants: Callable[[float], bool]) -> tuple[float, _Item] | None:
        if not (frame := self._next or next(self._frames, None)):
            raise EOFError
        if self._start is None:
            self._start = time.monotonic() - frame[0]
        wait = self._start + frame[0] - time.monotonic()
        time.sleep(min(max(wait, 0.0), _LONGEST_WAIT))
        self._next = frame if wait > _LONGEST_WAIT else None
        return frame if not self._next and wants(frame[0]) else None

    def close(self) -> None:
        self._frames, self._next = iter(()), None


class VideoPlayback(_Paced[np.ndarray]):
    def __init__(self, video: Path) -> None:
        super().__init__(video, read_video(video))


class TrackPlayback(_Paced[HandPoints]):
    def __init__(self, path: Path) -> None:
        track = tracks.read_track(path)
        hands = (HandPoints(points, track.aspect) for points in track.points)
        super().__init__(path, zip(track.time.tolist(), hands, strict=True))


def open_recording(path: Path) -> VideoPlayback | TrackPlayback:
    return TrackPlayback(path) if path.suffix.lower() == tracks.SUFFIX else VideoPlayback(path)
