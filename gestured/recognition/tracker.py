"""Follows one hand from frame to frame, finds it again when it is lost, and fills in the frames that it missed."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from gestured.hand import palm_centre
from gestured.recognition.features import SPAN
from gestured.recognition.flow import Flow
from gestured.recognition.hand_networks import Crop, Landmarker, PalmDetector, Sighting
from gestured.recognition.history import History, Moment
from gestured.recognition.identity import is_another
from gestured.recognition.search import Search, Trail

_PRESENT, _STILL_PRESENT = 0.5, 0.3  # the landmark network's own threshold, and one for a hand that was just there
_GLIMPSED = 0.15  # enough for a second look
_WIDER = 1.4  # a dim or closed hand's palm is often taken for smaller than it is
_CATCH_UP_LOOKS = 2  # a frame, so that catching up never makes the camera wait
_MEMORY = 0.25  # seconds for which a lost hand is still looked for where it was heading
_MOMENTUM = 0.7  # how much of its speed a hand is expected to keep
_SHRINKING = 0.88  # the least part of its side that a crop keeps within that time
_AGREEMENT = 0.45  # palm lengths between two looks; a hand that moves less is left to the flow

_RIVAL_INTERVAL = 0.39  # seconds between looks for another hand
_IDLE_AFTER = 1.0  # seconds of rest after which a moving hand takes over
_FORGOTTEN_AFTER = 3.0  # until then a raised hand may be about to gesture, and yields only to another raised one
_LOYALTY = 0.5  # seconds for which a lost hand keeps its place
_WELL_BELOW = 0.45  # sides of its crop


class HandTracker:
    def __init__(self, history: History, palms: PalmDetector, landmarker: Landmarker) -> None:
        self._history = history
        self._landmarker = landmarker
        self._search = Search(history, palms)
        self._catching_up_from: Moment | None = None
        self._last_rival_search = -math.inf
        self._flow: Flow | None = None

    def update(self, frame: np.ndarray, places: np.ndarray, something_moves: bool, rested: float) -> None:
        """Sets the hand of the newest moment. `frame` is its picture at full resolution, which a far hand needs."""
        now, trail = self._history.moments[-1], Trail(self._history, places)
        if recent := self._history.with_hand(within=_MEMORY):
            now.hand = self._follow(frame, recent, now.time, rested)
        if now.hand is None:
            self._find(frame, now, trail, just_lost=bool(recent))
        elif something_moves and self._may_have_a_rival(now, now.hand, trail, rested):
            self._consider_rival(frame, now, now.hand, trail, rested)
        else:
            self._catch_up()

    def _follow(self, frame: np.ndarray, recent: list[Moment], time: float, rested: float) -> Sighting | None:
        """Most of the time a raised hand is slow, and its points are known without asking the network."""
        if self._flow and self._flow.newest is recent[-1].hand and (hand := self._flow.follow(frame, time, rested)):
            return hand
        hand = self._look(frame, _expected_crop(recent, time), _STILL_PRESENT)
        settled = hand and recent[-1].hand and _agree(hand, recent[-1].hand)  # a new crop takes a few looks to fit
        self._flow = Flow(hand, frame, time) if hand and settled else None
        return hand

    def _find(self, frame: np.ndarray, now: Moment, trail: Trail, just_lost: bool) -> None:
        """Passes over a hand well below one just lost."""
        crops = self._search.for_any_hand(frame, trail, just_lost)
        if lost := self._history.last_hand(within=_LOYALTY):
            where = lost.crop
            crops = [crop for crop in crops if crop.centre[1] < where.centre[1] + _WELL_BELOW * where.side]
        if hand := self._first_hand(frame, crops):
            self._take_up(now, hand, is_another(hand, now.time, self._history.with_hand(within=SPAN)))

    def _take_up(self, now: Moment, hand: Sighting, is_new: bool) -> None:
        if is_new:  # the leap from one hand to the other would read as a swipe
            for moment in self._history.moments:
                moment.hand = None
        now.hand, self._catching_up_from = hand, now

    def _may_have_a_rival(self, now: Moment, hand: Sighting, trail: Trail, rested: float) -> bool:
        """A hand on the chin or the keyboard must not hide the one that gestures, nor may that one be stolen."""
        if any(is_in_play(lately, rested) for lately in self._history.sightings(within=_IDLE_AFTER)):  # a turn tips it
            return False
        waited = now.time - self._last_rival_search
        return waited >= _RIVAL_INTERVAL or (waited >= _RIVAL_INTERVAL / 3 and trail.is_bystander(hand.crop))

    def _consider_rival(self, frame: np.ndarray, now: Moment, hand: Sighting, trail: Trail, rested: float) -> None:
        """A moving hand takes over from one that is idle, or lower."""
        self._last_rival_search = now.time
        crops = self._search.for_other_hand(frame, trail, hand.crop)
        if rested < _IDLE_AFTER and not trail.is_bystander(hand.crop):
            crops = [crop for crop in crops if crop.centre[1] < palm_centre(hand.points)[1] - crop.side / 4]
        rival = self._first_hand(frame, crops)
        if rival and (rival.is_upright or not hand.is_upright or rested >= _FORGOTTEN_AFTER):
            self._take_up(now, rival, is_new=True)
        else:
            self._catch_up()

    def _catch_up(self) -> None:
        """Follows a newly found hand backwards through the kept pictures, to the start of its stroke."""
        moments = list(self._history.moments)
        for _ in range(_CATCH_UP_LOOKS):
            later, self._catching_up_from = self._catching_up_from, None
            if later is None or later not in moments[1:]:
                return
            index = moments.index(later)
            earlier = moments[index - 1]
            if earlier.hand is None and earlier.picture is not None:
                earlier.hand = self._look(
                    earlier.picture, _expected_crop(moments[index : index + 2][::-1], earlier.time), _STILL_PRESENT
                )
                self._catching_up_from = earlier if earlier.hand else None

    def _first_hand(self, frame: np.ndarray, crops: list[Crop]) -> Sighting | None:
        """A palm's crop is rough, so the points are taken from a second look, which also weeds out mistakes."""
        for crop in crops[:2]:
            glimpse = self._look(frame, crop, _GLIMPSED) or self._look(frame, replace(crop, side=_WIDER * crop.side))
            if glimpse and (hand := self._look(frame, glimpse.crop)):
                self._search.found(hand.crop)
                return hand
        return None

    def _look(self, frame: np.ndarray, crop: Crop, least_presence: float = _PRESENT) -> Sighting | None:
        sighting = self._landmarker.look(frame, crop)
        return sighting if sighting.presence >= least_presence else None


def is_in_play(hand: Sighting, rested: float) -> bool:
    """Is it raised, and has it just moved?"""
    return rested < _IDLE_AFTER and hand.is_upright


def _agree(first: Sighting, second: Sighting) -> bool:
    return bool(np.abs(first.points - second.points)[:, :2].max() < _AGREEMENT * first.palm_length)


def _expected_crop(known: list[Moment], time: float) -> Crop:
    """Carries on the movement of some moments with a hand, the last of which is the nearest to `time`."""
    path = [(moment.time, moment.hand) for moment in known if moment.hand]
    crop = path[-1][1].crop
    # One poor look would shrink the crop, and a crop that cuts the hand off makes the next look poorer.
    crop = replace(crop, side=max(crop.side, _SHRINKING * path[0][1].crop.side))
    for (first_time, first), (last_time, last) in pairwise(path[-2:]):
        velocity = (palm_centre(last.points) - palm_centre(first.points)) / (last_time - first_time)
        crop = crop.moved((velocity * (time - last_time) * _MOMENTUM).clip(-crop.side / 2, crop.side / 2))
    return crop
