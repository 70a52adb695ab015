"""One hand over the last seconds, and the one account of whether it moves, rests or is gone."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple

from gestured.hand import FINGERTIPS, THUMB, WRIST
from gestured.recognition.features import SPAN
from gestured.recognition.hand_networks import Sighting

# Seconds without a sighting.
MISSED = 0.25  # a blurred frame or two: the hand is still expected where it was heading
LOST = 0.5
# Seconds of rest.
_SETTLED = 0.6  # it can no longer be ending a gesture
IDLE = 1.0
_FORGOTTEN = 4.0  # until then a raised hand may be about to gesture

_EXTREMITIES = [WRIST, THUMB[-1], *FINGERTIPS]
_MOVEMENT = 0.5  # palm lengths that the busier half of them must go; jitter and a hand's sway stay under it
_NEAR, _TOP_SPEED = 2, 20  # palm lengths, and those in a second
_OTHER_SIDE = 0.5  # of rightness, which a blurred hand gets wrong too often for it to count alone


class Mark(NamedTuple):
    time: float
    sighting: Sighting


class Rest(NamedTuple):
    """Where the hand came to rest, and when. The fingertips alone may stay put in a push or a twist."""

    places: tuple[list[float], ...] = ()
    palm_length: float = 0
    since: float = -math.inf

    def after(self, time: float, sighting: Sighting) -> "Rest":
        places = tuple(sighting.points[_EXTREMITIES, :2].tolist())
        busier = sorted(map(math.dist, places, self.places))[len(places) // 2 :]
        if busier and sum(busier) / len(busier) <= _MOVEMENT * min(self.palm_length, sighting.palm_length):
            return self
        return Rest(places, sighting.palm_length, time)


@dataclass(frozen=True)
class Hand:
    """As it is known at the time `now`. Each later frame gives a new value."""

    identity: int  # another hand has another number, and nothing of this one's path
    now: float
    path: tuple[Mark, ...]  # never empty, the oldest first
    rest: Rest

    @classmethod
    def first_seen(cls, time: float, sighting: Sighting, successor_of: "Hand | None" = None) -> "Hand":
        """One that is found where the last one rested has not moved."""
        identity, rest = (successor_of.identity + 1, successor_of.rest) if successor_of else (1, Rest())
        return cls(identity, time, (Mark(time, sighting),), rest.after(time, sighting))

    def at(self, time: float) -> "Hand":
        return Hand(self.identity, time, self.since(time - SPAN) or self.path[-1:], self.rest)

    def seen(self, sighting: Sighting) -> "Hand":
        return Hand(
            self.identity, self.now, (*self.path, Mark(self.now, sighting)), self.rest.after(self.now, sighting)
        )

    def seen_earlier(self, mark: Mark) -> "Hand":
        return replace(self, path=tuple(sorted((*self.path, mark), key=lambda each: each.time)))

    def since(self, time: float) -> tuple[Mark, ...]:
        return self.path[bisect_left(self.path, time, key=lambda mark: mark.time) :]

    @property
    def last(self) -> Sighting:
        return self.path[-1].sighting

    @property
    def unseen(self) -> float:
        """Seconds since the last sighting."""
        return self.now - self.path[-1].time

    @property
    def rested(self) -> float:
        """Seconds for which it has been still or away."""
        return self.now - self.rest.since

    @property
    def is_expected(self) -> bool:
        return self.unseen <= MISSED

    @property
    def is_lost(self) -> bool:
        return self.unseen > LOST

    @property
    def is_settled(self) -> bool:
        return self.rested > _SETTLED

    @property
    def is_idle(self) -> bool:
        return self.rested >= IDLE

    @property
    def is_forgotten(self) -> bool:
        """Has it rested so long that no gesture is to be expected of it?"""
        return self.rested >= _FORGOTTEN if self.last.is_upright else self.is_idle

    @property
    def is_in_play(self) -> bool:
        """Has it just moved, and been raised lately? During a turn it is not upright."""
        return not self.is_idle and any(mark.sighting.is_upright for mark in reversed(self.since(self.now - IDLE)))

    @property
    def rightness(self) -> float:
        return fmean(mark.sighting.rightness for mark in self.path)

    def could_be(self, found: Sighting) -> bool:
        """Not if that one is away from here, and either too far for any swipe or of the other side."""
        palm = max(found.palm_length, median(mark.sighting.palm_length for mark in self.path))
        leap = math.dist(found.centre, self.last.centre) / palm
        is_unlike = leap > _TOP_SPEED * self.unseen or abs(found.rightness - self.rightness) >= _OTHER_SIDE
        return self.unseen <= SPAN and not (leap > _NEAR and is_unlike)
