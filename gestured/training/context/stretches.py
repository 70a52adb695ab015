"""ContextNet's examples: stretches of steps, and the right answers to all but their lead-in."""

from dataclasses import replace
from enum import IntEnum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gestured.recognition.context_features import BLOB, SEEN, STEP, STEPS, nearest_frames, steps
from gestured.simulation.dice import Dice
from gestured.training.batches import Examples
from gestured.training.simulated.gesture_examples import Labelled

LEAD_IN, ANSWERED = STEPS - 1, 96  # steps of a stretch

# Steps after GestureNet's generous answer: from when and until when a stroke must be found, and until when it may be.
_NOW, _IN_HINDSIGHT = (0, 4, 8), (8, 20, 25)
_LARGE_BLOB = 1.5  # as a feature


class Answer(IntEnum):
    NEVER = -1  # no, and the hand is being put away, which follows many a waking
    NO = 0
    EITHER = 1
    YES = 2


def stretches(
    labelled: Labelled, is_put_away: np.ndarray, pointing: np.ndarray, dice: Dice, time_scales: tuple[float, float]
) -> Examples:
    """The answers are to each gesture now, to each in hindsight, and to `point`."""
    seen = replace(labelled.seen, time=labelled.seen.time * dice.scale(*time_scales))
    times = np.arange(seen.time[0] - LEAD_IN * STEP, seen.time[-1] + ANSWERED * STEP, STEP)
    features, frames = steps(seen, times), nearest_frames(seen.time, times)
    labels, is_unknown = labelled.labels[frames, -1], (labelled.keep[frames] == 0) | (times > seen.time[-1])
    possible, meant = labels[:, 1:] | is_unknown[:, None], labels[:, 1:] & ~labels[:, :1] & ~is_unknown[:, None]

    def answered(first: int, last: int, last_possible: int) -> np.ndarray:
        kinds = _lasting(meant, first, last), _lasting(possible, 0, last_possible), is_put_away[frames, None]
        return np.select(kinds, (Answer.YES, Answer.EITHER, Answer.NEVER), Answer.NO)

    pointing = np.where(is_unknown, Answer.EITHER, pointing[frames])
    answers = np.column_stack([answered(*_NOW), answered(*_IN_HINDSIGHT), pointing])

    shows_something = (features[:, SEEN] > 0) | (features[:, BLOB] > _LARGE_BLOB)
    starts = [-ANSWERED]
    for step in np.flatnonzero(shows_something & ~is_unknown).tolist():
        starts += [step] if step >= max(starts[-1] + ANSWERED, LEAD_IN) else []
    places = np.array(starts[1:], int)[:, None] + np.arange(-LEAD_IN, ANSWERED)
    return features[places].astype(np.float16), answers[places[:, LEAD_IN:]].astype(np.int8)


def _lasting(marks: np.ndarray, first: int, last: int) -> np.ndarray:
    """[T, columns]: is there a mark from `first` to `last` steps before."""
    before = sliding_window_view(np.pad(marks, ((last, 0), (0, 0))), last + 1, axis=0)
    return np.asarray(before[..., : last + 1 - first].any(axis=-1))
