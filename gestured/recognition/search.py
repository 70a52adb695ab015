"""Where and when to run the palm detector, the dearest step of the cascade."""

import math

import numpy as np

from gestured.recognition.hand_networks import Crop, PalmDetector
from gestured.recognition.history import History
from gestured.recognition.motion import BLOB_AREA, BLOB_CENTRE, BLOB_SPREAD, THUMBNAIL_SIDE, blob_of_change

_LEAST_SCORE = 0.3  # below the usual 0.5, since the landmark network has the last word
_RETRY_INTERVAL = 0.12  # seconds after a search that found nothing; catching up makes good the frames between
_MOTION_FRAMES = 3

# The detector sees 192 pixels. A near hand needs the whole picture; a far one is lost in it.
_WIDE, _CLOSE = 1.34, 0.36  # the least side of a searched region, in picture heights
_REGION_SPREADS = 4.5
_LEAST_OTHER_CHANGE = 1 / THUMBNAIL_SIDE**2
_OWN_ARM_CROPS = 0.55  # half the width of a hand's own movement, in sides of its crop


class Search:
    def __init__(self, history: History, palms: PalmDetector) -> None:
        self._history = history
        self._palms = palms
        self._least_side = _WIDE
        self._last_search = -math.inf

    def for_any_hand(self, frame: np.ndarray, just_lost: bool) -> list[Crop]:
        time = self._history.moments[-1].time
        if not just_lost and time - self._last_search < _RETRY_INTERVAL:
            return []
        self._last_search = time
        return self._around(frame, blob_of_change(_recent_change(self._history)))

    def for_other_hand(self, frame: np.ndarray, followed: Crop) -> list[Crop]:
        change = _recent_change(self._history)
        change[_cells(followed, self._history.aspect, _OWN_ARM_CROPS)] = 0
        blob = blob_of_change(change)
        if blob[BLOB_AREA] < _LEAST_OTHER_CHANGE:
            return []
        crops = [crop for crop in self._around(frame, blob) if _change_around(crop, self._history)]
        return [crop for crop in crops if np.linalg.norm(crop.centre - followed.centre) > followed.side / 2]

    def _around(self, frame: np.ndarray, blob: np.ndarray) -> list[Crop]:
        """The palms near a blob, the most moving first."""
        picture = np.array([self._history.aspect, 1])
        side = max(self._least_side, _REGION_SPREADS * float((blob[BLOB_SPREAD] * picture).max()))
        side = min(side, picture.max()) if blob[BLOB_AREA] else picture.max()
        margin = np.minimum(side, picture) / 2
        region = Crop((blob[BLOB_CENTRE] * picture).clip(margin, picture - margin), side)
        crops = self._palms.find(frame, region, _LEAST_SCORE)
        crops.sort(key=lambda crop: -_change_around(crop, self._history))
        if not crops or not _change_around(crops[0], self._history):
            self._least_side = _CLOSE if self._least_side == _WIDE else _WIDE
        return crops


def is_bystander(crop: Crop, history: History) -> bool:
    """Does nothing move in a hand's crop, although something does elsewhere?"""
    return not _change_around(crop, history) and _recent_change(history).mean() >= _LEAST_OTHER_CHANGE


def _change_around(crop: Crop, history: History) -> float:
    """How much of a hand's crop has just changed, from 0 to 1."""
    cells = _recent_change(history)[_cells(crop, history.aspect, 0.35)]
    return float(cells.mean()) if cells.size else 0


def _recent_change(history: History) -> np.ndarray:
    return np.max([moment.change for moment in list(history.moments)[-_MOTION_FRAMES:]], axis=0)


def _cells(crop: Crop, aspect: float, reach: float) -> tuple[slice, slice]:
    """The rows and columns of a thumbnail within `reach` sides of a crop's centre."""
    corners = (crop.centre + np.array([[-reach], [reach]]) * crop.side) / (aspect, 1) * THUMBNAIL_SIDE
    (left, top), (right, bottom) = np.maximum(corners, 0).astype(int)
    return slice(top, bottom + 1), slice(left, right + 1)
