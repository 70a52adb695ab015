"""Follows one hand from frame to frame, finds it again when it is lost, and catches up on the frames that it missed."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from gestured.frames import Frame
from gestured.recognition.flow import FARTHEST, Flow
from gestured.recognition.followed_hand import LOST, MISSED, Hand, Mark, Rest
from gestured.recognition.hand_networks import Crop, Sighting, hand_networks
from gestured.recognition.scene import Scene
from gestured.recognition.scheduler import Attention, Work
from gestured.recognition.search import Search, Trail
from gestured.recognition.spotter import Spot

# The landmark network's own threshold, and one for a hand that was just there or will get a second look.
_PRESENT, _GLIMPSED = 0.5, 0.2
_WIDER = 1.4  # a dim or closed hand's palm is often taken for smaller than it is

_CATCH_UP_LOOKS = 2  # a frame, so that catching up never makes the camera wait
_FEWEST_KEPT = 3  # frames; asleep, they reach back to the fist that a palm may have been opened from
_SAME_PICTURE = 9  # grey levels; a still room need not be copied again

_RIVAL_INTERVAL = 0.39  # seconds between looks for another hand


class HandTracker:
    def __init__(self) -> None:
        palms, self._landmarker = hand_networks()
        self._search = Search(palms)
        self._flow: Flow | None = None
        self._kept: deque[tuple[float, Frame, np.ndarray]] = deque()  # with the time, and the thumbnail of the copy
        self._caught_up_to: float | None = None
        self._last_rival_search = -math.inf

    def update(self, frame: Frame, before: Scene, places: np.ndarray, work: Work) -> Hand | None:
        """The hand with this frame taken in. `before` ends with the frame, but its hand does not yet."""
        hand = self._tracked(frame, before.hand, Trail(before, places), work)
        if hand is None or hand.unseen or not hand.is_in_play:  # otherwise no catching up will ask for this frame
            self._keep(frame, before, work.keeps_frame)
        return hand

    def _tracked(self, frame: Frame, hand: Hand | None, trail: Trail, work: Work) -> Hand | None:
        if work.spot and (found := self._spotted(frame, work.spot)):
            return replace(self._taken_up(found, trail.time, hand), rest=Rest().after(trail.time, found))
        if not work.follows:
            return hand
        if not (hand and hand.is_expected and (sighting := self._follow(frame, hand, work.attention))):
            return (work.searches and self._found(frame, hand, trail)) or hand
        followed = hand.seen(sighting)
        if work.seeks_rival and (rival := self._rival(frame, followed, trail)):
            self._caught_up_to = hand.now
            return Hand.first_seen(hand.now, rival, hand)
        return self._caught_up(followed)

    def _follow(self, frame: Frame, hand: Hand, attention: Attention) -> Sighting | None:
        """Most of the time a raised hand is slow, and its points are known without asking the network."""
        flow = self._flow
        if (
            flow
            and flow.newest is hand.last
            and (carried := flow.follow(frame, hand.now, hand.rested <= MISSED, attention))
        ):
            return carried
        sighting = self._look(frame, _expected_crop(hand.since(hand.now - MISSED), hand.now), _GLIMPSED)
        # A new crop takes a few looks to fit, and a doubtful palm that was carried along could never wake.
        fits = sighting and _agree(sighting, hand.last) and (sighting.is_sure or not sighting.is_presented)
        self._flow = Flow(sighting, frame, hand.now) if sighting and fits else None
        return sighting

    def _found(self, frame: Frame, hand: Hand | None, trail: Trail) -> Hand | None:
        crops = self._search.for_any_hand(frame, trail, just_lost=hand is not None and hand.is_expected)
        return self._taken_up(found, trail.time, hand) if (found := self._first_hand(frame, crops)) else None

    def _spotted(self, frame: Frame, spot: Spot) -> Sighting | None:
        """Most spots are no hand, and get one look. A far hand's crop is rough, so a sure spot is searched too."""
        if sighting := self._confirmed(frame, self._look(frame, spot.crop, _GLIMPSED)):
            return sighting
        return self._first_hand(frame, self._search.near(frame, spot.crop)) if spot.is_sure else None

    def _taken_up(self, found: Sighting, time: float, last: Hand | None) -> Hand:
        """A leap from one hand to the other would read as a swipe, so another hand starts a path of its own."""
        self._caught_up_to = time
        return last.seen(found) if last and last.could_be(found) else Hand.first_seen(time, found, last)

    def _rival(self, frame: Frame, hand: Hand, trail: Trail) -> Sighting | None:
        """A hand on the chin or the keyboard yields to one that moves, if it is idle or lower."""
        waited, own = hand.now - self._last_rival_search, hand.last
        if hand.is_in_play or waited < _RIVAL_INTERVAL / 3:
            return None
        is_bystander = trail.is_bystander(own.crop)
        if waited < _RIVAL_INTERVAL and not is_bystander:
            return None
        self._last_rival_search = hand.now
        crops = self._search.for_other_hand(frame, trail, own.crop)
        if not (hand.is_idle or is_bystander):
            crops = [crop for crop in crops if crop.centre[1] < own.centre[1] - crop.side / 4]
        rival = self._first_hand(frame, crops)
        return rival if rival and (rival.is_upright or not own.is_upright or hand.is_forgotten) else None

    def _keep(self, frame: Frame, scene: Scene, may_be_new: bool) -> None:
        """Unless the frame is new, the last copy stands in for it."""
        thumbnails = scene.moments[-1].thumbnails
        assert thumbnails
        kept, small = self._kept, thumbnails[1]
        if kept and not (may_be_new and cv2.norm(small, kept[-1][2], cv2.NORM_INF) > _SAME_PICTURE):
            kept.append((scene.time, *kept[-1][1:]))
        elif may_be_new:
            kept.append((scene.time, frame.kept(), small))
        while len(kept) > _FEWEST_KEPT and kept[0][0] < scene.time - LOST:
            kept.popleft()

    def _caught_up(self, hand: Hand) -> Hand:
        """Follows a newly found hand backwards through the kept frames, to the start of its stroke."""
        for _ in range(_CATCH_UP_LOOKS):
            later, self._caught_up_to = self._caught_up_to, None
            if later is None or not (earlier := [kept for kept in self._kept if later - LOST <= kept[0] < later]):
                break
            time, frame, _ = earlier[-1]
            known = hand.since(time)
            if known[0].time == later and (
                sighting := self._look(frame, _expected_crop(known[1::-1], time), _GLIMPSED)
            ):
                hand, self._caught_up_to = hand.seen_earlier(Mark(time, sighting)), time
        return hand

    def _first_hand(self, frame: Frame, crops: list[Crop]) -> Sighting | None:
        for crop in crops[:2]:
            glimpse = self._look(frame, crop, _GLIMPSED) or self._look(frame, replace(crop, side=_WIDER * crop.side))
            if sighting := self._confirmed(frame, glimpse):
                return sighting
        return None

    def _confirmed(self, frame: Frame, glimpse: Sighting | None) -> Sighting | None:
        """A first crop is rough, so the points are taken from a second look, which also weeds out mistakes."""
        if sighting := glimpse and self._look(frame, glimpse.crop):
            self._search.found(sighting.crop)
        return sighting

    def _look(self, frame: Frame, crop: Crop, least_presence: float = _PRESENT) -> Sighting | None:
        sighting = self._landmarker.look(frame, crop)
        return sighting if sighting.presence >= least_presence else None


def _agree(first: Sighting, second: Sighting) -> bool:
    return bool(np.abs(first.points - second.points)[:, :2].max() < FARTHEST * first.palm_length)


def _expected_crop(path: Sequence[Mark], time: float) -> Crop:
    """Carries on the movement of a path whose last mark is the nearest to `time`."""
    crop = path[-1].sighting.crop
    for (first_time, first), (last_time, last) in pairwise(path[-2:]):
        velocity = (last.centre - first.centre) / (last_time - first_time)
        crop = crop.moved((velocity * (time - last_time)).clip(-crop.side / 2, crop.side / 2))
    return crop
