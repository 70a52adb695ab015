"""Carries a slow hand's points along with the picture, for a twentieth of the landmark network's cost."""

import math
from dataclasses import replace

import cv2
import numpy as np

from gestured.frames import Frame
from gestured.hand import INDEX, THUMB
from gestured.recognition.followed_hand import IDLE
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.scheduler import Attention

_SIDE, _PATCH = 64, (13, 13)  # pixels: of the hand's picture, and of what is matched around each point
_CONVERGED = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.05
# On real video, 9 in 10 hands within these limits lay under 0.06 palm lengths from where the network saw them.
_MOST_MISMATCH = 0.3  # of any one patch, as a part of the contrast; a finger that bends is not matched
# In front of a face, a thumb and a finger can close within those limits: 3 in 100 simulated pinches did.
_PINCHING, _MOST_PINCHING_MISMATCH = [THUMB[-1], *INDEX[-2:]], 0.2
_MOST_MISMATCH_AT_REST = 0.38  # outside a stroke, an error matters less
FARTHEST, _MOST_BENDING = 0.4, 0.1  # palm lengths that a point may move, and stray from the whole hand's movement
_PINCHED, _PINCH_LIFETIME = 0.4, 0.1  # palm lengths, seconds; a wrong "still pinched" would delay a click


class Flow:
    """Every frame is matched with the one in which the network saw the hand, so errors do not add up."""

    def __init__(self, hand: Sighting, frame: Frame, time: float) -> None:
        self.newest = self._seen = hand
        self._crop = replace(hand.crop, side=0.95 * hand.crop.side)
        self._picture = self._crop.cut_grey(frame, _SIDE)
        self._places = self._crop.in_pixels(hand.points, _SIDE)
        self._contrast = cv2.meanStdDev(self._picture)[1].item() + 2
        self._palm = hand.palm_length / self._crop.side * _SIDE
        self._seen_at = time
        self._is_pinched = math.dist(*hand.points[[THUMB[-1], INDEX[-1]], :2]) < _PINCHED * hand.palm_length

    def follow(
        self, frame: Frame, time: float, is_moving: bool = False, attention: Attention = Attention.STROKES
    ) -> Sighting | None:
        """None if the network has to look again."""
        # A fist is seldom a pinch, except for a hand that points with its other fingers folded.
        minds_pinch = attention >= (Attention.POINTER if self._seen.is_fist else Attention.PINCH)
        if time - self._seen_at > (_PINCH_LIFETIME if minds_pinch and self._is_pinched else IDLE):
            return None
        matches, found, mismatch = cv2.calcOpticalFlowPyrLK(
            self._picture, self._crop.cut_grey(frame, _SIDE), self._places, None, None, None, _PATCH, 1, _CONVERGED
        )
        if (
            not found.all()
            or mismatch.max() > (_MOST_MISMATCH if is_moving else _MOST_MISMATCH_AT_REST) * self._contrast
        ):
            return None
        if minds_pinch and mismatch[_PINCHING].max() > _MOST_PINCHING_MISMATCH * self._contrast:
            return None
        places = _fitted(self._places, matches)
        moved, bent = (cv2.norm(places, other, cv2.NORM_INF) / self._palm for other in (self._places, matches))
        if moved > FARTHEST or bent > _MOST_BENDING:
            return None
        points = self._seen.points.copy()
        points[:, :2] = self._crop.to_picture((places + 0.5) / _SIDE)
        self.newest = replace(self._seen, points=points, is_carried=True)
        return self.newest


def _fitted(shape: np.ndarray, target: np.ndarray) -> np.ndarray:
    """[N, 2] float32 each: the shape shifted, turned and scaled to lie nearest to the target."""
    before, after = shape.view(np.complex64), target.view(np.complex64)
    before = before - before.sum() / len(before)
    return (before * (np.vdot(before, after) / np.vdot(before, before)) + after.sum() / len(after)).view(np.float32)
