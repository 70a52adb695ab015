"""Decides when the hand points, pinches or slides, and so when it makes no strokes."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace

from gestured.frames import Frame
from gestured.gestures import PINCH, POINT, SLIDES, Event
from gestured.recognition.continuous.fingers import FingerReader, Fingers
from gestured.recognition.continuous.held_point import HeldPoint
from gestured.recognition.continuous.palm_motion import Palm, PalmFollower, StayTimer
from gestured.recognition.continuous.pointer import AirPointer
from gestured.recognition.continuous.slide import Slide
from gestured.recognition.continuous.values import Pointing, Steering, SteeringSettings
from gestured.recognition.followed_hand import LOST, Hand
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.result import Result
from gestured.recognition.runtime import Network

_STILL = 0.4  # palm lengths
_STEADY = 0.8  # palm lengths a second; a faster finger may be swiping
_REACTION = 0.15  # seconds; nobody answers the pointer's start sooner
_UNDER_WAY = 0.3  # the score of a taught gesture, which may be drawn with one finger

_LOWERED = 2.5  # palm lengths below where pointing began
_PUT_DOWN, _FORGOTTEN = 2.0, 20.0  # seconds of rest that end the pointer: for a hand that no longer points, and for any
_UNMEANT = 3.0  # and for a pointer or a pinch that has not stirred since it began: a resting hand can pass for either
_NOT_POINTING = 10.0  # and seconds of anything but pointing and pinching

# Seconds without strokes. The hand's way down, or back for another slide, looks just like a swipe.
_AFTER_MOVING, _AFTER_PINCHING = 1.3, 0.6
_REFUSED = 0.3  # what is let go so soon after it began did nothing, and the strokes have the hand back at once

_NOTHING = Steering()


class HandSteering:
    """Give it every frame while awake."""

    def __init__(self, network: Network, taught: Collection[str] = ()) -> None:
        self._network, self._taught = network, frozenset(taught)
        self.configure(SteeringSettings())
        self._start_over(identity=None)
        self._muted_until = self._last_event = -math.inf

    def configure(self, settings: SteeringSettings) -> None:
        """A gesture that a user has taught under one of these names is theirs."""
        is_taken = settings.gestures & self._taught
        self.settings = replace(settings, gestures=settings.gestures - is_taken) if is_taken else settings

    def reset(self) -> None:
        if self._palm.time > -math.inf:
            self._start_over(identity=None)
        self._muted_until = self._last_event = -math.inf

    @property
    def is_engaged(self) -> bool:
        return self._last.is_engaged

    @property
    def wants_every_frame(self) -> bool:
        """Also while a steady hand's fingers close: in a quick pinch they touch for less than two frames.

        Not in a stroke, which GestureNet knows at the usual rate only.
        """
        is_closing = self._fingers.last.is_closing and abs(self._palm.velocity) < _STEADY
        return self._last.is_engaged or (is_closing and self._may_pinch)

    @property
    def _may_pinch(self) -> bool:
        return not self.settings.gestures.isdisjoint((PINCH, *SLIDES))

    def _start_over(self, identity: object) -> None:
        self._identity, self._fingers, self._follower = identity, FingerReader(self._network), PalmFollower()
        self._rest, self._palm = StayTimer(_STILL), Palm(-math.inf, 0j, 0j)
        self._held_point, self._last_in_use = HeldPoint(), -math.inf
        self._pointer: AirPointer | None = None
        self._slide: Slide | None = None
        self._last = _NOTHING

    def update(self, time: float, hand: Hand | None, frame: Frame | None, allows_point: Callable[[], bool]) -> Steering:
        is_lost = -math.inf < self._palm.time < time - LOST
        if is_lost or (hand and hand.identity != self._identity):
            self._start_over(hand and hand.identity)
        if hand and not hand.unseen and self.settings.gestures:
            steering = self._follow(time, hand.last, frame, allows_point)
        else:
            steering = self._unchanged()
        if steering.events:
            self._last_event = time
        if steering.pointer or steering.slide:
            self._muted_until = time + _AFTER_MOVING
        self._last = steering
        return steering

    def overrule(self, strokes: Result) -> Result:
        """The strokes' result for the frame of the last `update`, with the steering put in.

        A taught gesture may well look like a pinch or a point, so one that comes before any steering wins.
        """
        steering, events = self._last, strokes.events
        if any(event.gesture in self._taught for event in events):
            self.let_go()
            self._muted_until = -math.inf
            return strokes
        is_starting = self.settings.starts_pointer and self._held_point.is_due(strokes.time)
        if is_starting or strokes.time < self._muted_until or (self._slide and self._fingers.last.is_firm):
            events, strokes = (), replace(strokes, near_miss=None)
        if events or any(strokes.scores.get(name, 0) > _UNDER_WAY for name in self._taught):
            self._held_point.postpone(strokes.time)
        state = "pointing" if steering.pointer else strokes.state
        repeat = None if steering.pointer or steering.slide else strokes.repeat
        return replace(strokes, state=state, repeat=repeat, events=events + steering.events, steering=steering)

    def let_go(self) -> None:
        """Ends the pointer or the slide. The hand has to point or pinch anew."""
        if self._palm.time - self._last_event < _REFUSED:
            self._muted_until = -math.inf
        self._pointer = self._slide = None
        self._held_point.bar(self._palm.time)
        self._last = _NOTHING

    def _unchanged(self) -> Steering:
        pointer = Pointing(self._last.pointer.position) if self._last.pointer else None
        slide = self._last.slide if self._slide else None
        return Steering((), pointer, slide, is_engaged=True) if pointer or self._slide else _NOTHING

    def _follow(self, time: float, hand: Sighting, frame: Frame | None, allows_point: Callable[[], bool]) -> Steering:
        self._palm = palm = self._follower.update(time, hand, frame if self.is_engaged else None)
        fingers = self._fingers.update(time, hand)
        if fingers.grip == "closed":
            self._rest.since = time
        rested = self._rest.update(time, palm.place)
        if fingers.is_pointing or fingers.is_pinched:
            self._last_in_use = time
        if fingers.grip == "closed" and fingers.since < self._last_event + _REACTION:
            self._pointer = None  # the finger was out for this pinch, which is no click
        if self._pointer and not self._is_put_away(self._pointer, rested):
            return Steering(pointer=self._pointer.update(palm, fingers), is_engaged=True)
        if self._pointer:
            self.let_go()
        if fingers.grip == "closed" and self._may_pinch:
            self._slide = Slide(palm)
        if self._slide:
            return self._pinched(self._slide, fingers)
        may_point = fingers.is_pointing and POINT in self.settings.gestures
        if not (may_point and self._held_point.update(time, abs(palm.velocity) < _STEADY, allows_point)):
            return _NOTHING
        if not self.settings.starts_pointer:
            return Steering((Event(time, POINT, 1.0),))
        self._pointer = AirPointer(palm, self.settings.pointer_speed, self.settings.dwell)
        return Steering((Event(time, POINT, 1.0),), Pointing(), is_engaged=True)

    def _is_put_away(self, pointer: AirPointer, rested: float) -> bool:
        unused = self._palm.time - self._last_in_use
        is_lowered = (self._palm.place - pointer.home).imag > _LOWERED
        longest_rest = _FORGOTTEN if pointer.was_used else _UNMEANT
        return is_lowered or min(rested, unused) > _PUT_DOWN or unused > _NOT_POINTING or rested > longest_rest

    def _pinched(self, slide: Slide, fingers: Fingers) -> Steering:
        time, was_sliding = self._palm.time, slide.gesture is not None
        sliding = slide.update(self._palm, fingers)
        is_stuck = time - self._rest.since > (_FORGOTTEN if sliding else _UNMEANT)
        is_a_stroke = not sliding and fingers.grip == "dissolved"
        if is_stuck or is_a_stroke or (sliding and sliding.gesture not in self.settings.gestures):
            self._slide, self._muted_until = None, -math.inf
            return _NOTHING
        if not fingers.is_pinched:
            self._slide = None
        gesture = sliding.gesture if sliding else "" if fingers.is_pinched else PINCH
        events = (Event(time, gesture, 1.0),) if gesture in self.settings.gestures and not was_sliding else ()
        self._held_point.postpone(time)
        if fingers.grip == "parted":
            self._muted_until = max(self._muted_until, time + _AFTER_PINCHING)
        return Steering(events, slide=sliding, is_engaged=True)
