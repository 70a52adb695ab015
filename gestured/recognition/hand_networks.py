"""The two pretrained networks: where the palms are, and the 21 points inside a crop.

Lengths are in picture heights, so a crop means the same in every copy of a frame, whatever its resolution.
"""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cache, cached_property

import cv2
import numpy as np

from gestured.frames import Frame
from gestured.hand import FINGERS, INDEX, MIDDLE, RING, THUMB, WRIST, palm_axes, palm_centre, palm_length
from gestured.recognition.runtime import Network
from gestured.resources import data_folder

# The networks were trained on crops of these proportions; the numbers are those of MediaPipe's own graphs.
_PALM_TO_CROP, _PALM_SHIFT = 2.6, 0.5
_POINTS_TO_CROP, _POINTS_SHIFT = 2.15, 0.1  # 2.0 there; the margin keeps a quick or opening hand inside
_POINTS_UNIT, _DEPTH_UNIT = 224, 0.4  # the points come in the pixels of a crop of that side
_ANCHOR_LAYERS = ((8, 2), (16, 6))  # stride in pixels, anchors a cell
_DETAIL = 128  # pixels along a crop that are worth decoding: neither network reads more
_WELL_LIT = 170  # the level that a tenth of the pixels reach
_NOISY_GAIN, _MOST_GAIN = 1.7, 6
_UPRIGHT = 0.6  # the part of the palm's length that points up
_SURE = 0.85  # presence; an ear or a beard can pass for a hand at the usual threshold
_CURLED = 1.0  # a finger's reach
_MOST_TILT = math.radians(42)  # of a hand that is presented
_LEAST_FACING = 0.45  # its palm's area in the picture, as a part of the area when it faces the camera squarely
_STEADY_POINTS = [WRIST, *THUMB[:3], *(point for finger in FINGERS for point in finger[:2])]


