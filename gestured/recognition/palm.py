"""The held palm: an open hand, upright, facing the camera and still."""

import math
from statistics import fmean

from gestured.recognition.followed_hand import IDLE, LOST, MISSED, Hand
from gestured.recognition.hand_networks import Sighting

HOLD_SECONDS = 0.39  # from the first frame that shows it to the last: with their own length, about half a second
_STRAIGHT = 1.45  # a finger's reach
_LEAST_HEIGHT = 0.52  # of the palm in the picture, in palm lengths; it may lean toward the camera
_MOST_SWAY = 0.35  # palm lengths
_UNSEEN = 0.3  # the part of the gap before a glance for which the palm that it finds has most likely been there
_BACK = 0.1  # most real backs lie under 0.05, and real palms over 0.6; a far or drawn palm may lie anywhere between


class HeldPalm:
    """Times a palm that stays in one place. A frame or two in which it is misjudged do not end it."""

    def __init__(self) -> None:
        self.began = self.last_seen = self._time = -math.inf
        self._glance = (-math.inf, 0.0)  # when a glance found it, and the gap before; only if it was a palm ever since

    def update(self, hand: Hand | None, time: float) -> float:
        """The seconds for which it has been held; 0 if there is none."""
        gap, self._time = time - self._time, time
        if not hand or hand.unseen or not is_open_palm(hand.last) or _is_cut_off(hand.last) or _shows_its_back(hand):
            self._glance = (-math.inf, 0)
        else:
            self._glance = (time, gap) if MISSED < gap < IDLE else self._glance
            began = time
            for then, sighting in reversed(hand.path):
                if began - then > MISSED or not _is_near(sighting, hand.last, _MOST_SWAY):
                    break
                began = then if is_open_palm(sighting) else began
                if time - began >= HOLD_SECONDS and self.began <= began <= self.last_seen:
                    began = self.began  # over a longer time it may drift
                    break
            glanced, gap = self._glance
            self.began, self.last_seen = began - _UNSEEN * gap * (began == glanced), time
        return self.last_seen - self.began if time - self.last_seen <= MISSED else 0


def was_opened_from_a_fist(hand: Hand) -> bool:
    """In the place where it is now. A hand that opens on its way up was not."""
    return any(_is_near(then, hand.last, 2 * _MOST_SWAY) and then.is_fist for _, then in hand.path)


def is_open_palm(hand: Sighting) -> bool:
    return hand.is_sure and hand.is_presented and min(hand.reaches) > _STRAIGHT and hand.palm_height > _LEAST_HEIGHT


def _is_cut_off(hand: Sighting) -> bool:
    """Fingers that reach up into the picture pass for a palm, whichever way the hand is turned."""
    return hand.centre[1] + hand.palm_length / 4 > 1


def _shows_its_back(hand: Hand) -> bool:
    """Its thumb is on the wrong side for the hand that the landmark network takes it for. A track does not say."""
    rightness = fmean(mark.sighting.rightness for mark in hand.since(hand.now - LOST))
    return (rightness if hand.last.has_thumb_to_the_right else 1 - rightness) < _BACK


def _is_near(first: Sighting, second: Sighting, palms: float) -> bool:
    return math.dist(first.centre, second.centre) < palms * second.palm_length
