"""Asleep, WakeNet glances at a small copy of the picture, and says where an open palm or a fist may have come up."""

import math
from collections import deque
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from gestured.frames import Frame
from gestured.recognition.hand_networks import Crop
from gestured.recognition.runtime import Network
from gestured.resources import data_folder

# WakeNet gives a map of the picture, and one of a shrunk copy for near hands. A cell holds a logit and a crop.
CELL, USUAL_SIDE = 8, 24  # pixels: from one cell to the next, and the crop's side that it gives as 0
SHRINKING = 3
_FEWEST_PIXELS, _MOST_PIXELS = 90, 135  # along the shorter side: an eighth of 720p and of 1080p, the cheapest to decode

_MEMORY = 8  # seconds in which a change fades from the picture, and a doubt from a place
_LIKELY, _SURE = -2.0, 0.0  # logits
_DOUBT = 0.7  # what each look takes from the logits of its place

_CHANGED, _MARGIN = 0.06, 16  # WakeNet sees only what differs by so much from the usual, and so many pixels around that
_RESTLESS, _LEARNING = 3, 0.08  # and by so many times the place's usual difference, of which each glance sets this part
_THOROUGH = 5  # one glance in so many also takes in the restless places


class Spot(NamedTuple):
    logit: float
    crop: Crop

    @property
    def is_sure(self) -> bool:
        return self.logit > _SURE


class _News:
    """Which part of the picture is worth WakeNet's time. Mostly, a talking face or a fan is not."""

    def __init__(self) -> None:
        self._restlessness: np.ndarray | float = 0
        self._glances = 0

    def part(self, difference: np.ndarray) -> tuple[slice, slice] | None:
        """Rows and columns, from each pixel's difference from the usual picture."""
        difference = cv2.blur(difference, (3, 3))
        least = _CHANGED + _RESTLESS * self._restlessness if self._glances % _THOROUGH else _CHANGED
        if self._glances:  # at first, all is new
            self._restlessness += (difference - self._restlessness) * _LEARNING
        self._glances += 1
        left, top, width, height = cv2.boundingRect((difference > least).view(np.uint8))
        rows = slice(max(top - _MARGIN, 0), top + height + _MARGIN)
        return (rows, slice(max(left - _MARGIN, 0), left + width + _MARGIN)) if width else None


class Spotter:
    """A palm that stays is spotted again and again. So is what only looks like one, but ever more seldom."""

    def __init__(self) -> None:
        self._network = _wake_net()
        self._usual: np.ndarray | None = None
        self._time, self._news = -math.inf, _News()
        self._tried: deque[tuple[float, Crop]] = deque(maxlen=32)

    def glance(self, frame: Frame, time: float) -> Spot | None:
        """The likeliest place, if it is worth a look."""
        spots = (Spot(logit - self._doubt(crop, time), crop) for logit, crop in self._spots(frame, time))
        best = max((spot for spot in spots if spot.logit > _LIKELY), key=lambda spot: spot.logit, default=None)
        if best:
            self._tried.append((time, best.crop))
        return best

    def _spots(self, frame: Frame, time: float) -> list[Spot]:
        height, width, _ = frame.shape
        short, long = sorted((height, width))
        scale = min(min(max(short / 8, _FEWEST_PIXELS), _MOST_PIXELS) / short, SHRINKING * _MOST_PIXELS / long)
        columns, rows = (max(round(side * scale), SHRINKING) for side in (width, height))  # also of a mere strip
        now = evenly_lit(frame.shrunk(columns, rows))
        change = now - (1 if self._usual is None else self._usual)  # at first, all is new
        self._usual, self._time = now - change * math.exp((self._time - time) / _MEMORY), time
        if not (part := self._news.part(np.abs(change).max(axis=0))):
            return []
        now, change, corner = now[:, *part], change[:, *part], (part[1].start / rows, part[0].start / rows)
        maps = zip(self._network(np.concatenate([now, now - change])), (1, SHRINKING), strict=True)
        return [spot for cells, pixels in maps for spot in _spots_in(cells, corner, pixels / rows)]

    def _doubt(self, crop: Crop, time: float) -> float:
        near = (then for then, tried in self._tried if math.dist(tried.centre, crop.centre) < crop.side / 2)
        return sum(_DOUBT * math.exp((then - time) / _MEMORY) for then in near)


def evenly_lit(picture: np.ndarray) -> np.ndarray:
    """[height, width, 3] uint8 to [3, height, width] of about 1. The root lets dark parts count."""
    gain = np.float32(1 / (sum(cv2.mean(picture)) / 3 + 8))
    return np.sqrt(np.multiply(picture.transpose(2, 0, 1), gain, order="C"))


def _spots_in(cells: np.ndarray, corner: tuple[float, float], pixel: float) -> list[Spot]:
    """`cells` is [5, rows, columns]. Its corner and the size of a pixel are in picture heights."""
    spots = []
    for row, column in zip(*(cells[0] > _LIKELY).nonzero(), strict=True):
        logit, across, down, size, angle = cells[:, row, column].tolist()
        centre = corner + np.array([column + across, row + down]) * (CELL * pixel)
        spots.append(Spot(logit, Crop(centre, USUAL_SIDE * math.exp(size) * pixel, angle)))
    return spots


@cache
def _wake_net() -> Network:
    return Network(data_folder("models") / "wake" / "wake.onnx")
