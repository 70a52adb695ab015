"""Tells cheaply whether a hand still looks as it did."""

from dataclasses import replace

import cv2
import numpy as np

from gestured.recognition.hand_networks import Sighting

_SIDE, _AVERAGED = 24, 3  # cells, and the pixels a side that each averages against noise
_BUSIEST_CELLS = 12  # about one fingertip
# How much they may change, as a part of the contrast. On real video, 9 in 10 such hands moved under 0.07 palm lengths.
_MOST_CHANGE = 0.8
_LIFETIME = 1.0  # seconds


class Likeness:
    def __init__(self, hand: Sighting, frame: np.ndarray, time: float) -> None:
        self.hand = hand
        crop = hand.crop
        self._crop = replace(crop, side=0.8 * crop.side)
        self._cells = self._cells_of(frame)
        self._limit = _MOST_CHANGE * (cv2.meanStdDev(self._cells)[1].item() + 2)
        self._expires = time + _LIFETIME

    def holds(self, frame: np.ndarray, time: float) -> bool:
        if time > self._expires:
            return False
        change = np.sort(cv2.absdiff(self._cells, self._cells_of(frame)), axis=None)
        return bool(change[-_BUSIEST_CELLS:].mean() < self._limit)

    def _cells_of(self, frame: np.ndarray) -> np.ndarray:
        grey = cv2.cvtColor(self._crop.cut(frame, _SIDE * _AVERAGED, cv2.BORDER_REPLICATE), cv2.COLOR_BGR2GRAY)
        return cv2.resize(grey, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
