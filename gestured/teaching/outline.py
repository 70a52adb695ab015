"""A few numbers that say what a performance is like, to compare it with others whatever its pace."""

from dataclasses import dataclass

import numpy as np

from gestured.hand import INDEX, KNUCKLES, LITTLE, MIDDLE, THUMB, palm_axes, palm_length, reach_of_fingers
from gestured.teaching.example import TIPS

_UNEVEN_FINGERS = 0.48  # palm lengths of reach
_CIRCLING = 0.25
_CLOSED = 1.0
_THUMB_OUT = 0.4


@dataclass(frozen=True)
class Outline:
    shape: np.ndarray  # the hand's mean shape and bearing
    direction: np.ndarray  # what reverses when the movement is played backwards; 0 for a pose
    sweep: np.ndarray  # what does not
    passes: float = 0  # the way travelled against its extent: 1 for a stroke, 2 with its way back

    @classmethod
    def of(cls, points: np.ndarray, is_pose: bool) -> "Outline":
        """`points` is [T, 21, 3]."""
        size = palm_length(points)
        shape = np.median(shape_of(points), axis=0)
        if is_pose:
            return cls(shape, np.zeros(6), np.zeros(3))
        tips = points[:, TIPS, :2] / np.median(size)
        spread = np.sqrt(tips.var(axis=0).sum(axis=-1))
        path = np.tensordot(tips - tips.mean(axis=0), spread**2 / (spread**2).sum(), (1, 0))  # of the busiest tips
        opening, nearing = reach_of_fingers(points).mean(axis=1), 3 * np.log(size)
        bearing = points[:, KNUCKLES[0], :2] - points[:, KNUCKLES[-1], :2]
        width = np.median(np.linalg.norm(bearing, axis=1) / size)  # the turn of a hand seen edge on is noise
        turning = np.unwrap(np.arctan2(bearing[:, 1], bearing[:, 0])) * min(width, 0.6)
        changes = np.column_stack([path, 1.5 * opening, nearing, turning])
        extent = float(np.linalg.norm(np.ptp(changes, axis=0))) + 1e-6
        x, y = path.T
        circling = np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) / extent**2
        travel = _travel(changes, extent / 5)  # where a wave happens to stop says little
        direction = np.append((changes[-1] - changes[0]) / max(extent, 0.7 * travel), np.clip(circling, -0.8, 0.8))
        return cls(shape, direction, np.ptp(changes[:, :3], axis=0) / extent, travel / extent)

    @property
    def is_a_circle(self) -> bool:
        return bool(abs(self.direction[-1]) > _CIRCLING)

    @property
    def is_mostly_sideways(self) -> bool:
        return bool(self.sweep[0] > 0.8 * self.sweep.max())

    def distance(self, other: "Outline") -> float:
        parts = self.shape - other.shape, self.direction - other.direction, self.sweep - other.sweep
        return float(np.linalg.norm(np.concatenate(parts)))


def shape_of(points: np.ndarray) -> np.ndarray:
    """[T, 21, 3] to [T, 9], alike for both hands: the fingers' reach, the thumb's place, and where the hand points."""
    size = palm_length(points)[:, None]
    thumb = np.linalg.norm(points[:, [INDEX[-1], LITTLE[0]]] - points[:, THUMB[-1], None], axis=-1) / size
    pointing = palm_axes(points)[:, 1] / size
    reach, bearing = reach_of_fingers(points), np.column_stack([np.abs(pointing[:, 0]), pointing[:, 1]])
    in_a_fist = np.interp(reach.max(axis=1), (_CLOSED, 1.4), (1, 0))  # there the thumb is all that tells
    return np.column_stack([0.7 * reach, 0.5 * thumb, 1.5 * _thumb_out(points) * in_a_fist, 0.5 * bearing])


def is_ordinary_shape(points: np.ndarray) -> bool:
    """Open, loose or closed with all fingers alike, as any hand is that is raised or rests."""
    reach = np.median(reach_of_fingers(points), axis=0)
    usual = np.array([1, 1.04, 0.98, 0.9])  # the little finger is short
    thumb_out = np.median(_thumb_out(points))
    return bool(np.ptp(reach / usual) < _UNEVEN_FINGERS and not (reach.mean() < _CLOSED and thumb_out > _THUMB_OUT))


def _travel(path: np.ndarray, stride: float) -> float:
    """The length of a path [T, axes], without the jitter that is smaller than a stride."""
    stops = [path[0]]
    for place in path:
        if np.linalg.norm(place - stops[-1]) > stride:
            stops.append(place)
    return float(np.linalg.norm(np.diff([*stops, path[-1]], axis=0), axis=1).sum())


def _thumb_out(points: np.ndarray) -> np.ndarray:
    """[T]: palm lengths from the thumb's tip to the nearest finger."""
    fingers = points[:, [*INDEX, *MIDDLE]] - points[:, THUMB[-1], None]
    return np.linalg.norm(fingers, axis=-1).min(axis=1) / palm_length(points)
