"""`point`: the first finger out for a moment, on a hand that is in no stroke."""

import math
from collections.abc import Callable

_SECONDS = 1.1  # a finger that is out for less may be about to pinch, or be swiping
_LAPSE = 0.25  # seconds without the shape that end it


class HeldPoint:
    """Fires once each time that the hand takes the shape."""

    def __init__(self) -> None:
        self._last_pointing, self._since = -math.inf, math.inf

    def update(self, time: float, is_slow: bool, is_meant: Callable[[], bool]) -> bool:
        """Give it the frames in which the finger is out."""
        if time - self._last_pointing > _LAPSE:
            self._since = time
        self._last_pointing = time
        if not (is_slow and self.is_due(time)):
            return False
        if fires := is_meant():
            self.bar(time)
        else:
            self.postpone(time)
        return fires

    def is_due(self, time: float) -> bool:
        """It only waits for the hand to slow down: many people start to steer at once."""
        return time - self._since >= _SECONDS and time - self._last_pointing < _LAPSE

    def postpone(self, time: float) -> None:
        """A finger that is left out after something else starts its wait anew."""
        self._since = max(self._since, time)

    def bar(self, time: float) -> None:
        """Until the hand has had another shape."""
        self._since, self._last_pointing = math.inf, time
