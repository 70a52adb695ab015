"""Where and when to run the palm detector."""

import math
from functools import cached_property

import cv2
import numpy as np

from gestured.frames import Frame
from gestured.recognition.followed_hand import IDLE
from gestured.recognition.hand_networks import Crop, PalmDetector
from gestured.recognition.motion import BLOB_AREA, BLOB_CENTRE, THUMBNAIL_SIDE, blob_of_change
from gestured.recognition.scene import Scene

_LEAST_SCORE = 0.2  # below the usual 0.5, since the landmark network has the last word
_RETRY = 0.19  # seconds after a search that found nothing; catching up makes good the frames between

# The detector sees 128 pixels, and does best on a region of two or three crops' sides. The size of what moves hints at
# the hand's, so the region's side takes turns among these multiples of the root of the movement's area.
_SIDES = (4.5, 2.4, 8)
_LEAST_SIDE = 0.2  # picture heights
_CROPS_IN_A_REGION = 2

_HALF_LIFE = 0.13  # seconds; a hand is sharpest, and easiest to find, just after it has stopped
_ANYWHERE = 0.1  # the weight of change where MotionNet saw no hand
_FAINT = 0.002
_BYSTANDER = 0.12  # as a part of the strongest movement
_OWN_ARM_CROPS = 0.55  # half the width of a hand's own movement, in sides of its crop


class Trail:
    """Where a hand has lately moved: the change between thumbnails, weighted by its age and by MotionNet's map."""

    def __init__(self, scene: Scene, places: np.ndarray) -> None:
        self.time, self.aspect = scene.time, scene.aspect
        self._moments, self._places = scene.moments, places

    @cached_property
    def heat(self) -> np.ndarray:
        """[56, 56]."""
        ages = ((moment, self.time - moment.time) for moment in self._moments)
        change = np.max([past.change * 0.5 ** (age / _HALF_LIFE) for past, age in ages if age <= IDLE], axis=0)
        return cv2.blur(change, (3, 3)) * (cv2.resize(self._places, change.shape) + _ANYWHERE)

    def share(self, crop: Crop) -> float:
        """The strongest movement in a hand's crop, as a part of the strongest anywhere; 1 if nothing moves."""
        most = float(self.heat.max())
        return float(self.heat[self._cells(crop, 0.3)].max(initial=0)) / most if most > _FAINT else 1

    def is_bystander(self, crop: Crop) -> bool:
        return self.share(crop) < _BYSTANDER

    def blob(self, leaving_out: Crop | None = None) -> np.ndarray:
        heat = self.heat * (self.heat > _FAINT)
        if leaving_out:
            heat[self._cells(leaving_out, _OWN_ARM_CROPS)] = 0
        return blob_of_change((heat / max(heat.max(), _FAINT)) ** 2)

    def _cells(self, crop: Crop, reach: float) -> tuple[slice, slice]:
        """The rows and columns within `reach` sides of a crop's centre."""
        corners = (crop.centre + np.array([[-reach], [reach]]) * crop.side) / (self.aspect, 1) * THUMBNAIL_SIDE
        (left, top), (right, bottom) = np.maximum(corners, 0).astype(int)
        return slice(top, bottom + 1), slice(left, right + 1)


class Search:
    def __init__(self, palms: PalmDetector) -> None:
        self._palms = palms
        self._usual_side = math.inf
        self._failures = 0
        self._last_search = -math.inf

    def found(self, crop: Crop) -> None:
        """The next hand will likely be as far away as this one."""
        self._usual_side, self._failures = _CROPS_IN_A_REGION * crop.side, 0

    def for_any_hand(self, frame: Frame, trail: Trail, just_lost: bool) -> list[Crop]:
        if not just_lost and trail.time - self._last_search < _RETRY:
            return []
        return self._around(frame, trail, trail.blob(), usual=just_lost)

    def near(self, frame: Frame, rough: Crop) -> list[Crop]:
        return self._palms.find(frame, Crop(rough.centre, _CROPS_IN_A_REGION * rough.side), _LEAST_SCORE)

    def for_other_hand(self, frame: Frame, trail: Trail, followed: Crop) -> list[Crop]:
        blob = trail.blob(leaving_out=followed)
        crops = self._around(frame, trail, blob, usual=False) if blob[BLOB_AREA] else []
        return [crop for crop in crops if np.linalg.norm(crop.centre - followed.centre) > followed.side / 2]

    def _around(self, frame: Frame, trail: Trail, blob: np.ndarray, usual: bool) -> list[Crop]:
        """The palms near a blob that have a part in the movement, the most moving first."""
        if trail.time - self._last_search > IDLE:
            self._failures = 0
        turn, self._last_search = self._failures, trail.time
        self._failures += 1
        side = self._usual_side if usual else _SIDES[turn % len(_SIDES)] * math.sqrt(blob[BLOB_AREA] * trail.aspect)
        region = region_at(blob[BLOB_CENTRE], side if blob[BLOB_AREA] else math.inf, trail.aspect)
        crops = [crop for crop in self._palms.find(frame, region, _LEAST_SCORE) if not trail.is_bystander(crop)]
        return sorted(crops, key=trail.share, reverse=True)


def region_at(centre: np.ndarray, side: float, aspect: float) -> Crop:
    """Within the picture. `centre` is in 0..1 of its width and height."""
    picture = np.array([aspect, 1])
    side = min(max(side, _LEAST_SIDE), picture.max())
    margin = np.minimum(side, picture) / 2
    return Crop((centre * picture).clip(margin, picture - margin), side)
