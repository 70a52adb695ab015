"""Draws labelled batches from clips, reading only what each batch needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from gestured.errors import GesturedError
from gestured.hand import palm_centre
from gestured.recognition.features import Observations, windows
from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.motion import BLOB_SIZE, MAP_SIDE, change_between, thumbnail
from gestured.recognition.pixels import PICTURE_SIDE, sampled_frames
from gestured.simulation.dice import Dice
from gestured.teaching.variation import distorted
from gestured.training.batches import Examples
from gestured.training.cameras import OtherCamera, tone_curve, toned
from gestured.training.datasets.names import in_a_mirror, mirror_places
from gestured.training.labels import movement_map, window_labels
from gestured.training.recorded.prepared_clip import PreparedClip, read_prepared

_WINDOWS_A_CLIP = 6  # in one batch, where reading a clip costs more than using it
_TIME_SCALES = 0.75, 1.33  # wider than for simulated people, whose own pace varies more
_MOST_EMPTY_DRAWS = 2000

# Pretraining starts on the part of the picture around the hand, which costs a fifth and is at the same scale.
_PRETRAINING_SIDES = {0.5: 96, 0.78: 128, 0.88: 160, 1.0: PICTURE_SIDE}  # until that part of it is done
_HANDLESS_SHARE = 0.15  # a frame with no hand is drawn this much less often


@dataclass(frozen=True)
class EncodedClip:
    """A clip through another camera, with its frames encoded."""

    clip: Path
    flipped: bool
    encoded: Path  # an .npy of [T, ENCODED_WIDTH]


@dataclass(frozen=True)
class ClipSampler:
    """Each method that ends in `_batch` is a `Draw`."""

    paths: Sequence[Path]
    classes: tuple[str, ...]

    def hand_batch(self, dice: Dice, size: int, _: float) -> Examples:
        def some() -> Examples:
            clip = self._any(dice)
            time, ends, labels = self._windows(clip, dice, _WINDOWS_A_CLIP)
            usable, features = windows(_varied(replace(clip.seen, time=time), dice), ends)
            return features, np.stack([labels[usable]] * 2, axis=1)  # strictly, and generously

        return _filled(some, size, "no hand was found in the clips")

    def encoded_batch(self, encodings: Sequence[EncodedClip], dice: Dice, size: int, _: float) -> Examples:
        def some() -> Examples:
            encoding = encodings[dice.count(0, len(encodings) - 1)]
            time, ends, labels = self._windows(read_prepared(encoding.clip), dice, _WINDOWS_A_CLIP, encoding.flipped)
            return np.load(encoding.encoded)[sampled_frames(time, ends)].astype(np.float32), labels

        return _filled(some, size)

    def pixel_batch(self, dice: Dice, size: int, _: float) -> Examples:
        def one() -> Examples:
            clip = self._any(dice)
            flipped = may_flip(clip) and dice.chance(0.5)
            time, ends, labels = self._windows(clip, dice, 1, flipped)
            camera = OtherCamera.random(dice, flipped)
            return np.array([[camera.view(clip.picture(frame)) for frame in sampled_frames(time, ends)[0]]]), labels

        return _filled(one, size)

    def pretraining_batch(self, dice: Dice, size: int, done: float) -> Examples:
        side = next(side for until, side in _PRETRAINING_SIDES.items() if done < until)

        def one() -> Examples | None:
            clip = self._any(dice)
            frame = dice.count(0, len(clip) - 1)
            is_handless = clip.shows_no_hand[frame] and dice.chance(_HANDLESS_SHARE)
            if np.isnan(clip.hand[frame]).any() and not is_handless:
                return None
            camera = OtherCamera.random(dice, flipped=dice.chance(0.5))
            middle = np.nan_to_num(clip.hand[frame].mean(axis=0), nan=dice.between(0, 1))
            camera = camera.part(camera.pixels_of(middle) + dice.arrays.normal(0, side / 10, 2), side)
            return camera.view(clip.picture(frame))[None], camera.pixels_of(clip.hand[frame])[None].astype(np.float32)

        return _filled(one, size)

    def motion_batch(self, side: int, dice: Dice, size: int, _: float) -> Examples:
        def one() -> Examples | None:
            clip, curve = self._any(dice), tone_curve(dice)
            example = motion_example(clip, dice.count(0, len(clip) - WINDOW_FRAMES), side)
            return example and (np.array([[toned(picture, curve) for picture in example[0]]]), example[1][None])

        return _filled(one, size)

    def _any(self, dice: Dice) -> PreparedClip:
        return read_prepared(self.paths[dice.count(0, len(self.paths) - 1)])

    def _windows(self, clip: PreparedClip, dice: Dice, count: int, flipped: bool = False) -> tuple[np.ndarray, ...]:
        """The paper's time-scale normalisation: the frames' times, stretched [T]; random ends [W]; their labels."""
        labels, keep = window_labels(clip.seen.time, clip.strokes, self.classes)
        labels |= np.isin(self.classes, clip.tolerated) & labels[:, :1]
        ends = dice.arrays.choice(len(clip), count, p=keep / keep.sum())
        order = mirror_places(self.classes)[0] if flipped else slice(None)
        return clip.seen.time * dice.scale(*_TIME_SCALES), ends, labels[ends][:, order]


def may_flip(clip: PreparedClip) -> bool:
    return all(in_a_mirror(stroke.gesture) for stroke in clip.strokes)


def motion_example(clip: PreparedClip, first: int, side: int) -> tuple[np.ndarray, np.ndarray] | None:
    """Four thumbnails, and the cells in which a hand moves in them. None if that is in doubt."""
    frames, aspect = slice(first, first + WINDOW_FRAMES), clip.seen.aspect
    cells, is_blurred = None, False
    if clip.shows_no_hand[frames].all():
        cells = np.zeros((MAP_SIDE, MAP_SIDE), bool)
    elif not np.isnan(clip.hand[frames]).any():
        cells = movement_map(clip.hand[frames, None] * (aspect, 1), aspect)
    else:
        is_blurred = bool(clip.in_a_stroke[frames].all())
    if cells is None and not is_blurred:
        return None
    pictures = np.array([thumbnail(clip.picture(first + offset), side) for offset in range(WINDOW_FRAMES)])
    if cells is None:  # the tracker lost the stroke, so the hand is where the picture changed most
        change = cv2.resize(change_between(pictures[0], pictures[-1]), (MAP_SIDE,) * 2, interpolation=cv2.INTER_AREA)
        cells = change > change.max() / 2
    return pictures, cells


def _varied(seen: Observations, dice: Dice) -> Observations:
    """From a camera a little turned, nearer or aside, by a shakier tracker, and as either a track or a video."""
    turn = cv2.getRotationMatrix2D((0, 0), dice.around(0, 6), dice.scale(0.8, 1.25))[:, :2]
    middle, points = np.nan_to_num(palm_centre(seen.points[len(seen.time) // 2]), nan=0.5), seen.points.copy()
    points[..., :2] = (points[..., :2] - middle) @ turn.T + middle + dice.arrays.normal(0, 0.05, 2)
    points[..., 2] *= np.hypot(*turn[0])
    blobs = np.zeros((len(points), BLOB_SIZE), np.float32) if seen.blobs is None else seen.blobs
    return distorted(replace(seen, points=points, blobs=blobs if dice.chance(0.6) else None), dice)


def _filled(some: Callable[[], Examples | None], size: int, lack: str = "the clips show too little") -> Examples:
    drawn: list[Examples] = []
    count = empty = 0
    while count < size:
        examples = some()
        if examples and len(examples[1]):
            drawn.append(examples)
            count, empty = count + len(examples[1]), 0
        elif (empty := empty + 1) > _MOST_EMPTY_DRAWS:
            raise GesturedError(f"There is nothing to train on: {lack}.")
    inputs, labels = (np.concatenate(part)[:size] for part in zip(*drawn, strict=True))
    return inputs, labels
