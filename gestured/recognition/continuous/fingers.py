"""Whether the hand points, and whether it pinches, frame by frame."""

import math
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from gestured.hand import reach_of_fingers
from gestured.model_folder import FINGER_FILE
from gestured.recognition.continuous.finger_samples import (
    AGES,
    ANSWERS,
    JUST_CLOSED,
    JUST_PARTED,
    POINTING,
    in_palm_lengths,
    pinch_gap,
    samples_before,
)
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.runtime import Network
from gestured.resources import data_folder

_SURE, _LIKELY, _UNLIKELY = 0.8, 0.5, 0.15  # FingerNet's answers
_GRIP_SECONDS = 0.2  # over which "pinched" is averaged, so that one blurred frame neither holds nor drops anything
_STICKING_OUT = 0.35  # palm lengths by which the ring or little finger outreaches the middle one
_LONGEST_CLOSING = 0.4  # seconds
_BEGUN = 0.1  # the part of the narrowing after which the fingers have begun to close

Grip = Literal["apart", "closed", "held", "parted", "dissolved"]


class Fingers(NamedTuple):
    """`closed`, `parted` and `dissolved` last one frame. A pinch that dissolves, as into a fist, was not meant."""

    grip: Grip = "apart"
    since: float = math.nan  # when the fingers began to close, or to part
    is_pointing: bool = False
    is_firm: bool = False  # held, with no sign of parting
    is_closing: bool = False  # a pinch may be coming

    @property
    def is_pinched(self) -> bool:
        return self.grip in ("closed", "held")


def finger_net(model: Path | None = None) -> Network:
    """A model folder's own, if it has one."""
    has_one = model and (model / FINGER_FILE).exists()
    return Network((model if model and has_one else data_folder("models") / "fingers") / FINGER_FILE)


class FingerReader:
    """Follows one hand. FingerNet says that a pinch has closed; the gap between the tips says when it began to."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._times: list[float] = []
        self._hands: list[np.ndarray] = []
        self._answers = [0.0] * len(ANSWERS)
        self.last = Fingers()
        self._open_hand = np.empty(0)  # before the pinch that is held
        self._grip, self._began, self._last_together = 0.0, -math.inf, -math.inf
        self._was_firm = False

    def update(self, time: float, hand: Sighting) -> Fingers:
        seconds = time - self._times[-1] if self._times else 0
        self._times.append(time)
        self._hands.append(hand.points)
        while self._times[0] < time - AGES[-1] - AGES[1]:
            del self._times[0], self._hands[0]
        before = self._answers  # one frame alone may be a tracker's glitch
        if self.last.is_pinched or self.last.is_closing or not hand.is_carried:  # a carried hand keeps its shape
            self._answers = self._ask(time, hand)
        closed, pinched, _, pointing = self._answers
        if self.last.is_pinched:
            self.last = self._held(time, seconds, pinched, self._is_apart(before) and self._is_apart(self._answers))
        elif min(closed, before[JUST_CLOSED]) > _LIKELY:
            self.last = self._closed(time)
        else:
            self.last = Fingers(is_pointing=pointing > _LIKELY, is_closing=closed > _UNLIKELY)
        return self.last

    def _ask(self, time: float, hand: Sighting) -> list[float]:
        """However long a pinch lasts, it is judged against the open hand before it."""
        samples = [self._hands[index] for index in samples_before(self._times, time)]
        if self.last.is_pinched and self._began < time - AGES[-1]:
            samples[-1] = self._open_hand
        answers = self._network(in_palm_lengths(np.array(samples), hand.palm_length))[0].tolist()
        if answers[POINTING] > _LIKELY and _is_a_sign(hand.points):
            answers[POINTING] = 0.0
        return answers

    def _is_apart(self, answers: list[float]) -> bool:
        """Seen end on, the fingers hardly part, but the hand points again."""
        return answers[JUST_PARTED] > _LIKELY or (self._was_firm and answers[POINTING] > _SURE)

    def _closed(self, time: float) -> Fingers:
        gaps = pinch_gap(np.array(self._hands))
        gaps[np.less(self._times, max(time - _LONGEST_CLOSING, self._last_together))] = 0
        began = np.flatnonzero(gaps >= gaps.max() - _BEGUN * (gaps.max() - gaps[-1]))[-1]
        self._open_hand, self._began = self._hands[began], self._times[began]
        self._grip, self._was_firm, self._last_together = _LIKELY, False, time
        return Fingers("closed", self._began)

    def _held(self, time: float, seconds: float, pinched: float, has_parted: bool) -> Fingers:
        self._grip += (pinched - self._grip) * min(seconds / _GRIP_SECONDS, 0.5)
        self._was_firm |= self._grip > _SURE
        if pinched > _LIKELY:
            self._last_together = time
        if has_parted or self._grip < _UNLIKELY:
            return Fingers("parted" if has_parted else "dissolved", self._last_together)
        return Fingers("held", is_firm=self._grip > _SURE and pinched > _LIKELY)


def _is_a_sign(points: np.ndarray) -> bool:
    """Such as the horns."""
    _, middle, *outer = reach_of_fingers(points).tolist()
    return max(outer) > middle + _STICKING_OUT
