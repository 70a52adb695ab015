"""The recogniser with one part of the cascade taken out, as in the paper's Table 13."""

import numpy as np

from gestured.gestures import NO_GESTURE, Event
from gestured.recognition.cascade import Cascade, Waking
from gestured.recognition.gate import QueueFilter
from gestured.recognition.recognizer import Recognizer
from gestured.recognition.single_time import SingleTimeFilter, Verdict


class _AlwaysAwake(Cascade):
    def wake(self, frame: np.ndarray, rested: float) -> Waking:
        return Waking(moving=True, awake=True)


class _LastResult(QueueFilter):
    def update(self, probability: float) -> None:
        self.is_open = probability >= 0.5


class _AwakeOnlyWhileMoving(Cascade):
    """Neither the queue nor the patience with a raised hand."""

    queue_type = _LastResult

    def wake(self, frame: np.ndarray, rested: float) -> Waking:
        moving = self.gate.update(frame, self.history.thumbnail, hand_known=bool(self.history.sightings()))
        return Waking(moving, awake=moving)


class _EveryChange(SingleTimeFilter):
    """A run of windows with the same likeliest gesture is one event."""

    _likeliest = NO_GESTURE

    def update(self, verdict: Verdict) -> Event | None:
        before, self._likeliest = self._likeliest, self.classes[int(verdict.scores.argmax())]
        if self._likeliest in (before, NO_GESTURE):
            return None
        return Event(verdict.time, self._likeliest, float(verdict.scores.max()))


class WithoutMotionNet(Recognizer):
    cascade_type = _AlwaysAwake


class WithoutPostProcess(Recognizer):
    cascade_type = _AwakeOnlyWhileMoving


class WithoutSingleTimeFilter(Recognizer):
    filter_type = _EveryChange
