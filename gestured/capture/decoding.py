"""Frames in a camera's own formats, decoded no further than they are looked at."""

import math
import os
from functools import cached_property

import cv2
import numpy as np

from gestured.frames import KEPT_SIDE, Frame, shrunk

# By the number of halvings. An eighth costs about a quarter of the whole, and a half costs little more than that.
_JPEG_SIZES = (cv2.IMREAD_COLOR, cv2.IMREAD_REDUCED_COLOR_2, cv2.IMREAD_REDUCED_COLOR_4, cv2.IMREAD_REDUCED_COLOR_8)
_SMALLEST, _HALF = len(_JPEG_SIZES) - 1, 1
_END_OF_IMAGE = b"\xff\xd9"


class YuyvFrame(Frame):
    """Each four bytes are two pixels that share their colour."""

    def __init__(self, pairs: np.ndarray) -> None:
        """`pairs` is [height, width / 2, 4]."""
        self.shape = (len(pairs), 2 * pairs.shape[1], 3)
        self._pairs = pairs

    def picture(self, rows: float = math.inf) -> np.ndarray:
        return self._whole

    def shrunk(self, width: int, height: int) -> np.ndarray:
        too_wide = _from_yuyv(shrunk(self._pairs, width, height))
        return cv2.resize(too_wide, (width, height), interpolation=cv2.INTER_LINEAR)

    def kept(self) -> Frame:
        return YuyvFrame(self._pairs.copy()) if max(self.shape) <= KEPT_SIDE else super().kept()

    @cached_property
    def _whole(self) -> np.ndarray:
        return _from_yuyv(self._pairs)


class JpegFrame(Frame):
    """Its pictures are the whole one, halved up to three times. Each is the same whichever was decoded first."""

    def __init__(self, data: np.ndarray, shape: tuple[int, ...], fewest_halvings: int = 0) -> None:
        self.shape = shape
        self.fewest_asked = _SMALLEST  # halvings of the largest picture that it was asked for
        self._data, self._fewest_halvings = data, fewest_halvings
        self._pictures: dict[int, np.ndarray] = {}  # by their halvings

    def decode(self, halvings: int) -> bool:
        """False if the data is damaged."""
        picture = _decoded(self._data, halvings)
        if picture is not None:
            self._pictures[halvings] = picture
        return picture is not None

    def picture(self, rows: float = math.inf) -> np.ndarray:
        halvings = max(_halvings(self.shape[0], rows), self._fewest_halvings)
        self.fewest_asked = min(self.fewest_asked, halvings)
        if min(self._pictures, default=math.inf) > halvings:
            self.decode(halvings)
        picture = self._halved(halvings)
        if self._fewest_halvings:  # a dozen large frames are kept at a time, and each is looked at once
            self._pictures.clear()
        return picture

    def kept(self) -> Frame:
        return JpegFrame(self._data, self.shape, _halvings(max(self.shape), KEPT_SIDE))

    def _halved(self, halvings: int) -> np.ndarray:
        if halvings not in self._pictures:
            larger = self._halved(halvings - 1)
            size = [math.ceil(side / 2) for side in larger.shape[1::-1]]
            self._pictures[halvings] = cv2.resize(larger, size, interpolation=cv2.INTER_AREA)
        return self._pictures[halvings]


class Decoder:
    """Makes frames of a stream's bytes."""

    FORMATS = ("YUYV", "MJPG")

    def __init__(self, pixel_format: str, width: int, height: int) -> None:
        self._is_jpeg, self._shape = pixel_format == "MJPG", (height, width, 3)
        self._last: JpegFrame | None = None

    def frame(self, data: np.ndarray) -> Frame | None:
        """None if it is damaged, as a camera's first frames often are. The frame keeps `data`."""
        height, width, _ = self._shape
        if self._is_jpeg:
            return self._jpeg_frame(data) if data.size else None
        if data.size < height * width * 2:
            return None
        return YuyvFrame(data.ravel()[: height * width * 2].reshape(height, width // 2, 4))

    def _jpeg_frame(self, data: np.ndarray) -> Frame | None:
        """Decodes it as large as the last one was needed, since each further size means decoding it all over again."""
        needed = self._last.fewest_asked if self._last else _SMALLEST
        self._last = JpegFrame(data, self._shape)
        return self._last if self._last.decode(needed if needed == _SMALLEST else min(needed, _HALF)) else None


def _decoded(jpeg: np.ndarray, halvings: int) -> np.ndarray | None:
    """`imdecode` copies its result, which for a whole 1080p picture doubles the time and takes 6 MB more.

    `imread` does not, but needs a file, and would fill up a picture that was cut short.
    """
    flags = _JPEG_SIZES[halvings] | cv2.IMREAD_IGNORE_ORIENTATION
    if halvings or jpeg.tobytes().rfind(_END_OF_IMAGE) < 0:
        return cv2.imdecode(jpeg, flags)
    with os.fdopen(os.memfd_create("frame"), "wb", buffering=0) as file:  # in memory only
        file.write(jpeg.data)
        return cv2.imread(f"/proc/self/fd/{file.fileno()}", dst=None, flags=flags)


def _from_yuyv(pairs: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(pairs.reshape(len(pairs), -1, 2), cv2.COLOR_YUV2BGR_YUYV)


def _halvings(length: int, least: float) -> int:
    """How often a length can be halved, and still be the least."""
    return sum(length / 2**halvings >= least for halvings in range(1, _SMALLEST + 1))
