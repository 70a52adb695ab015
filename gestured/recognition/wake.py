"""Strict to wake, generous once awake: which gestures count, and for how long. It has no clock of its own."""

import math
from dataclasses import replace

from gestured.gestures import HOLD_PALM, Event
from gestured.recognition.followed_hand import IDLE, Hand
from gestured.recognition.palm import HOLD_SECONDS, HeldPalm, was_opened_from_a_fist
from gestured.recognition.result import Result

_RELAXING = 2.5  # seconds after waking in which a palm that was opened from a fist may close again unanswered


class WakeRule:
    """With no `gesture` it never sleeps."""

    def __init__(self, gesture: str | None, seconds: float) -> None:
        self.gesture, self.seconds = gesture, seconds
        self.reset()

    def reset(self) -> None:
        self.palm = HeldPalm()
        self.past_ends = -math.inf  # what the hand did before the waking pause is no part of any gesture
        self._awake_until = self._closes_until = self._barred_until = -math.inf
        self.is_wary = False  # from a held palm to the next gesture: the hand may just go down, or to the face
        self._is_palm_answered = False  # the hand has woken or gestured since it was raised
        self._has_hand = False

    def is_awake(self, time: float) -> bool:
        return self.gesture is None or time <= self._awake_until

    def renew(self, time: float) -> None:
        self._awake_until = time + self.seconds

    def sleep(self, time: float) -> None:
        """The gesture that asked for this may have left a palm up, which must go before another can wake."""
        self._awake_until, self._barred_until = -math.inf, time + IDLE if self._has_hand else -math.inf

    def apply(self, seen: Result, hand: Hand | None) -> Result:
        """From what would count if it were awake. `hand` is the scene's, unless that is not the user's chosen one."""
        time, events, was_awake = seen.time, seen.events, self.is_awake(seen.time)
        held = self.palm.update(hand, time)
        self._has_hand = hand is not None and not hand.is_lost
        self._is_palm_answered &= self._has_hand
        is_barred = time < self._barred_until
        if is_barred and self.palm.last_seen == time:
            self._barred_until = time + IDLE
        if self.gesture is None:
            return replace(seen, palm_held=held)

        hold = 0 if is_barred or self.gesture != HOLD_PALM else held / HOLD_SECONDS
        if any(event.gesture == "palm_to_fist" for event in events) and time < self._closes_until:
            events, self._closes_until = (), -math.inf
        counted = tuple(event for event in events if was_awake or event.gesture == self.gesture)
        if hold >= 1 and not (was_awake and self._is_palm_answered):
            counted = (Event(time, HOLD_PALM, 1.0), *counted)
        if hand and hold >= 1 and not was_awake:
            self.past_ends = self.palm.began
            self._closes_until = time + _RELAXING * was_opened_from_a_fist(hand)
        self.is_wary = hold >= 1 or (self.is_wary and not counted)
        self._is_palm_answered |= bool(counted)
        if counted or hold >= 1 or (was_awake and (seen.repeat or seen.steering.is_engaged)):
            self.renew(time)

        if not self.is_awake(time):
            return Result(
                time, seen.scene, seen.scores, "asleep", ignored=events, palm_held=held, ring=hold, awake_left=0
            )
        return replace(seen, events=counted, woke=not was_awake, palm_held=held, awake_left=self._awake_until - time)
