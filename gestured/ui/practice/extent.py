"""How much of a gesture's movement a hand made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from gestured.hand import FINGERTIPS, KNUCKLES, WRIST, palm_centre, palm_length
from gestured.ui.practice.sight import Sight

_LONGEST_STROKE = 2.0  # seconds
_FEWEST_SIGHTINGS = 4
_STEADY = 1.5  # palm lengths a second
_DRIFT, _LOWERED = 0.6, 1.3  # palm lengths: up or down within a level stroke, and below the hand's highest place


def _size(points: np.ndarray) -> float:
    return float(np.median(palm_length(points)))


def _leftward(points: np.ndarray) -> np.ndarray:
    return palm_centre(points)[:, 0] / _size(points)


def _downward(points: np.ndarray) -> np.ndarray:
    return palm_centre(points)[:, 1] / _size(points)


def _nearness(points: np.ndarray) -> np.ndarray:
    return np.log(palm_length(points))


def _counterclockwise(points: np.ndarray) -> np.ndarray:
    """In degrees, of the line through the knuckles, which turns in a door-knob twist as in a flat roll."""
    across = points[:, KNUCKLES[0], :2] - points[:, KNUCKLES[-1], :2]
    return np.degrees(np.unwrap(np.arctan2(across[:, 1], across[:, 0])))


def _openness(points: np.ndarray) -> np.ndarray:
    """How far the fingertips are from the wrist, against the knuckles: about 1.9 when open, 0.9 in a fist."""
    reach = np.linalg.norm(points - points[:, [WRIST]], axis=-1)
    return reach[:, FINGERTIPS].mean(axis=1) / reach[:, KNUCKLES].mean(axis=1)


class _Measure(NamedTuple):
    of: Callable[[np.ndarray], np.ndarray]  # [T, 21, 3] to [T]
    whole: float  # its change in a modest but plain performance
    advice: str


_MEASURES = {
    "swipe_left": _Measure(_leftward, 2.0, "Sweep further, about the length of your hand."),
    "swipe_right": _Measure(_leftward, -2.0, "Sweep further, about the length of your hand."),
    "swipe_up": _Measure(_downward, -1.6, "Flick further, about the length of your hand."),
    "swipe_down": _Measure(_downward, 1.6, "Flick further, about the length of your hand."),
    "push": _Measure(_nearness, 0.25, "Start nearer your shoulder, and push further."),
    "turn_clockwise": _Measure(_counterclockwise, -55, "Turn further, about a quarter of a circle."),
    "turn_counterclockwise": _Measure(_counterclockwise, 55, "Turn further, about a quarter of a circle."),
    "palm_to_fist": _Measure(_openness, -0.8, "Start wide open, and close your hand fully."),
    "fist_to_palm": _Measure(_openness, 0.8, "Start from a tight fist, and open your hand fully."),
    "fold_up": _Measure(_openness, -0.6, "Start with a flat hand, and fold the fingers further."),
}


class Extent(NamedTuple):
    part: float  # 1 is a whole stroke
    advice: str


def extent_of(gesture: str, sights: Sequence[Sight]) -> Extent | None:
    """None for a gesture whose movement is not known here, such as a taught one."""
    if not (measure := _MEASURES.get(gesture)):
        return None
    time = np.array([sight.time for sight in sights if sight.points is not None])
    if len(time) < _FEWEST_SIGHTINGS:
        return Extent(0, measure.advice)
    points = np.array([sight.points for sight in sights if sight.points is not None])
    place = palm_centre(points) / _size(points)
    seconds = _changes(time)
    pairs = (seconds >= 0) & (seconds <= _LONGEST_STROKE)
    pairs &= _between_pauses(time, place) if measure.of is _downward else _level(time, place)
    return Extent(float(_changes(measure.of(points) / measure.whole).max(where=pairs, initial=0)), measure.advice)


def _changes(values: np.ndarray) -> np.ndarray:
    """[T] to [T, T]: to each moment, from each."""
    return values[:, None] - values


def _level(time: np.ndarray, place: np.ndarray) -> np.ndarray:
    """The pairs of moments [T, T] with no raising or lowering between, in which a hand also turns, opens and nears."""
    x, y = place.T
    across, down = np.abs(np.gradient(place, time, axis=0)).T
    is_up = (y < y.min() + _LOWERED) & (down < np.maximum(across, 2 * _STEADY))
    return np.outer(is_up, is_up) & (np.abs(_changes(y)) <= np.maximum(np.abs(_changes(x)) / 2, _DRIFT))


def _between_pauses(time: np.ndarray, place: np.ndarray) -> np.ndarray:
    """The same for a vertical stroke, which only a pause before and after tells from raising or lowering."""
    is_steady = np.linalg.norm(np.gradient(place, time, axis=0), axis=1) < _STEADY
    return np.outer(is_steady, is_steady)
