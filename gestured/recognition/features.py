"""Hand points and motion blobs to the windows that GestureNet reads, for training and recognition alike."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from gestured.hand import FINGERTIPS, FLAT_PALM, PALM, POINT_COUNT, THUMB, WRIST, palm_axes, palm_centre, palm_length
from gestured.recognition.motion import BLOB_AREA, BLOB_CENTRE, BLOB_SPREAD

# How long before the window's end each of its 8 frames is sampled, in seconds. The recent ones are close together
# to catch a quick stroke; the old ones tell a slow stroke, a wave or the way back from one.
AGES = np.array([1.6, 1.13, 0.8, 0.56, 0.4, 0.27, 0.13, 0.0])
_REACH = np.array([0.24, 0.2, 0.15, 0.11, 0.08, 0.08, 0.08, 0.06])  # how far a sample may stray to find the hand
SPAN = 2.2  # seconds of history that a window can depend on
LARGE_BLOB, LARGE_BLOB_SECONDS = 0.05, 0.35  # part of the picture, and for how long after it a window is judged

_STAND_IN = np.zeros((1, POINT_COUNT, 3), np.float32)
_STAND_IN[0, PALM, :2] = (FLAT_PALM - FLAT_PALM.mean(axis=0)) * 0.25
_LONGEST_STEP = 0.35  # seconds; no speed or turn is measured across a longer gap
_TIPS = [THUMB[-1], *FINGERTIPS]
_X, _EVEN = (-1, 1), (1,)

# Each feature, and how its columns change sign when the picture is flipped left to right.
LAYOUT = {
    "seen": _EVEN,
    "lateness": _EVEN,
    "shape": _X * POINT_COUNT,
    "depth": _EVEN * (POINT_COUNT - 1),
    "extension": _EVEN * len(_TIPS),
    "facing": (-1,),
    "place_in_picture": _X,
    "size_in_picture": _EVEN,
    "velocity": _X,
    "path": _X,
    "growth": _EVEN,
    "turn": (-1,),
    "step": _X,
    "step_growth": _EVEN,
    "step_turn": (-1,),
    "step_opening": _EVEN,
    "step_length": _EVEN,
    "has_video": _EVEN,
    "blob_area": _EVEN,
    "blob_place": _X,
    "blob_path": _X,
    "blob_spread": _EVEN * 2,
}
MIRROR_SIGNS = np.concatenate(list(LAYOUT.values())).astype(np.float32)
FEATURE_COUNT = len(MIRROR_SIGNS)
_OF_THE_HAND = sum(len(LAYOUT[name]) for name in takewhile(lambda name: name != "has_video", LAYOUT))  # columns


@dataclass(frozen=True)
class Observations:
    """What was seen in each frame."""

    time: np.ndarray  # [T] seconds
    points: np.ndarray  # [T, 21, 3] in picture heights; NaN where there is no hand
    blobs: np.ndarray | None  # [T, 5] of the difference to the frame before; None for a track
    aspect: float


def windows(observed: Observations, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The windows that end at the frames `ends` [W] and show something: which they are [W], and their features.

    The features are [that many, 8, FEATURE_COUNT]. Nothing later than a window's end enters it.
    """
    has_hand = ~np.isnan(observed.points[:, WRIST, 0])
    # A window with no hand is measured against a stand-in, long before it and in the middle of the picture.
    time = np.concatenate([observed.time[:1] - 2 * SPAN, observed.time[has_hand]])
    points = np.concatenate(
        [_STAND_IN + np.array([observed.aspect / 2, 0.5, 0], np.float32), observed.points[has_hand]]
    )
    now = observed.time[ends, None]
    samples, seen = _nearest(time, now)
    usable = np.asarray(seen.any(axis=1))
    samples, seen = samples * seen, seen[..., None]
    if not (len(ends) and usable.all()):
        usable |= _has_large_blob(observed, now[:, 0])
        if not usable.any():
            return usable, np.zeros((0, len(AGES), FEATURE_COUNT), np.float32)
        now, samples, seen = now[usable], samples[usable], seen[usable]

    named = {
        name: values.take(samples, axis=0) for name, values in frame_features(time, points, observed.aspect).items()
    }
    weights = seen | ~seen.any(axis=1, keepdims=True)
    weights = weights / weights.sum(axis=1, keepdims=True)
    mean = {name: (named[name] * weights).sum(axis=1, keepdims=True) for name in ("centre", "size_in_picture", "turn")}
    unit = palm_from_size(mean["size_in_picture"])
    named |= _steps(named, seen, unit) | {
        "seen": np.ones(seen.shape),
        "lateness": (time[samples] - now + AGES)[..., None] * 10,
        "path": np.arcsinh((named["centre"] - mean["centre"]) / unit),
        "growth": (named["size_in_picture"] - mean["size_in_picture"]) * 4,
        "turn": (named["turn"] - mean["turn"]) * 2,
    }
    named |= _gap_features(observed, has_hand, now, mean["centre"], unit)
    features = np.concatenate([named[name] for name in LAYOUT], axis=-1, dtype=np.float32)
    features[..., :_OF_THE_HAND] *= seen
    return usable, features.clip(-8, 8)


