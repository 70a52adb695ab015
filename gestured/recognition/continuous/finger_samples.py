"""What FingerNet is shown and answers, for training and recognition alike."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from gestured.hand import INDEX, MIDDLE, THUMB, palm_length

AGES = (0, 0.13, 0.3, 0.6)  # seconds before now at which the hand is sampled
# A pinch has to be seen closing and parting. To stay one, it only has to look pinched.
JUST_CLOSED, PINCHED, JUST_PARTED, POINTING = ANSWERS = range(4)


def samples_before(times: Sequence[float], now: float) -> list[int]:
    """Which of the frames at `times` is nearest to each age. A hand just found has always looked as it does."""
    samples = []
    for age in AGES:
        later = bisect_left(times, now - age, hi=len(times) - 1)
        samples.append(later - (later > 0 and times[later - 1] + times[later] > 2 * (now - age)))
    return samples


def in_palm_lengths(hands: np.ndarray, length: np.ndarray | float) -> np.ndarray:
    """[..., ages, 21, 3] as FingerNet reads them: from the newest middle knuckle, by the newest palm's `length`."""
    return ((hands - hands[..., :1, MIDDLE[0], None, :]) / (length + 1e-6)).astype(np.float32)


def pinch_gap(points: np.ndarray) -> np.ndarray:
    """[..., 21, 3] to [...]: palm lengths from the thumb's tip to the first finger's. Guessed depth counts half."""
    between = (points[..., THUMB[-1], :] - points[..., INDEX[-1], :]) * (1, 1, 0.5)
    return np.linalg.norm(between, axis=-1) / np.maximum(palm_length(points), 1e-3)
