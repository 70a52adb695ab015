"""Draws labelled batches from takes, reading only what each batch needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from gestured.errors import GesturedError
from gestured.hand import POINT_COUNT, palm_centre
from gestured.recognition.features import Observations, windows
from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.motion import BLOB_SIZE, MAP_SIDE, change_between, thumbnail
from gestured.recognition.pixels import PICTURE_SIDE, sampled_frames
from gestured.simulation.dice import Dice
from gestured.training.batches import Examples
from gestured.training.cameras import OtherCamera, tone_curve, toned
from gestured.training.datasets.names import in_a_mirror, mirror_places
from gestured.training.labels import movement_map, window_labels
from gestured.training.recorded.takes import Take, read_take

_WINDOWS_A_TAKE = 6  # in one batch, where reading a take costs more than using it
_TIME_SCALES = 0.75, 1.33  # wider than for simulated people, whose own pace varies more
_MOST_EMPTY_DRAWS = 2000

# The first lesson starts on the part of the picture around the hand, which costs a fifth and is at the same scale.
_LESSON_SIDES = {0.5: 96, 0.78: 128, 0.88: 160, 1.0: PICTURE_SIDE}  # until that part of the lesson is done
_HANDLESS_SHARE = 0.15  # a frame with no hand is drawn this much less often


@dataclass(frozen=True)
class View:
    """A take through another camera, with its frames encoded."""

    take: Path
    flipped: bool
    encoded: Path  # an .npy of [T, ENCODED_WIDTH]


@dataclass(frozen=True)
class Takes:
    """Each method that ends in `_batch` is a `Draw`."""

    paths: Sequence[Path]
    classes: tuple[str, ...]

    def hand_batch(self, dice: Dice, size: int, _: float) -> Examples:
        def some() -> Examples:
            take = self._any(dice)
            time, ends, labels = self._windows(take, dice, _WINDOWS_A_TAKE)
            usable, features = windows(_varied(replace(take.seen, time=time), dice), ends)
            return features, labels[usable]

        return _filled(some, size, "no hand was found in the clips")

    def encoded_batch(self, views: Sequence[View], dice: Dice, size: int, _: float) -> Examples:
        def some() -> Examples:
            view = views[dice.count(0, len(views) - 1)]
            time, ends, labels = self._windows(read_take(view.take), dice, _WINDOWS_A_TAKE, view.flipped)
            return np.load(view.encoded)[sampled_frames(time, ends)].astype(np.float32), labels

        return _filled(some, size)

    def pixel_batch(self, dice: Dice, size: int, _: float) -> Examples:
        def one() -> Examples:
            take = self._any(dice)
            flipped = may_flip(take) and dice.chance(0.5)
            time, ends, labels = self._windows(take, dice, 1, flipped)
            camera = OtherCamera.random(dice, flipped)
            return np.array([[camera.view(take.picture(frame)) for frame in sampled_frames(time, ends)[0]]]), labels

        return _filled(one, size)

    def lesson_batch(self, dice: Dice, size: int, done: float) -> Examples:
        side = next(side for until, side in _LESSON_SIDES.items() if done < until)

        def one() -> Examples | None:
            take = self._any(dice)
            frame = dice.count(0, len(take) - 1)
            is_handless = take.shows_no_hand[frame] and dice.chance(_HANDLESS_SHARE)
            if np.isnan(take.hand[frame]).any() and not is_handless:
                return None
            camera = OtherCamera.random(dice, flipped=dice.chance(0.5))
            middle = np.nan_to_num(take.hand[frame].mean(axis=0), nan=dice.between(0, 1))
            camera = camera.part(camera.pixels_of(middle) + dice.arrays.normal(0, side / 10, 2), side)
            return camera.view(take.picture(frame))[None], camera.pixels_of(take.hand[frame])[None].astype(np.float32)

        return _filled(one, size)

    def motion_batch(self, side: int, dice: Dice, size: int, _: float) -> Examples:
        def one() -> Examples | None:
            take, curve = self._any(dice), tone_curve(dice)
            example = motion_example(take, dice.count(0, len(take) - WINDOW_FRAMES), side)
            return example and (np.array([[toned(picture, curve) for picture in example[0]]]), example[1][None])

        return _filled(one, size)

    def _any(self, dice: Dice) -> Take:
        return read_take(self.paths[dice.count(0, len(self.paths) - 1)])

    def _windows(self, take: Take, dice: Dice, count: int, flipped: bool = False) -> tuple[np.ndarray, ...]:
        """The paper's time-scale normalisation: the frames' times, stretched [T]; random ends [W]; their labels."""
        labels, keep = window_labels(take.seen.time, take.strokes, self.classes)
        labels |= np.isin(self.classes, take.tolerated) & labels[:, :1]
        ends = dice.arrays.choice(len(take), count, p=keep / keep.sum())
        order = mirror_places(self.classes)[0] if flipped else slice(None)
        return take.seen.time * dice.scale(*_TIME_SCALES), ends, labels[ends][:, order]


def may_flip(take: Take) -> bool:
    return all(in_a_mirror(stroke.gesture) for stroke in take.strokes)


def motion_example(take: Take, first: int, side: int) -> tuple[np.ndarray, np.ndarray] | None:
    """Four thumbnails, and the cells in which a hand moves in them. None if that is in doubt."""
    frames, aspect = slice(first, first + WINDOW_FRAMES), take.seen.aspect
    cells, is_blurred = None, False
    if take.shows_no_hand[frames].all():
        cells = np.zeros((MAP_SIDE, MAP_SIDE), bool)
    elif not np.isnan(take.hand[frames]).any():
        cells = movement_map(take.hand[frames, None] * (aspect, 1), aspect)
    else:
        is_blurred = bool(take.in_a_stroke[frames].all())
    if cells is None and not is_blurred:
        return None
    pictures = np.array([thumbnail(take.picture(first + offset), side) for offset in range(WINDOW_FRAMES)])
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
    points += dice.arrays.normal(0, dice.between(0, 0.003), (len(points), POINT_COUNT, 3))
    points[dice.arrays.random(len(points)) < dice.between(0, 0.15)] = np.nan
    blobs = np.zeros((len(points), BLOB_SIZE), np.float32) if seen.blobs is None else seen.blobs
    return replace(seen, points=points, blobs=blobs if dice.chance(0.6) else None)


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
