"""Labelled windows of simulated video, for MotionNet."""

from dataclasses import replace

import cv2
import numpy as np

from gestured.hand import POINT_COUNT
from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.motion import MAP_SIDE, THUMBNAIL_SIDE, thumbnail
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting
from gestured.simulation.figure import NECK_TO_HEAD
from gestured.simulation.film import SHOULDER_TO_NECK, Film, Staging
from gestured.simulation.ordinary import talk
from gestured.training.cameras import tone_curve, toned
from gestured.training.labels import movement_map

_HEIGHT = 2 * THUMBNAIL_SIDE
_RUNS, _RUN_FRAMES = 3, 5  # stretches of consecutive frames that are drawn of each person


def examples(seed: str) -> tuple[np.ndarray, np.ndarray]:
    """One simulated person's windows [N, 4, 56, 56, 3], and maps of where a hand moves in them [N, 7, 7]."""
    dice = Dice(seed)
    recording = _gesturing(dice) if dice.chance(0.62) else _keeping_hands_down(dice)
    last_start = len(recording.time) - _RUN_FRAMES
    starts = dice.arrays.integers(1, last_start, _RUNS).tolist()
    for run, stroke in enumerate(recording.strokes[:1] * 2):  # a core is brief, and is what must not be missed
        moment = stroke.start + dice.between(-0.2, 0.5) * (stroke.end - stroke.start) - run * dice.between(0.3, 0.9)
        starts[run] = min(np.searchsorted(recording.time, moment), last_start)
    film = Film(recording, _staging(dice, recording.time[starts[-1] + 1]), dice)
    hands = film.arms[:, :, :POINT_COUNT, :2] / _HEIGHT

    windows, maps = [], []
    for start in starts:
        frames = _as_cameras_differ([film.frame(start + offset) for offset in range(_RUN_FRAMES)], dice)
        for first in range(_RUN_FRAMES - WINDOW_FRAMES + 1):
            movement = movement_map(hands[start + first : start + first + WINDOW_FRAMES], recording.view.aspect)
            if movement is not None:
                windows.append(frames[first : first + WINDOW_FRAMES])
                maps.append(movement)
    stacked = np.array(windows, np.uint8).reshape(-1, WINDOW_FRAMES, *frames.shape[1:])
    return stacked, np.array(maps, bool).reshape(-1, MAP_SIDE, MAP_SIDE)


def _gesturing(dice: Dice) -> Recording:
    recording = Episode(dice, Setting.random(dice)).improvise(1, gesture_share=0.8).record()
    if dice.chance(0.12):  # only the arm is in the picture
        return replace(recording, shoulder=np.array([dice.side() * dice.between(0.3, 0.6), dice.between(0.6, 0.9), 0]))
    return recording


def _keeping_hands_down(dice: Dice) -> Recording:
    """Someone who only listens or talks, often so close that the face fills the picture."""
    episode = Episode(dice, Setting.random(dice))
    episode.performance.hold(3)
    recording = episode.record()
    if dice.chance(0.3):
        return recording
    view, distance = recording.view, dice.scale(0.25, 1.2)
    head = view.turn @ (recording.shoulder + SHOULDER_TO_NECK - (0, NECK_TO_HEAD, 0))
    framed = np.array([dice.around(0, 0.1), dice.around(-0.05, 0.07), 1]) * distance - head
    return replace(recording, view=replace(view, spot=framed))


def _staging(dice: Dice, moment: float) -> Staging:
    return Staging(
        _HEIGHT,
        skin_darkness=dice.between(0, 1),
        light=dice.pick({"bright": 5, "dim": 2, "screen": 1}),
        restlessness=dice.scale(0.3, 3.5),
        other_hand=talk if dice.chance(0.04) else None,
        passer_by_at=moment + dice.between(-0.7, 0.7) if dice.chance(0.08) else None,
        lamp_at=moment + dice.between(0, 0.3) if dice.chance(0.08) else None,
        bump_at=moment - dice.between(-0.2, 0.8) if dice.chance(0.1) else None,
    )


def _as_cameras_differ(frames: list[np.ndarray], dice: Dice) -> np.ndarray:
    """Thumbnails, after a camera's own tone curve, white balance and hunting exposure."""
    curve = tone_curve(dice)
    hunting, softness = dice.pick({0.0: 2, dice.around(0, 0.04): 1}), dice.between(0.1, 1.2)
    softened = [cv2.GaussianBlur(frame, (5, 5), softness) for frame in frames]
    return np.stack([toned(thumbnail(frame), curve * (1 + hunting * n)) for n, frame in enumerate(softened)])
