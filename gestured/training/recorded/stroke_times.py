"""Finds the core of each gesture in a clip whose label says only which gestures it holds."""

import numpy as np

from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.hand import Track
from gestured.recognition.features import Observations
from gestured.recognition.motion import BLOB_AREA
from gestured.simulation.performance import Stroke
from gestured.teaching.demonstration import FEWEST_SIGHTINGS
from gestured.teaching.example import Example

_HINT, _RECOGNISED = 0.05, 0.5  # the built-in model's scores; with the label known, a faint one is enough to place it
_BEFORE_PLAIN, _AFTER_PLAIN = 0.4, 0.1  # seconds that a usual core lasts, either side of the moment when it is plain
_SAME_STROKE = 0.45  # seconds
_MIDDLE_OF_THE_CHANGE = (0.3, 0.6, 0.7)  # preparation and retraction each change about a third of what changes


def find_strokes(gestures: tuple[str, ...], seen: Observations, scores: dict[str, np.ndarray]) -> list[Stroke]:
    """`scores` [T] are the built-in model's. If it sees nothing, the hand's movement tells, or the picture's."""
    strokes: list[Stroke] = []
    for gesture in dict.fromkeys(gestures):
        found = _recognised(gesture, seen.time, scores[gesture]) if gesture in scores else []
        if not found and len(gestures) == 1:
            found = _by_the_hand(gesture, seen) or _by_the_picture(gesture, seen)
        if len(found) < gestures.count(gesture):
            advice = "; cut it to one gesture" if len(gestures) > 1 else ", as nothing moves"
            raise GesturedError(f"cannot tell when {gesture} is made{advice}")
        strokes += found
    return strokes


def _recognised(gesture: str, time: np.ndarray, scores: np.ndarray) -> list[Stroke]:
    """Every one, since people often repeat a gesture to fill the clip."""
    high = time[scores >= np.clip(scores.max() * 0.7, _HINT, _RECOGNISED)]
    firsts = high[np.diff(high, prepend=-np.inf) > _SAME_STROKE].tolist()
    return [Stroke(gesture, first - _BEFORE_PLAIN, first + _AFTER_PLAIN, plain_at=first - 1e-3) for first in firsts]


def _by_the_hand(gesture: str, seen: Observations) -> list[Stroke]:
    """As for a taught gesture: what the hand does between being raised and being lowered."""
    example = Example(Track(seen.time, seen.points, seen.aspect), gesture)
    if example.has_hand.sum() < FEWEST_SIGHTINGS:
        return []
    core = example.movement if gesture in GESTURES else example.hold or example.movement
    return [core] if core else []


def _by_the_picture(gesture: str, seen: Observations) -> list[Stroke]:
    if seen.blobs is None or not (changed := seen.blobs[:, BLOB_AREA].cumsum())[-1]:
        return []
    start, plain_at, end = seen.time[np.searchsorted(changed / changed[-1], _MIDDLE_OF_THE_CHANGE)].tolist()
    return [Stroke(gesture, start, end, plain_at)]
