"""A pinch outside the pointer: a slide if the hand then moves, and otherwise just a pinch."""

from gestured.gestures import SLIDES
from gestured.recognition.continuous.fingers import Fingers
from gestured.recognition.continuous.palm_motion import Palm, RecentPlaces
from gestured.recognition.continuous.values import Sliding

_VERTICAL, _HORIZONTAL = SLIDES
_DIRECTIONS = {_VERTICAL: -1j, _HORIZONTAL: 1}
_CLEAR = 0.35  # palm lengths by which the movement along one axis must lead that along the other
_FAR = 0.9  # or after which the leading axis is taken anyway
_FLING_SECONDS = 0.1  # before the fingers part


class Slide:
    def __init__(self, palm: Palm) -> None:
        self.gesture: str | None = None  # until a movement has picked the axis
        self._origin, self._trail = palm.place, RecentPlaces()

    def update(self, palm: Palm, fingers: Fingers) -> Sliding | None:
        self._trail.add(palm.time, palm.place)
        moved = palm.place - self._origin
        if not self.gesture and fingers.is_firm:
            lead = abs(moved.imag) - abs(moved.real)
            if abs(lead) > _CLEAR or abs(moved) > _FAR:
                self.gesture = _VERTICAL if lead > 0 else _HORIZONTAL
                self._origin += moved * _CLEAR / abs(moved)  # so that the dial starts with no jump
        if not self.gesture:
            return None
        fling = None
        if not fingers.is_pinched:
            last_stretch = self._trail.at(fingers.since) - self._trail.at(fingers.since - _FLING_SECONDS)
            fling = (last_stretch / _DIRECTIONS[self.gesture]).real / _FLING_SECONDS
        return Sliding(self.gesture, ((palm.place - self._origin) / _DIRECTIONS[self.gesture]).real, fling)
