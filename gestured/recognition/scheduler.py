"""Decides which frames are used, and what runs on each."""

import math
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from gestured.recognition.followed_hand import LOST, MISSED, Hand
from gestured.recognition.gate import MotionGate
from gestured.recognition.palm import is_open_palm
from gestured.recognition.scene import Scene
from gestured.recognition.spotter import Spot

_INTERVAL = 1 / 15  # seconds between the frames that are used
_GLANCE = 0.45  # asleep, while there is no palm
_POINTER_INTERVAL = 1 / 35  # every frame of a usual camera
_EARLY = 0.4 * _INTERVAL  # a frame may come this early, which keeps the mean rate at any camera's rate
_LONGEST_REST = 60.0  # seconds; a "hand" that never moves is dropped in the end
_LONGEST_WAIT = 1.5  # seconds for a resting hand to open, while asleep
_RESPITES = {0.9995: 0.17, 0.98: 0.09}  # GestureNet rests so many seconds after such a score for no gesture


class Attention(IntEnum):
    """How much is asked for. Each costs more than the one before."""

    PALM = 0  # only a held palm matters
    STROKES = 1  # a hand is followed once it moves, and half of the frames do while nothing does
    STILL_HAND = 2  # and it is followed however still it is
    PINCH = 3  # and its thumb and first finger are watched closely
    ALWAYS = 4  # a hand is looked for whatever MotionNet says
    POINTER = 5  # and in every frame


class Work(NamedTuple):
    """What the tracker does with a frame."""

    follows: bool  # it follows the hand
    searches: bool  # it may look for a hand, if it has none
    seeks_rival: bool  # it may look for another that moves
    keeps_frame: bool  # for catching up
    attention: Attention = Attention.PALM
    spot: Spot | None = None  # it looks there for an open palm


class Scheduler:
    def __init__(self) -> None:
        self.attention = Attention.STROKES
        self.reset()

    def reset(self) -> None:
        self._interval = _INTERVAL
        self._started = math.inf
        self._last = self._slot = -math.inf  # when the last frame came, and when it was due
        self._glanced = self._next_judging = -math.inf

    @property
    def interval(self) -> float:
        """Seconds from the last frame that was used to the next."""
        if self.attention == Attention.POINTER:
            return _POINTER_INTERVAL
        return self._interval if self.attention <= Attention.STROKES else _INTERVAL

    def wants(self, time: float) -> bool:
        return (time >= self._slot + self.interval and time > self._last) or time < self._last

    def use(self, time: float) -> None:
        """Notes that the frame of this time is used."""
        self._slot = max(self._slot + self.interval, time - _EARLY)
        self._started, self._last = min(self._started, time), time

    def asks_motion_net(self, hand: Hand | None) -> bool:
        """Not while a hand is followed that is known to move."""
        is_known = hand is not None and hand.is_expected and hand.last.is_upright and not hand.is_idle
        return not is_known and self.attention < Attention.ALWAYS

    def work(self, gate: MotionGate, hand: Hand | None) -> Work:
        is_first_look = self._last - self._started < MISSED  # a hand may be up already
        moves = gate.is_open or is_first_look or self.attention >= Attention.ALWAYS
        follows = moves or (hand is not None and not hand.is_lost and self._is_worth_following(hand))
        is_dozing = not follows and gate.is_calm and self.attention == Attention.STROKES
        self._interval = _INTERVAL * (1 + is_dozing)
        seeks_rival = moves and self.attention < Attention.POINTER  # the hand that steers keeps its place
        return Work(follows, follows, seeks_rival, not is_dozing, self.attention)

    def work_asleep(self, glance: Callable[[], Spot | None], hand: Hand | None) -> Work:
        """`hand` is without this frame. While it is followed and no palm, it may be misread, or the other be raised."""
        spot, follows, self._interval = None, _may_wake(hand), _GLANCE
        if not (hand and follows and (is_open_palm(hand.last) or self._last - self._glanced < _GLANCE)):
            spot, self._glanced = glance(), self._last
        return Work(follows, searches=False, seeks_rival=False, keeps_frame=True, spot=spot)

    def note(self, hand: Hand | None) -> None:
        """Of the hand that the tracker has just given."""
        if self.attention == Attention.PALM and _may_wake(hand):
            self._interval = _INTERVAL

    def asks_gesture_net(self, scene: Scene) -> bool:
        if not (scene.hand and scene.sighting):
            return scene.shows_anything
        return not scene.hand.is_settled and scene.time >= self._next_judging

    def note_judging(self, time: float, none_score: float) -> None:
        """Scores take several frames to rise, so a hand that surely made no gesture is not judged again at once."""
        self._next_judging = time + next((rest for score, rest in _RESPITES.items() if none_score >= score), 0)

    def _is_worth_following(self, hand: Hand) -> bool:
        """Fingers alone may move too little for MotionNet, so a hand that has stopped is not let go at once."""
        return hand.rested < _LONGEST_REST if self.attention >= Attention.STILL_HAND else not hand.is_forgotten


def _may_wake(hand: Hand | None) -> bool:
    """Was it just presented to the camera? If it is no open palm yet, it may be about to open."""
    if hand is None or not hand.is_expected:
        return False
    recent = [mark.sighting for mark in reversed(hand.since(hand.now - LOST))]
    return any(map(is_open_palm, recent)) if hand.rested > _LONGEST_WAIT else any(each.is_presented for each in recent)
