"""The single-time filter: a stream of class scores to one event a gesture, and silence on the way back."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from gestured.gestures import GESTURES, NO_GESTURE, OPPOSITE, Event


@dataclass(frozen=True)
class Timing:
    """How long the filter waits, in seconds."""

    queue: float = 0.17  # results this recent are averaged, so one odd frame fires nothing
    doubt: float = 0.6  # a doubtful stroke waits this long, since it may be the wind-up for a surer one
    wary_doubt: float = 1.2  # a hand that goes from a held palm to the start of a stroke may also pause there
    repeat: float = 0.45  # the quickest that one gesture can follow another
    rest: float = 0.65  # a hand that has rested or left this long is no longer on its way back
    way_back: float = 2.5  # nor is one that has kept moving this long
    held_end: float = 1.8  # some hold a stroke's end before they go back, so until then its opposite must be certain


_CERTAIN = 0.98  # a score that leaves no doubt
_FALLEN = 0.3  # a fired gesture's score has to drop under this

# What the way back from each gesture can look like.
_WAY_BACK = {
    "swipe_left": {"swipe_right", "turn_clockwise"},
    "swipe_right": {"swipe_left", "turn_counterclockwise"},
    "push": {"palm_to_fist", "fold_up"},
    "turn_clockwise": {"turn_counterclockwise", "swipe_left"},
    "turn_counterclockwise": {"turn_clockwise", "swipe_right"},
    "palm_to_fist": {"fist_to_palm"},
    "fist_to_palm": {"palm_to_fist"},
    "fold_up": {"fist_to_palm", "push", "turn_clockwise", "turn_counterclockwise"},
    "swipe_up": {"fold_up", "push"},
    "swipe_down": {"swipe_up", "fold_up"},
}
_LOWERING = "swipe_down"  # the way back from any other gesture can look like it


@dataclass(frozen=True)
class Verdict:
    """GestureNet's result for one window."""

    time: float
    scores: np.ndarray  # [classes]
    rested: float  # seconds for which the hand has been still or away
    is_last: bool = False  # of a recording
    is_wary: bool = False  # there has been no gesture since a held palm
    unmeant: Callable[[], Collection[str]] = frozenset  # the strokes that hindsight rules out; dear, so asked seldom


class SingleTimeFilter:
    def __init__(self, classes: tuple[str, ...], thresholds: Mapping[str, float], timing: Timing = Timing()) -> None:
        self.thresholds = thresholds
        self.classes = classes
        self._timing = timing
        self._queue: list[Verdict] = []
        self._last = Event(-math.inf, NO_GESTURE, 0)
        self._spent: set[str] = set()  # strokes that have been answered, by an event or by silence
        self._doubtful: Event | None = None  # the surest stroke that is waiting, and since when
        self._returning = False
        self._ended = -math.inf  # when the last gesture was made, or when a taught one was last kept up

    def update(self, verdict: Verdict) -> Event | None:
        timing, since = self._timing, verdict.time - self._ended
        self._queue = [each for each in (*self._queue, verdict) if verdict.time - each.time <= timing.queue]
        recent = [each.scores.tolist() for each in self._queue]
        scores = {name: sum(each) / len(each) for name, *each in zip(self.classes, *recent, strict=True)}
        self._spent = {gesture for gesture in self._spent if scores[gesture] >= _FALLEN}
        if _is_taught(self._last.gesture) and self._last.gesture in self._spent:
            self._ended, self._returning, since = verdict.time, True, 0  # a pose's way back starts when it is let go
        if min(verdict.rested, since) >= timing.rest or since >= timing.way_back:
            self._returning = False

        passed = self._passed(verdict, scores, since)
        if passed and _is_taught(passed.gesture):
            return self._fire(passed, verdict.time)
        if passed and not (self._doubtful and self._doubtful.confidence >= passed.confidence):
            same = self._doubtful if self._doubtful and self._doubtful.gesture == passed.gesture else passed
            self._doubtful = replace(passed, time=same.time)
        return self._doubtful and self._settle(self._doubtful, verdict)

    def _settle(self, stroke: Event, verdict: Verdict) -> Event | None:
        """It fires once it is certain, or has waited for a surer one in vain and still seems meant."""
        timing = self._timing
        if verdict.scores[self.classes.index(stroke.gesture)] >= _CERTAIN:
            return self._fire(stroke, verdict.time)
        waited = verdict.time - stroke.time
        if waited < (timing.wary_doubt if verdict.is_wary else timing.doubt) and not verdict.is_last:
            return None
        is_way_back = stroke.gesture == OPPOSITE.get(self._last.gesture) and stroke.time - self._ended < timing.held_end
        if not (is_way_back or (waited >= timing.doubt and stroke.gesture in verdict.unmeant())):
            return self._fire(stroke, verdict.time)
        self._spent.add(stroke.gesture)
        self._doubtful = None
        return None

    def _passed(self, verdict: Verdict, scores: Mapping[str, float], since: float) -> Event | None:
        """The gesture that is over its threshold, unless it has been answered or is to be kept silent."""
        best = max(scores, key=scores.__getitem__)
        if best == NO_GESTURE or best in self._spent or scores[best] < self.thresholds[best]:
            return None
        last = self._last.gesture
        is_silent = since < self._timing.repeat or (self._returning and _may_lead_back(best, last))
        if is_silent and best != last and _is_taught(best) and _is_taught(last):
            return None  # not spent: one pose may follow another, and counts once the hand has rested in it
        if is_silent:
            self._spent.add(best)
            return None
        return Event(verdict.time, best, scores[best])

    def _fire(self, event: Event, now: float) -> Event:
        """The timings run from when it was made, however long it then waited."""
        self._spent.add(event.gesture)
        self._last, self._doubtful, self._returning, self._ended = event, None, True, event.time
        return replace(event, time=now)


def _is_taught(gesture: str) -> bool:
    return gesture != NO_GESTURE and gesture not in GESTURES


def _may_lead_back(gesture: str, last: str) -> bool:
    """Nothing is known of a taught gesture's way back, nor of which way back looks like it."""
    if _is_taught(gesture) or _is_taught(last):
        return gesture != last
    return gesture in _WAY_BACK.get(last, ()) or gesture == _LOWERING != last
