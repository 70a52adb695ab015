"""How much of a gesture's movement a hand made."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from gestured.hand import FINGERTIPS, KNUCKLES, WRIST, palm_centre, palm_length
from gestured.ui.practice.sight import Sight

_LONGEST_STROKE = 2.0  # seconds
_STEADY = 1.5  # palm lengths a second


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
    "push": _Measure(_nearness, 0.3, "Start nearer your shoulder, and push further."),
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
    part = 0.0
    for time, points in _stretches(sights, is_vertical=measure.of is _downward):
        value = measure.of(points) / measure.whole
        gap = time[:, None] - time
        part = max(part, float((value[:, None] - value)[(gap >= 0) & (gap <= _LONGEST_STROKE)].max()))
    return Extent(part, measure.advice)


def _stretches(sights: Sequence[Sight], is_vertical: bool) -> list[tuple[np.ndarray, np.ndarray]]:
    """Times and points, without the raising and lowering of the hand, in which it also turns, opens and nears."""
    time = np.array([sight.time for sight in sights if sight.points is not None])
    if len(time) < 2:
        return []
    points = np.array([sight.points for sight in sights if sight.points is not None])
    across, down = np.abs(np.gradient(palm_centre(points), time, axis=0)).T / _size(points)
    keep = down < np.maximum(across, _STEADY)
    if is_vertical:  # then only a pause before and after tells a stroke from those
        keep = np.maximum.accumulate(keep) & np.maximum.accumulate(keep[::-1])[::-1]
    runs = [list(run) for kept, run in groupby(range(len(time)), keep.__getitem__) if kept]
    return [(time[run], points[run]) for run in runs]