@dataclass(frozen=True)
class Crop:
    """A rotated square of the picture."""

    centre: np.ndarray  # [2]
    side: float
    angle: float = 0.0  # radians; at 0 the crop's top is the picture's

    @cached_property
    def axes(self) -> np.ndarray:
        """[2, 2]: the crop's right and down, as unit rows in the picture."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, sin], [-sin, cos]])

    def moved(self, offset: np.ndarray) -> "Crop":
        return replace(self, centre=self.centre + offset)

    def to_picture(self, points: np.ndarray) -> np.ndarray:
        """[..., 2] in 0..1 of the crop to the picture."""
        return self.centre + (points - 0.5) @ self.axes * self.side

    def from_picture(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) @ self.axes.T / self.side + 0.5

    def cut(self, frame: Frame, size: int, border: int) -> np.ndarray:
        picture = frame.picture(_DETAIL / max(self.side, 1e-3))
        height, middle = len(picture), (size - 1) / 2
        step = cmath.rect(self.side * height / size, self.angle)  # one pixel to the right; plain numbers are quickest
        origin = complex(*self.centre.tolist()) * height - (0.5 + middle * step) * (1 + 1j)
        matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, matrix, (size, size), None, flags, border)

    def cut_grey(self, frame: Frame, size: int) -> np.ndarray:
        return cv2.cvtColor(self.cut(frame, size, cv2.BORDER_REPLICATE), cv2.COLOR_BGR2GRAY)

    def in_pixels(self, points: np.ndarray, size: int) -> np.ndarray:
        """Where points [N, 3] of the picture lie in a cut of that size: [N, 2], as optical flow takes them."""
        return (self.from_picture(points[:, :2]) * size - 0.5).astype(np.float32)


@dataclass(frozen=True)
class Sighting:
    """What the landmark network saw in one crop."""

    points: np.ndarray  # [21, 3]
    presence: float  # 0..1: is it a hand at all
    rightness: float  # 0..1: is it the performer's right hand, on an unmirrored camera
    is_carried: bool = False  # along with the picture, from an earlier frame

    @cached_property
    def palm_length(self) -> float:
        return float(palm_length(self.points))

    @cached_property
    def centre(self) -> np.ndarray:
        """[2], of the palm."""
        return palm_centre(self.points)

    @cached_property
    def reaches(self) -> list[float]:
        """Each fingertip's distance from the wrist, as a multiple of its knuckle's."""
        from_wrist = [math.hypot(*point) + 1e-6 for point in (self.points[:, :2] - self.points[WRIST, :2]).tolist()]
        return [from_wrist[finger[-1]] / from_wrist[finger[0]] for finger in FINGERS]

    @cached_property
    def _axes(self) -> list[list[float]]:
        return (palm_axes(self.points) / max(self.palm_length, 1e-6)).tolist()

    @property
    def is_fist(self) -> bool:
        return max(self.reaches) < _CURLED

    @property
    def is_sure(self) -> bool:
        return self.presence > _SURE

    @property
    def palm_height(self) -> float:
        """In the picture, in palm lengths; below 0 if the fingers point down."""
        return -self._axes[1][1]

    @property
    def is_upright(self) -> bool:
        return self.palm_height > _UPRIGHT

    @property
    def has_thumb_to_the_right(self) -> bool:
        """In the picture, as a right hand has when it shows its palm."""
        return self._axes[0][0] > 0

    @property
    def is_presented(self) -> bool:
        """Is it upright and flat to the camera, whatever its fingers do?"""
        (across_x, across_y), (up_x, up_y) = self._axes
        tilt = max(math.atan2(abs(up_x), -up_y), math.atan2(abs(across_y), abs(across_x)))
        return tilt < _MOST_TILT and abs(across_x * up_y - across_y * up_x) > _LEAST_FACING

    @cached_property
    def crop(self) -> Crop:
        """The crop in which to look for this hand again."""
        flat = self.points[:, :2]
        knuckles = (flat[INDEX[0]] + flat[RING[0]]) / 4 + flat[MIDDLE[0]] / 2
        upright = Crop(np.zeros(2), 1, _upright_angle(knuckles - flat[WRIST]))
        turned = flat[_STEADY_POINTS] @ upright.axes.T
        low, high = turned.min(axis=0), turned.max(axis=0)
        centre = (low + high) / 2 - (0, _POINTS_SHIFT * (high - low)[1])
        return Crop(centre @ upright.axes, _POINTS_TO_CROP * float((high - low).max()), upright.angle)


class PalmDetector:
    def __init__(self) -> None:
        self._network = Network(data_folder("models") / "hand" / "palm.onnx")
        self._size = self._network.input_shape[0]
        self._anchors = np.concatenate([_anchors(self._size // stride, count) for stride, count in _ANCHOR_LAYERS])

    def find(self, frame: Frame, region: Crop, least_score: float) -> list[Crop]:
        """A crop around each hand in an upright region, the surest first."""
        boxes, logits = self._network(brightened(region.cut(frame, self._size, cv2.BORDER_CONSTANT)))
        likely = logits[:, 0] > math.log(least_score / (1 - least_score))
        scores = 1 / (1 + np.exp(-logits[likely, 0]))
        # Each box is [centre, size, wrist, index knuckle, middle knuckle, ...] as (x, y) from its anchor.
        boxes = boxes[likely].reshape(-1, 9, 2) / self._size
        sizes = boxes[:, 1].max(axis=1) * region.side
        places = region.to_picture(boxes[:, [0, 2, 4]] + self._anchors[likely, None])
        crops = []
        while scores.any():
            best = scores.argmax()
            same_palm = np.linalg.norm(places[:, 0] - places[best, 0], axis=1) <= abs(sizes[best]) / 2
            weights = scores * same_palm
            centre, wrist, knuckle = np.average(places, axis=0, weights=weights)
            size = float(np.average(sizes, weights=weights))
            crop = Crop(centre, _PALM_TO_CROP * size, _upright_angle(knuckle - wrist))
            crops.append(crop.moved(-_PALM_SHIFT * size * crop.axes[1]))
            scores[same_palm] = 0
        return crops


class Landmarker:
    def __init__(self) -> None:
        self._network = Network(data_folder("models") / "hand" / "landmarks.onnx")
        self._size = self._network.input_shape[0]

    def look(self, frame: Frame, crop: Crop) -> Sighting:
        picture = brightened(crop.cut(frame, self._size, cv2.BORDER_REPLICATE), smooths=False)
        raw, presence, handedness = self._network(cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA))
        points = raw.reshape(-1, 3) / _POINTS_UNIT
        points[:, :2] = crop.to_picture(points[:, :2])
        points[:, 2] = (points[:, 2] - points[WRIST, 2]) * crop.side / _DEPTH_UNIT
        return Sighting(points, float(presence[0]), float(handedness[0]))


@cache
def hand_networks() -> tuple[PalmDetector, Landmarker]:
    """They keep no state, so all the trackers of a process share one pair."""
    return PalmDetector(), Landmarker()


def brightened(picture: np.ndarray, smooths: bool = True) -> np.ndarray:
    """The networks know well-lit hands, so a dark picture is raised toward that.

    The noise that is raised with it has to be smoothed for the palm detector. Our own stem has learnt to see past it.
    """
    step = len(picture) // 14
    blue, green, red = picture[::step, ::step].T
    sample = np.sort(np.maximum(np.maximum(blue, green), red), axis=None)
    gain = min(_WELL_LIT / (int(sample[len(sample) * 9 // 10]) + 1), _MOST_GAIN)
    if gain <= 1:
        return picture
    return cv2.convertScaleAbs(cv2.blur(picture, (3, 3)) if smooths and gain > _NOISY_GAIN else picture, alpha=gain)


def _upright_angle(toward_fingers: np.ndarray) -> float:
    return math.atan2(toward_fingers[0], -toward_fingers[1])


def _anchors(cells: int, count: int) -> np.ndarray:
    centres = (np.arange(cells) + 0.5) / cells
    return np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2).repeat(count, axis=0)
