"""Turns a palm's movement into the pointer's, and pinches into clicks."""

import math
from typing import Literal

import numpy as np

from gestured.recognition.continuous.fingers import Fingers
from gestured.recognition.continuous.palm_motion import Palm, RecentPlaces, StayTimer
from gestured.recognition.continuous.values import ButtonUse, Pointing

# Acceleration: pixels for each palm length, by the palm lengths a second. A swaying hand moves nothing.
_SPEEDS, _GAINS = (0.1, 0.4, 1.6), (0, 150, 650)
# Acceleration lets the hand creep away. Far from where it began, going out gains this much and coming back loses it.
_HOMING, _PATCH = 0.3, 2.5  # and that far, in palm lengths

_DRAG = 0.25  # palm lengths that a pinched hand moves before it drags
_LONG_PINCH = 0.8  # seconds until a right click
_SECOND_PINCH = 0.45  # seconds after a click in which the pointer waits on the spot for a double click
_SPOT = 20  # pixels
_IN_FLIGHT = 60  # pixels that the pointer goes while the fingers close: no aimed click, but a blurred finger
_BEFORE_CLOSING = 0.04  # seconds; the wrist stirs a little before the fingers are seen to

_State = Literal["free", "pinched", "dragging", "clicked", "settling"]


class AirPointer:
    def __init__(self, palm: Palm, speed: float = 1.0, dwell: float | None = None) -> None:
        self._speed, self._dwell = speed, dwell
        self._palm, self.home = palm, palm.place
        self._steered = 0j  # where the hand has taken the pointer, which a pinch may be holding back
        self._trail, self._rest = RecentPlaces(), StayTimer(_SPOT)
        self._trail.add(palm.time, 0j)
        self._rest.update(palm.time, 0j)
        self._spent_rest = palm.time  # a rest clicks once, and the one in which pointing began does not
        self._state: _State = "free"
        self._aim, self._entered = 0j, palm  # where a pinch holds the pointer, and the palm as the state began
        self._last_click = -math.inf
        self.was_used = False

    def update(self, palm: Palm, fingers: Fingers) -> Pointing:
        self._steered += self._step(palm)
        self._palm = palm
        buttons = self._use_buttons(palm, fingers)
        position = self._shown
        self._trail.add(palm.time, position)
        rested = self._rest.update(palm.time, position)
        self.was_used |= bool(buttons) or abs(position) > _SPOT
        progress = min((palm.time - self._entered.time) / _LONG_PINCH, 1) if self._state == "pinched" else 0.0
        if self._state != "free":
            self._spent_rest = self._rest.since
        elif self._dwell and self._rest.since != self._spent_rest and (progress := rested / self._dwell) >= 1:
            self._spent_rest, progress, buttons = self._rest.since, 0.0, (ButtonUse("click", position),)
        return Pointing(position, buttons, progress)

    @property
    def _shown(self) -> complex:
        return self._steered if self._state in ("free", "dragging") else self._aim

    def _step(self, palm: Palm) -> complex:
        step, away = palm.place - self._palm.place, (palm.place - self.home) / _PATCH
        if not step:
            return 0j
        outward = min(max((away * abs(away) * step.conjugate()).real / abs(step), -1), 1)
        return step * float(np.interp(abs(palm.velocity), _SPEEDS, _GAINS)) * self._speed * (1 + _HOMING * outward)

    def _use_buttons(self, palm: Palm, fingers: Fingers) -> tuple[ButtonUse, ...]:
        lasted, moved = palm.time - self._entered.time, abs(palm.place - self._entered.place)
        if fingers.grip == "closed":
            aim = self._trail.at(fingers.since - _BEFORE_CLOSING)
            if abs(self._shown - aim) < _IN_FLIGHT * self._speed:
                return self._pinch(aim)
        match self._state:
            case "pinched" if fingers.grip == "parted" and moved <= _DRAG:
                self._last_click = palm.time
                return self._enter("settling", ButtonUse("click", self._aim))
            case "pinched" if moved > _DRAG and fingers.is_firm:
                return self._enter("dragging", ButtonUse("press", self._aim))
            case "pinched" if lasted >= _LONG_PINCH and fingers.is_firm:
                return self._enter("clicked", ButtonUse("click", self._aim, "right"))
            case "pinched" if lasted >= _LONG_PINCH or not fingers.is_pinched:  # it was none, so no movement is lost
                return self._enter("free")
            case "clicked" if not fingers.is_pinched:
                return self._enter("settling")
            case "dragging" if not fingers.is_pinched:
                self._aim = self._trail.at(fingers.since)
                return self._enter("settling", ButtonUse("release", self._aim))
            case "settling" if abs(self._steered - self._aim) > _SPOT * self._speed:
                return self._enter("free")
            case "settling" if lasted > _SECOND_PINCH:
                self._steered = self._aim
                return self._enter("free")
        return ()

    def _pinch(self, aim: complex) -> tuple[ButtonUse, ...]:
        """A second click is made as the fingers meet, or it would come too late for the desktop to pair the two."""
        if self._palm.time - self._last_click < _SECOND_PINCH and abs(aim - self._aim) < _SPOT:
            self._last_click = -math.inf
            return self._enter("clicked", ButtonUse("click", self._aim, count=2))
        self._steered = self._aim = aim
        return self._enter("pinched")

    def _enter(self, state: _State, *buttons: ButtonUse) -> tuple[ButtonUse, ...]:
        self._state, self._entered = state, self._palm
        if state == "settling":
            self._steered = self._aim
        return buttons
