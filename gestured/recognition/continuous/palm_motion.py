"""Where the palm is, steadily enough to steer by.

Places and speeds are complex numbers, x + iy, in palm lengths, so that they mean the same at any distance from the
camera. As on the screen, x is to the performer's right and y is down.
"""

import math
from collections import deque
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from gestured.frames import Frame
from gestured.hand import PALM
from gestured.recognition.hand_networks import Crop, Sighting

_SIZE_SECONDS = 1.5  # the palm's apparent length wavers, far more than its distance does
_VIEW, _SIDE, _PATCH = 2.2, 64, (9, 9)  # palm lengths, seen as so many pixels, of which so many are matched
_REMEMBERED = 1.0  # seconds
_RESTING_HERTZ, _HERTZ_BY_SPEED = 1.0, 8.0  # the place's cut-off, and more for each palm length a second
_SPEED_HERTZ = 2.0


class Palm(NamedTuple):
    time: float
    place: complex  # from where the hand was first seen
    velocity: complex  # a second


class OneEuroFilter:
    """Smooths a slow movement much and a quick one little (Casiez, Roussel and Vogel, CHI 2012)."""

    def __init__(self) -> None:
        self.place = self.velocity = self._last = 0j

    def update(self, place: complex, seconds: float) -> None:
        self.velocity += ((place - self._last) / seconds - self.velocity) * _share(_SPEED_HERTZ, seconds)
        hertz = _RESTING_HERTZ + _HERTZ_BY_SPEED * abs(self.velocity)
        self.place += (place - self.place) * _share(hertz, seconds)
        self._last = place


class PalmFollower:
    """Follows one hand. Given frames, it believes only as much movement as both the landmarks and the picture show.

    The landmark network's palm jumps a little at each look, and far when the fingers close. The picture errs too, but
    at other times.
    """

    def __init__(self) -> None:
        self._filter = OneEuroFilter()
        self._time, self._centre, self._place = -math.inf, 0j, 0j
        self._length, self._looks = 0.0, 0
        self._view: _View | None = None  # at the last look
        self._carried_step: complex | None = None

    def update(self, time: float, hand: Sighting, frame: Frame | None = None) -> Palm:
        seconds, centre = time - self._time, complex(*hand.centre.tolist())
        self._looks += 1  # the first are averaged evenly, since a hand that comes into view seems smaller
        share = min(max(seconds / _SIZE_SECONDS, 1 / self._looks), 1)
        self._length += (max(hand.palm_length, 1e-3) - self._length) * share
        step = (centre - self._centre) / self._length
        if not hand.is_carried:
            before, self._view = self._view, _view_of(hand, frame, self._length) if frame else None
            if before and self._view:
                step = min(step, step + _slip(before, self._view), key=abs)
            # A look makes up for what carrying got wrong, but by no more than a step, so that a still hand stays still.
            if self._carried_step is not None and (jump := step - self._carried_step):
                step = self._carried_step + jump * min(abs(self._carried_step / jump), 1)
        self._carried_step = step if hand.is_carried else None
        if 0 < seconds < math.inf:
            self._place -= step.conjugate()  # the camera faces the performer
            self._filter.update(self._place, seconds)
        self._time, self._centre = time, centre
        return Palm(time, self._filter.place, self._filter.velocity)


class _View(NamedTuple):
    """Of the palm, centred on its landmarks."""

    picture: np.ndarray
    places: np.ndarray  # [5, 2] in it


def _view_of(hand: Sighting, frame: Frame, length: float) -> _View:
    crop = Crop(hand.centre, _VIEW * length)
    return _View(crop.cut_grey(frame, _SIDE), crop.in_pixels(hand.points[PALM], _SIDE))


def _slip(before: _View, after: _View) -> complex:
    """Palm lengths that the palm moved from one view to the next. 0 if the pictures do not tell."""
    matches, found, _ = cv2.calcOpticalFlowPyrLK(
        before.picture, after.picture, before.places, None, None, None, _PATCH, 1
    )
    return complex(*map(median, (matches - before.places).T.tolist())) * (_VIEW / _SIDE) if found.all() else 0j


class RecentPlaces:
    """Where something was during the last second."""

    def __init__(self) -> None:
        self._places: deque[tuple[float, complex]] = deque()

    def add(self, time: float, place: complex) -> None:
        self._places.append((time, place))
        while self._places[0][0] < time - _REMEMBERED:
            self._places.popleft()

    def at(self, time: float) -> complex:
        times, places = zip(*self._places, strict=True)
        return complex(np.interp(time, times, places))


class StayTimer:
    """How long something has stayed within a radius."""

    def __init__(self, radius: float) -> None:
        self._radius, self._spot = radius, complex(math.inf)
        self.since = math.inf

    def update(self, time: float, place: complex) -> float:
        if abs(place - self._spot) > self._radius:
            self._spot, self.since = place, time
        return time - self.since


def _share(hertz: float, seconds: float) -> float:
    """How much of a new value a low-pass filter takes in."""
    return 1 / (1 + 1 / (2 * math.pi * hertz * seconds))
