"""What the hand source knows after one frame. Nothing in it is ever changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gestured.hand import POINT_COUNT
from gestured.recognition.features import LARGE_BLOB, LARGE_BLOB_SECONDS, Observations
from gestured.recognition.followed_hand import Hand
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.motion import BLOB_AREA, BLOB_SIZE, blob_of_change, change_between

_NO_BLOB = np.zeros(BLOB_SIZE, np.float32)
_NO_HAND = np.full((POINT_COUNT, 3), np.nan, np.float32)


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame that was used."""

    time: float
    thumbnails: tuple[np.ndarray, np.ndarray] | None = None  # of the frame before, and of this one; none in a track

    @cached_property
    def change(self) -> np.ndarray:
        assert self.thumbnails
        return change_between(*self.thumbnails)

    @cached_property
    def blob(self) -> np.ndarray:
        return blob_of_change(self.change)


@dataclass(frozen=True, eq=False)
class Scene:
    aspect: float  # the picture's width ÷ height
    moments: tuple[Moment, ...]  # of the last seconds, up to this frame
    hand: Hand | None  # the one that was seen last in those seconds
    is_tracked: bool = True  # was the hand followed or looked for in this frame

    @property
    def time(self) -> float:
        return self.moments[-1].time

    @property
    def sighting(self) -> Sighting | None:
        """In this very frame."""
        return self.hand.last if self.hand and not self.hand.unseen else None

    @property
    def points(self) -> np.ndarray | None:
        """[21, 3] in picture heights."""
        return sighting.points if (sighting := self.sighting) else None

    @property
    def rested(self) -> float:
        return self.hand.rested if self.hand else math.inf

    @property
    def shows_anything(self) -> bool:
        """Is there a hand or a large blob? Far cheaper to tell than to make a window."""
        recent = (each for each in self.moments if each.thumbnails and each.time >= self.time - LARGE_BLOB_SECONDS)
        return bool(self.hand) or any(moment.blob[BLOB_AREA] >= LARGE_BLOB for moment in recent)

    @cached_property
    def observations(self) -> Observations:
        """All that a window which ends at this frame is made of."""
        sightings = dict(self.hand.path if self.hand else ())
        return _observations([(moment, sightings.get(moment.time)) for moment in self.moments], self.aspect)

    def since(self, time: float) -> "Scene":
        """As if the stream had begun then."""
        if time <= self.moments[0].time:
            return self
        hand = replace(self.hand, path=path) if self.hand and (path := self.hand.since(time)) else None
        return replace(self, moments=tuple(moment for moment in self.moments if moment.time >= time), hand=hand)

    def after(self, earlier: "Scene") -> "Scene":
        """Reaching back as far as that one does. Another hand's path is left out."""
        start, hand, before = self.moments[0].time, self.hand, earlier.hand
        if hand and before and before.identity == hand.identity:
            hand = replace(hand, path=(*(mark for mark in before.path if mark.time < hand.path[0].time), *hand.path))
        return replace(
            self, moments=(*(each for each in earlier.moments if each.time < start), *self.moments), hand=hand
        )


def observations_of(scenes: Sequence[Scene]) -> Observations:
    """A whole recording, each frame as it was when it came: without what catching up added later."""
    return _observations([(scene.moments[-1], scene.sighting) for scene in scenes], scenes[0].aspect)


def _observations(frames: list[tuple[Moment, Sighting | None]], aspect: float) -> Observations:
    time = np.array([moment.time for moment, _ in frames])
    points = np.array([sighting.points if sighting else _NO_HAND for _, sighting in frames])
    blobs = None
    if frames[-1][0].thumbnails:  # they only stand in for a hand that is lost
        blobs = np.array([_NO_BLOB if sighting else moment.blob for moment, sighting in frames])
    return Observations(time, points, blobs, aspect)
