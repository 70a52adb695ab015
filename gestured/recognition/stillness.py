"""How long the hand has rested or been away."""

import math

from gestured.hand import FINGERTIPS
from gestured.recognition.hand_networks import Sighting

_MOVEMENT = 0.45  # palm lengths that the fingertips must go; a tracker's jitter and a hand's sway stay under it


class Stillness:
    def __init__(self) -> None:
        self._resting_tips: list[list[float]] = []
        self._since = -math.inf

    def update(self, time: float, hand: Sighting) -> None:
        tips, resting = hand.points[FINGERTIPS, :2].tolist(), self._resting_tips
        if not resting or sum(map(math.dist, tips, resting)) / len(tips) > _MOVEMENT * hand.palm_length:
            self._resting_tips, self._since = tips, time

    def seconds(self, time: float) -> float:
        return time - self._since
