"""Finds when a built-in gesture is made in a hand track, given which gesture it is."""

from collections.abc import Callable

import numpy as np

from gestured.hand import FINGERTIPS, WRIST, palm_centre, palm_length, reach_of_fingers
from gestured.simulation.performance import Stroke

_LONGEST = 1.1  # seconds
_SETS_OFF, _PLAIN, _ARRIVES = 0.07, 0.75, 0.93  # parts of the whole progress
_FEWEST_FRAMES = 4


def tips_path(points: np.ndarray) -> np.ndarray:
    """[T, 21, 3] to [T, 2] in palm lengths, by the first two fingers, which are out in nearly every swipe."""
    return points[:, FINGERTIPS[:2], :2].mean(axis=1) / np.median(palm_length(points))


def turn_so_far(points: np.ndarray) -> np.ndarray:
    """[T, 21, 3] to [T]: radians, counterclockwise as the performer sees it."""
    plane = (points[..., :2] - palm_centre(points)[:, None]) @ (1, 1j)
    return np.append(0, np.angle((plane[1:] * plane[:-1].conj()).sum(axis=1)).cumsum())


def _openness(points: np.ndarray) -> np.ndarray:
    return reach_of_fingers(points).mean(axis=1)


# What changes during each gesture, and by how much in a modest but plain performance.
_PROGRESS: dict[str, tuple[Callable[[np.ndarray], np.ndarray], float]] = {
    "swipe_left": (lambda points: tips_path(points)[:, 0], 2.0),
    "swipe_right": (lambda points: tips_path(points)[:, 0], -2.0),
    "swipe_down": (lambda points: tips_path(points)[:, 1], 1.8),
    "swipe_up": (lambda points: tips_path(points)[:, 1], -1.8),
    "turn_counterclockwise": (turn_so_far, 0.95),
    "turn_clockwise": (turn_so_far, -0.95),
    "fist_to_palm": (_openness, 0.75),
    "palm_to_fist": (_openness, -0.75),
    "push": (lambda points: np.log(palm_length(points)), 0.25),
    "fold_up": (lambda points: tips_path(points)[:, 1] + 2 * _openness(points), -1.8),
}


def progress_of(gesture: str, points: np.ndarray) -> np.ndarray:
    """[T, 21, 3] to [T], which grows by about 1 in a modest stroke of that gesture."""
    measure, whole = _PROGRESS[gesture]
    return measure(points) / whole


def find_stroke(gesture: str, time: np.ndarray, points: np.ndarray) -> Stroke | None:
    """The span of greatest progress. `points` [T, 21, 3] are in picture heights, and NaN where there is no hand."""
    seen = ~np.isnan(points[:, WRIST, 0])
    if seen.sum() < _FEWEST_FRAMES:
        return None
    time, progress = time[seen], progress_of(gesture, points[seen])
    lasts, gains = time - time[:, None], progress - progress[:, None]
    first, last = np.unravel_index((gains * ((lasts > 0) & (lasts <= _LONGEST))).argmax(), gains.shape)
    if first >= last:
        return None
    done = gains[first, first : last + 1] / gains[first, last]
    first += np.flatnonzero(done <= _SETS_OFF)[-1]
    done = np.maximum.accumulate(done[first - last - 1 :])
    start, plain_at, end = np.interp((_SETS_OFF, _PLAIN, _ARRIVES), done, time[first : last + 1]).tolist()
    return Stroke(gesture, start, end, plain_at)
