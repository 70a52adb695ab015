"""Hand points and motion blobs to the even steps that ContextNet reads, for training and recognition alike."""

import numpy as np

from gestured.hand import WRIST
from gestured.recognition.features import LAYOUT, Observations, frame_features, palm_from_size
from gestured.recognition.motion import BLOB_AREA, BLOB_CENTRE, BLOB_SPREAD

STEP = 1 / 15  # seconds
STEPS = 63  # that one answer depends on

_OF_THE_HAND = (
    *("seen", "shape", "depth", "extension", "facing", "place_in_picture", "size_in_picture"),
    *("step", "step_growth", "step_turn"),
)
_OF_THE_PICTURE = ("has_video", "blob_area", "blob_place", "blob_spread")
MIRROR_SIGNS = np.concatenate([LAYOUT[name] for name in _OF_THE_HAND + _OF_THE_PICTURE]).astype(np.float32)
FEATURE_COUNT = len(MIRROR_SIGNS)
SEEN, HAS_VIDEO = 0, sum(len(LAYOUT[name]) for name in _OF_THE_HAND)  # columns
BLOB = HAS_VIDEO + 1

_LONGEST_FILLED, _LONGEST_LEAP = 0.2, 0.7  # seconds without the hand: filled in, and still measured as one step
_SMALL_BLOB = 0.01  # part of the picture; the place of a smaller one means little


def steps(observed: Observations, times: np.ndarray) -> np.ndarray:
    """[N, FEATURE_COUNT] at `times` [N], which lie a STEP apart. Before and after the frames nothing is seen."""
    features = np.zeros((len(times), FEATURE_COUNT), np.float32)
    seen, points = _points_at(observed, times)
    if seen.any():
        features[seen, :HAS_VIDEO] = _of_the_hand(times[seen], points, observed.aspect)
    if observed.blobs is not None:
        is_lost = ~seen & (times > observed.time[0]) & (times < observed.time[-1] + STEP)
        blobs = observed.blobs[nearest_frames(observed.time, times)] * is_lost[:, None]
        area = blobs[:, BLOB_AREA, None] / _SMALL_BLOB
        place_and_spread = np.hstack([(blobs[:, BLOB_CENTRE] - 0.5) * 4, blobs[:, BLOB_SPREAD] * 5])
        features[:, HAS_VIDEO] = 1
        features[:, BLOB:] = np.hstack([np.log1p(area), place_and_spread * np.minimum(area, 1)])
    return features.clip(-8, 8)


def nearest_frames(frame_times: np.ndarray, times: np.ndarray) -> np.ndarray:
    return np.interp(times, frame_times, np.arange(len(frame_times))).round().astype(int)


def _points_at(observed: Observations, times: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """At which of the times the hand is known [N], and its points then."""
    has_hand = ~np.isnan(observed.points[:, WRIST, 0])
    time, points = observed.time[has_hand], observed.points[has_hand]
    if not len(time):
        return np.zeros(len(times), bool), points
    part, whole = np.modf(np.interp(times, time, np.arange(len(time))))
    before = whole.astype(int)
    after = np.minimum(before + 1, len(time) - 1)
    gap = time[after] - time[before]
    part = np.where(gap <= _LONGEST_FILLED, part, part.round())
    seen = np.abs(time[before] + part * gap - times) < 0.6 * STEP
    first, second = points[before[seen]], points[after[seen]]
    return seen, first + (second - first) * part[seen, None, None].astype(np.float32)


def _of_the_hand(time: np.ndarray, points: np.ndarray, aspect: float) -> np.ndarray:
    named = frame_features(time, points, aspect)
    follows = np.diff(time)[:, None] < _LONGEST_LEAP

    def change(name: str) -> np.ndarray:
        values = named[name]
        return np.concatenate([np.zeros_like(values[:1]), (values[1:] - values[:-1]) * follows])

    named |= {
        "seen": np.ones((len(time), 1)),
        "step": np.arcsinh(change("centre") / palm_from_size(named["size_in_picture"]) * 4),
        "step_growth": change("size_in_picture") * 10,
        "step_turn": change("turn") * 5,
    }
    return np.hstack([named[name] for name in _OF_THE_HAND])
