"""How long the hand has rested or been away."""

import math

import numpy as np

from gestured.hand import FINGERTIPS, palm_length

_MOVEMENT = 0.45  # palm lengths that the fingertips must go; a tracker's jitter and a hand's sway stay under it


class Stillness:
    def __init__(self) -> None:
        self._resting_tips: np.ndarray | None = None
        self._since = -math.inf

    def update(self, time: float, points: np.ndarray) -> None:
        tips, resting = points[FINGERTIPS, :2], self._resting_tips
        if resting is None or np.linalg.norm(tips - resting, axis=1).mean() > _MOVEMENT * palm_length(points):
            self._resting_tips, self._since = tips, time

    def seconds(self, time: float) -> float:
        return time - self._since
