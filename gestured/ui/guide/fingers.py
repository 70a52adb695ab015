"""Choosing by holding up one finger or two. That works at any distance, and before the picture has been put right."""

import math

import numpy as np

from gestured.hand import FINGERTIPS, palm_centre, palm_length, reach_of_fingers
from gestured.ui.window.sight import Sight

_HOLD = 1.3  # seconds; longer than anyone pauses before a swipe with one or two fingers
_LAPSE = 0.25  # seconds for which the fingers may be misjudged
# Palm lengths.
_OUT, _FURTHER = 1.4, 0.35  # a raised finger's reach, and how far that is beyond the folded ones'
_SWAY = 0.6
_SPREAD = 0.25  # between two raised tips; fingers that swipe are held together


def fingers_up(points: np.ndarray) -> int:
    """1 for the first finger alone, 2 for a V, and 0 for any other hand."""
    reach = reach_of_fingers(points)
    for count in (2, 1):
        if reach[:count].min() > max(_OUT, reach[count:].max() + _FURTHER):
            apart = math.dist(*points[FINGERTIPS[:2]]) / palm_length(points)
            return count if count == 1 or apart > _SPREAD else 0
    return 0


class HeldFingers:
    def __init__(self) -> None:
        self.count = 0
        self._since = self._seen_at = -math.inf
        self._place = np.zeros(2)
        self.is_spent = False

    @property
    def progress(self) -> float:
        """From 0 to 1, when the choice is made."""
        return min((self._seen_at - self._since) / _HOLD, 1) if self.count and not self.is_spent else 0

    def spend(self) -> None:
        """The fingers that are up now choose nothing more."""
        self.is_spent = bool(self.count)

    def see(self, sight: Sight) -> None:
        count = 0 if sight.points is None else fingers_up(sight.points)
        if count != self.count and not 0 <= sight.time - self._seen_at <= _LAPSE * bool(self.count):
            self.count, self._since, self.is_spent = count, sight.time, False
        if count and count == self.count and sight.points is not None:
            self._seen_at, place = sight.time, palm_centre(sight.points)
            if math.dist(place, self._place) > _SWAY * palm_length(sight.points):
                self._since, self._place = sight.time, place
