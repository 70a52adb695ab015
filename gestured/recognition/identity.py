"""Tells a hand that was lost and found again from another hand."""

from statistics import mean, median

import numpy as np

from gestured.hand import palm_centre
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.history import Moment

_NEAR, _LEEWAY, _TOP_SPEED = 2, 1, 18  # palm lengths, and those in a second
_OTHER_SIDE = 0.5  # of rightness, which a blurred hand gets wrong too often for it to count alone
_SIGHTINGS = 5


def is_another(hand: Sighting, time: float, earlier: list[Moment]) -> bool:
    """Is it away from the hand of the earlier moments, and either too far for any swipe or of the other side?"""
    known = [moment.hand for moment in earlier[-_SIGHTINGS:] if moment.hand]
    if not known:
        return False
    palm = max(hand.palm_length, median(each.palm_length for each in known))
    leap = float(np.linalg.norm(palm_centre(hand.points) - palm_centre(known[-1].points))) / palm
    is_too_far = leap > _LEEWAY + _TOP_SPEED * (time - earlier[-1].time)
    return leap > _NEAR and (is_too_far or abs(hand.rightness - mean(each.rightness for each in known)) >= _OTHER_SIDE)