def _has_large_blob(observed: Observations, now: np.ndarray) -> np.ndarray:
    """[W]: a blurred swipe close to the lens may show no hand at all."""
    if observed.blobs is None:
        return np.zeros(len(now), bool)
    times = observed.time[observed.blobs[:, BLOB_AREA] >= LARGE_BLOB]
    return np.searchsorted(times, now, side="right") > np.searchsorted(times, now - LARGE_BLOB_SECONDS)


def _nearest(time: np.ndarray, now: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """[W, 8] each: the frame with a hand that is nearest to each sample, and whether it is near enough."""
    wanted = now - AGES
    before = time[1:].searchsorted(wanted)
    later = time.take(before + 1, mode="clip")
    nearest = before + ((np.abs(later - wanted) < wanted - time[before]) & (later <= now))
    return nearest, np.abs(time[nearest] - wanted) <= _REACH


def frame_features(time: np.ndarray, points: np.ndarray, aspect: float) -> dict[str, np.ndarray]:
    """[T, columns] each, for frames that have a hand."""
    centre, length = palm_centre(points), np.maximum(palm_length(points), 1e-3)[:, None]
    shape = (points[..., :2] - centre[:, None]) / length[..., None]
    plane = shape.view(complex)[..., 0]
    extension = np.abs(plane.take(_TIPS, axis=1) - plane[:, WRIST, None])
    previous = np.maximum(np.arange(len(time)) - 1, 0)
    interval = (time - time[previous])[:, None]
    follows = interval < _LONGEST_STEP
    moved = (centre - centre[previous]) / length * follows
    turned = np.angle((plane * plane[previous].conj()).sum(axis=1, keepdims=True)) * follows
    across, along = palm_axes(shape).swapaxes(0, 1)
    return {
        "shape": shape.reshape(len(time), -1) * 2,
        "depth": points[:, 1:, 2] / length * 2,
        "extension": (extension - 1.2) * 2,
        "facing": (across[:, 0] * along[:, 1] - across[:, 1] * along[:, 0])[:, None],
        "place_in_picture": (centre / (aspect, 1) - 0.5) * 2,
        "size_in_picture": np.log(length) + 2,
        "velocity": np.arcsinh(moved / np.maximum(interval, 0.02) / 3),
        "centre": centre,
        "turn": turned.cumsum(axis=0),
        "travelled": np.abs(moved.view(complex)).cumsum(axis=0),
    }


def palm_from_size(size_in_picture: np.ndarray) -> np.ndarray:
    return np.exp(size_in_picture - 2)


def _steps(sampled: dict[str, np.ndarray], seen: np.ndarray, unit: np.ndarray) -> dict[str, np.ndarray]:
    """What changed since the sample before, including in the frames between the two."""

    def step(values: np.ndarray) -> np.ndarray:
        change = np.zeros(values.shape)
        change[:, 1:] = (values[:, 1:] - values[:, :-1]) * seen[:, :-1]
        return change

    return {
        "step": np.arcsinh(step(sampled["centre"]) / unit * 2),
        "step_growth": step(sampled["size_in_picture"]) * 6,
        "step_turn": step(sampled["turn"]) * 3,
        "step_opening": step(sampled["extension"][..., 1:].sum(axis=-1, keepdims=True) / len(FINGERTIPS)),
        "step_length": np.arcsinh(step(sampled["travelled"]) * 2),
    }


def _gap_features(
    observed: Observations, has_hand: np.ndarray, now: np.ndarray, centre: np.ndarray, unit: np.ndarray
) -> dict[str, np.ndarray]:
    """Where the picture changed in the frames that lost the hand: that carries it across a blurred stroke."""
    shape = (len(now), len(AGES))
    if observed.blobs is None or has_hand.all():
        empty = {name: np.zeros((*shape, len(signs))) for name, signs in LAYOUT.items() if name.startswith("blob")}
        return empty | {"has_video": np.full((*shape, 1), observed.blobs is not None)}
    area = observed.blobs[:, BLOB_AREA, None] * ~has_hand[:, None]
    weighted = observed.blobs * area
    weighted[:, BLOB_AREA] = area[:, 0]
    running = np.concatenate([np.zeros((1, weighted.shape[1])), weighted.cumsum(axis=0, dtype=float)])
    first = np.searchsorted(observed.time, now - AGES - _REACH)
    last = np.searchsorted(observed.time, now - np.maximum(AGES - _REACH, 0), side="right")
    total = running[last] - running[first]
    mean = total / (total[..., BLOB_AREA, None] + 1e-9)
    in_palms = total[..., BLOB_AREA, None] / np.maximum(last - first, 1)[..., None] * observed.aspect / unit**2
    trust = np.minimum(in_palms * 4, 1)  # the place of a blob much smaller than a hand means nothing
    return {
        "has_video": np.ones((*shape, 1)),
        "blob_area": np.log1p(in_palms * 2),
        "blob_place": (mean[..., BLOB_CENTRE] - 0.5) * 4 * trust,
        "blob_path": np.arcsinh((mean[..., BLOB_CENTRE] * (observed.aspect, 1) - centre) / unit) * trust,
        "blob_spread": mean[..., BLOB_SPREAD] * 5 * trust,
    }
