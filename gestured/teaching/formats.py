"""The files in the store: a gesture's examples, and the network that was learnt from all of them."""

import hashlib
import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gestured.capture.arrays import read_arrays
from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.hand import POINT_COUNT, Track, from_mediapipe_units, to_mediapipe_units
from gestured.recognition.features import Observations
from gestured.recognition.taught import Taught, taught_windows

_VERSION = 1  # of the examples' file
_RECIPE = 4  # raise it when learning changes, so that every cache is learnt again
LONGEST_EXAMPLE = 20.0  # seconds
_DAMAGE = (KeyError, ValueError, TypeError, IndexError)  # of arrays that are missing, or of another form


def packed_examples(tracks: Sequence[Track]) -> bytes:
    return _packed(
        version=_VERSION,
        lengths=[len(track.time) for track in tracks],
        aspects=[track.aspect for track in tracks],
        time=np.concatenate([track.time for track in tracks]),
        points=np.concatenate([_stored_points(track) for track in tracks]),
    )


def read_examples(path: Path) -> list[Track]:
    try:
        arrays = read_arrays(path) or {}
        if arrays["version"].item() != _VERSION:
            raise GesturedError(f"{path} is from another version of gestured, and is left unused")
        cuts = arrays["lengths"].cumsum()[:-1]
        parts = np.split(arrays["time"].astype(float), cuts), np.split(arrays["points"].astype(np.float32), cuts)
        tracks = [Track(*each) for each in zip(*parts, arrays["aspects"].astype(float).tolist(), strict=True)]
        if all(map(_is_sound, tracks)):
            return [replace(track, points=from_mediapipe_units(track.points, track.aspect)) for track in tracks]
    except OSError as error:
        raise GesturedError(f"cannot read {path}: {error.strerror or error}") from None
    except _DAMAGE:
        pass
    raise GesturedError(f'{path} is damaged; teach it again, or run "gestured forget {path.stem}"')


def digest(tracks: Sequence[Track]) -> str:
    parts = (np.asarray(part, np.float32).tobytes() for t in tracks for part in (t.time, _stored_points(t), t.aspect))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def packed_cache(taught: Taught, digests: Mapping[str, str]) -> bytes:
    return _packed(
        fingerprint=_fingerprint(),
        sources=list(digests.items()),
        classes=taught.classes,
        depths=taught.depths,
        subtle=sorted(taught.subtle),
        **{f"layer{number}": layer for number, layer in enumerate(taught.layers)},
    )


def read_cache(path: Path, digests: Mapping[str, str]) -> Taught | None:
    """None unless this version learnt it from at least these examples."""
    try:
        arrays = read_arrays(path) or {}
        if arrays["fingerprint"].item() == _fingerprint() and digests.items() <= dict(arrays["sources"]).items():
            layers = tuple(arrays[name] for name in sorted(arrays) if name.startswith("layer"))
            classes, depths, subtle = (tuple(arrays[name].tolist()) for name in ("classes", "depths", "subtle"))
            taught = Taught(classes, layers, depths, frozenset(subtle))
            if taught.activations(_probe())[-1].shape[1] == len(classes) == len(depths):  # no layer is missing
                return taught
    except (OSError, GesturedError, *_DAMAGE):
        pass
    return None


def _fingerprint() -> str:
    """Changes with the features, whoever changes them, and with the gestures that were learnt against."""
    rounded = (_probe() * 100).astype(np.int16).tobytes()
    return hashlib.sha256(repr((_RECIPE, GESTURES)).encode() + rounded).hexdigest()


def _probe() -> np.ndarray:
    """Two windows of a made-up hand."""
    time = np.arange(40) / 15
    points = 0.5 + 0.2 * np.sin(np.arange(POINT_COUNT * 3) ** 2 + 3 * time[:, None]).reshape(-1, POINT_COUNT, 3)
    return taught_windows(Observations(time, points, None, 4 / 3), np.array([10, -1]))[1]


def _stored_points(track: Track) -> np.ndarray:
    return to_mediapipe_units(track.points, track.aspect)


def _is_sound(track: Track) -> bool:
    time = track.time
    is_ordered = time.ndim == 1 and len(time) > 0 and (np.diff(time) >= 0).all() and np.ptp(time) <= LONGEST_EXAMPLE
    return bool(is_ordered and track.points.shape == (len(time), POINT_COUNT, 3) and 0 < track.aspect < np.inf)


def _packed(**arrays: Any) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    return buffer.getvalue()
