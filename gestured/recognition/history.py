"""The last seconds: what each frame showed, and the pictures of the newest few."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from gestured.hand import POINT_COUNT
from gestured.recognition.features import LARGE_BLOB, LARGE_BLOB_SECONDS, SPAN, Observations
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.motion import BLOB_AREA, BLOB_SIZE, blob_of_change, change_between

_PICTURE_SECONDS = 0.6  # how far back stage 2 can catch up
_PICTURE_SIDE = 640
_SAME_PICTURE = 9  # grey levels; a still room need not be copied again
_NO_BLOB = np.zeros(BLOB_SIZE, np.float32)
_NO_HAND = np.full((POINT_COUNT, 3), np.nan, np.float32)


@dataclass(eq=False)
class Moment:
    time: float
    hand: Sighting | None = None
    picture: np.ndarray | None = None
    thumbnails: tuple[np.ndarray, np.ndarray] | None = None  # of the frame before, and of this one

    @cached_property
    def change(self) -> np.ndarray:
        """Worked out only when stage 2 asks."""
        assert self.thumbnails
        return change_between(*self.thumbnails)

    @cached_property
    def blob(self) -> np.ndarray:
        return blob_of_change(self.change)


class History:
    def __init__(self, aspect: float) -> None:
        self.aspect = aspect
        self.moments: deque[Moment] = deque()
        self._with_pictures: deque[Moment] = deque()
        self._kept: tuple[np.ndarray, np.ndarray] | None = None  # the newest copied picture, after its thumbnail

    @property
    def thumbnail(self) -> np.ndarray:
        """Of the newest frame."""
        thumbnails = self.moments[-1].thumbnails
        assert thumbnails
        return thumbnails[1]

    def add(self, moment: Moment) -> None:
        self.moments.append(moment)
        while self.moments[0].time < moment.time - SPAN:
            self.moments.popleft()

    def add_thumbnail(self, time: float, thumbnail: np.ndarray) -> None:
        last = self.moments[-1].thumbnails if self.moments else None
        self.add(Moment(time, thumbnails=(last[1] if last else thumbnail, thumbnail)))

    def keep_picture(self, frame: np.ndarray, may_be_new: bool = True) -> None:
        """Gives the newest moment its picture. Unless it is new, the last copy stands in for it."""
        now, small = self.moments[-1], self.thumbnail
        if self._kept is None or (may_be_new and cv2.norm(small, self._kept[0], cv2.NORM_INF) > _SAME_PICTURE):
            self._kept = small, _bounded_copy(frame)
        now.picture = self._kept[1]
        self._with_pictures.append(now)
        while self._with_pictures[0].time < now.time - _PICTURE_SECONDS:
            self._with_pictures.popleft().picture = None

    def with_hand(self, within: float) -> list[Moment]:
        since = self.moments[-1].time - within
        return [moment for moment in self.moments if moment.time >= since and moment.hand]

    def sightings(self, within: float = SPAN) -> list[Sighting]:
        return [moment.hand for moment in self.with_hand(within) if moment.hand]

    def shows_anything(self) -> bool:
        """Is there a hand or a large blob? Far cheaper to tell than to make a window."""
        since = self.moments[-1].time - LARGE_BLOB_SECONDS
        return any(moment.hand for moment in self.moments) or any(
            moment.blob[BLOB_AREA] >= LARGE_BLOB
            for moment in self.moments
            if moment.thumbnails and moment.time >= since
        )

    def last_hand(self, within: float) -> Sighting | None:
        since = self.moments[-1].time - within
        return next((moment.hand for moment in reversed(self.moments) if moment.hand and moment.time >= since), None)

    def observations(self) -> Observations:
        return observations_of(self.moments, self.aspect)


def observations_of(moments: Sequence[Moment], aspect: float) -> Observations:
    time = np.array([moment.time for moment in moments])
    points = np.array([moment.hand.points if moment.hand else _NO_HAND for moment in moments])
    blobs = None
    if moments[-1].thumbnails:  # they only stand in for a hand that is lost
        blobs = np.array([_NO_BLOB if moment.hand else moment.blob for moment in moments])
    return Observations(time, points, blobs, aspect)


def _bounded_copy(frame: np.ndarray) -> np.ndarray:
    """Never a view: the caller may reuse its buffer."""
    scale = _PICTURE_SIDE / max(frame.shape)
    if scale >= 1:
        return frame.copy()
    size = [max(1, round(side * scale)) for side in frame.shape[1::-1]]
    return cv2.resize(frame, size, interpolation=cv2.INTER_NEAREST)
