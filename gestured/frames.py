"""A frame of video whose pixels are worked out only at the size that is asked for."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import cv2
import numpy as np

KEPT_SIDE = 640  # pixels; enough to follow a hand back through the last second
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Frame(ABC):
    """It is good until its source gives the next one, which may use the same memory. `kept` outlasts that."""

    shape: tuple[int, ...]  # (height, width, 3) of the whole picture

    @abstractmethod
    def picture(self, rows: float = math.inf) -> np.ndarray:
        """BGR uint8: all of the view, in at least so many rows if the frame has them. Do not write into it."""

    def thumbnail(self, side: int) -> np.ndarray:
        """[side, side, 3] BGR uint8."""
        return self.shrunk(side, side)

    def shrunk(self, width: int, height: int) -> np.ndarray:
        """[height, width, 3] BGR uint8."""
        return shrunk(self.picture(height), width, height)

    def kept(self) -> "Frame":
        """A copy that takes little memory, and may be smaller."""
        picture = self.picture()
        scale = KEPT_SIDE / max(picture.shape)
        if scale >= 1:
            return ArrayFrame(picture.copy())
        size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
        return ArrayFrame(cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST))

    def turned(self, degrees: int) -> "Frame":
        """Clockwise, by 0, 90, 180 or 270."""
        if not degrees:
            return self
        return _RearrangedFrame(self, lambda picture: cv2.rotate(picture, _TURNS[degrees]), degrees != 180)

    def mirrored(self) -> "Frame":
        """Left to right."""
        return _RearrangedFrame(self, lambda picture: cv2.flip(picture, 1), is_on_its_side=False)


class ArrayFrame(Frame):
    def __init__(self, picture: np.ndarray) -> None:
        self.shape = picture.shape
        self._picture = picture

    def picture(self, rows: float = math.inf) -> np.ndarray:
        return self._picture


class _RearrangedFrame(Frame):
    """Another frame, turned or flipped."""

    def __init__(self, frame: Frame, rearrange: Callable[[np.ndarray], np.ndarray], is_on_its_side: bool) -> None:
        height, width, _ = frame.shape
        self.shape = (width, height, 3) if is_on_its_side else frame.shape
        self._frame, self._rearrange, self._is_on_its_side = frame, rearrange, is_on_its_side
        self._pictures: dict[int, np.ndarray] = {}  # by their rows in the other frame

    def picture(self, rows: float = math.inf) -> np.ndarray:
        picture = self._frame.picture(rows * self._frame.shape[0] / self.shape[0])
        if len(picture) not in self._pictures:
            self._pictures[len(picture)] = self._rearrange(picture)
        return self._pictures[len(picture)]

    def shrunk(self, width: int, height: int) -> np.ndarray:
        return self._rearrange(self._frame.shrunk(*((height, width) if self._is_on_its_side else (width, height))))

    def kept(self) -> Frame:
        return _RearrangedFrame(self._frame.kept(), self._rearrange, self._is_on_its_side)


def as_frame(frame: Frame | np.ndarray) -> Frame:
    """An array must be a BGR picture. It is not copied."""
    if isinstance(frame, np.ndarray) and frame.dtype == np.uint8 and frame.shape[2:] == (3,) and frame.size:
        return ArrayFrame(frame)
    if isinstance(frame, Frame):  # second, since asking an abstract class is slow, and most frames are only dropped
        return frame
    got = f"{frame.dtype} {frame.shape}" if isinstance(frame, np.ndarray) else type(frame).__name__
    raise ValueError(f"a frame must be a uint8 array of shape (height, width, 3), not {got}")


def shrunk(picture: np.ndarray, width: int, height: int | None = None) -> np.ndarray:
    """Square, without a height. Two steps cost a twentieth of one area resize, and still average the noise."""
    height = height or width
    if picture.shape[:2] == (height, width):
        return picture.copy()
    double = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA)
