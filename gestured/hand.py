"""The 21 points of a hand, in MediaPipe's order, and a recording of them."""

from dataclasses import dataclass

import numpy as np

POINT_COUNT = 21
WRIST = 0
THUMB, INDEX, MIDDLE, RING, LITTLE = (list(range(base, base + 4)) for base in (1, 5, 9, 13, 17))  # base to tip
FINGERS = [INDEX, MIDDLE, RING, LITTLE]
KNUCKLES = [finger[0] for finger in FINGERS]
FINGERTIPS = [finger[-1] for finger in FINGERS]
PALM = [WRIST, *KNUCKLES]
BONES = [*([WRIST, *digit] for digit in (THUMB, *FINGERS)), KNUCKLES]  # the lines of a drawn skeleton

# Where the points of PALM lie on a flat hand, in palm lengths: toward the thumb, and toward the fingers.
FLAT_PALM = np.array([[0.0, 0.0], [0.25, 0.99], [0.0, 1.0], [-0.22, 0.93], [-0.42, 0.81]])

# Weights over all 21 points, since these measures are taken many times a frame and a product is quicker than indexing.
_OF_THE_PALM = np.eye(POINT_COUNT)[PALM]
_PALM_SHARES = _OF_THE_PALM.mean(axis=0)
_UNPROJECT = np.linalg.pinv(FLAT_PALM - FLAT_PALM.mean(axis=0)) @ _OF_THE_PALM
_TURNING_AND_MIRRORING = _UNPROJECT.T @ np.array([[1, 1], [-1j, 1j]]) / 2


@dataclass(frozen=True)
class Track:
    """One hand over time, as an unmirrored camera sees it."""

    time: np.ndarray  # [T] seconds
    points: np.ndarray  # [T, 21, 3]: in picture heights on every axis, with z from the wrist; NaN with no hand
    aspect: float  # the picture's width ÷ height


def from_mediapipe_units(points: np.ndarray, aspect: float) -> np.ndarray:
    """Files and `feed_points` give x and z in picture widths. In heights on every axis, lengths and angles hold."""
    return points * np.array([aspect, 1, aspect], float)


def to_mediapipe_units(points: np.ndarray, aspect: float) -> np.ndarray:
    return (points / np.array([aspect, 1, aspect], float)).astype(np.float32)


def palm_centre(points: np.ndarray) -> np.ndarray:
    """[..., 21, 2 or 3] to [..., 2]."""
    return _PALM_SHARES @ points[..., :2]


def palm_origin(points: np.ndarray) -> np.ndarray:
    """[..., 21, 3] to [..., 1, 3]: the palm's centre at no depth, to take from the points or add to them."""
    centre = palm_centre(points)
    return np.concatenate([centre, np.zeros_like(centre[..., :1])], axis=-1)[..., None, :]


def palm_axes(points: np.ndarray) -> np.ndarray:
    """[..., 21, 2 or 3] to [..., 2, 2]: how one palm length toward the thumb, and toward the fingers, appears."""
    return _UNPROJECT @ points[..., :2]


def palm_length(points: np.ndarray) -> np.ndarray:
    """[..., 21, 2 or 3] to [...]: the palm's length as if it faced the camera, in the points' units.

    However a flat palm is tilted, one direction in it keeps its length: the larger singular value of its axes.
    That is the scale of the axes' turning part plus that of their mirroring part.
    """
    return np.abs((points[..., 0] + 1j * points[..., 1]) @ _TURNING_AND_MIRRORING).sum(axis=-1)


def reach_of_fingers(points: np.ndarray) -> np.ndarray:
    """[..., 21, 3] to [..., 4]: from the wrist to each fingertip, in palm lengths. A straight finger has about 1.8."""
    from_the_wrist = points[..., FINGERTIPS, :] - points[..., WRIST, None, :]
    return np.linalg.norm(from_the_wrist, axis=-1) / palm_length(points)[..., None]
