"""Labelled windows of simulated video as our own tracker sees it, with all the mistakes that it really makes."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from gestured.recognition.features import AGES, FEATURE_COUNT, windows
from gestured.recognition.model import Model
from gestured.recognition.scene import Scene, observations_of
from gestured.recognition.scheduler import Attention
from gestured.recognition.source import HandSource
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.ordinary import fidget, talk
from gestured.training.simulated.gesture_examples import labels_of, wakings_from_sleep

_HEIGHT, _FARTHEST = 240, 0.9  # pixels and metres; a hand is then as small as at twice that distance from a webcam
_ACTS_AN_EPISODE = 3
_VIEWS = 3  # filming is dear, so each person is used at several time scales
_TIME_SCALES = 0.85, 1.15


@cache
def shared_hand_source(attention: Attention) -> HandSource:
    return HandSource(Model().motion, attention)


def on_film(recording: Recording, dice: Dice, height: int, attention: Attention) -> tuple[Recording, list[Scene]]:
    """The recording cut down to the frames that were used, and the scene of each."""
    staging = Staging(
        height,
        skin_darkness=dice.between(0, 1),
        light=dice.pick({"bright": 3, "dim": 1}),
        other_hand=dice.pick({None: 6, talk: 1, fidget: 1}),
    )
    scenes = list(shared_hand_source(attention).scenes(Film(recording, staging, dice)))
    used = np.searchsorted(recording.time, [scene.time for scene in scenes])
    return replace(recording, time=recording.time[used], poses=recording.poses[used]), scenes


def examples(seed: str) -> tuple[np.ndarray, np.ndarray]:
    """One simulated person's windows [N, 8, features], each as it was live, and the right answers [N, 2, classes]."""
    dice = Dice(f"filmed/{seed}")
    setting = replace(Setting.random(dice), distance=dice.scale(0.3, _FARTHEST))
    recording = Episode(dice, setting).improvise(_ACTS_AN_EPISODE, gesture_share=0.5).record()
    attention = dice.pick({Attention.STROKES: 1, Attention.STILL_HAND: 2})
    recording, scenes = on_film(recording, dice, _HEIGHT, attention)
    seen = observations_of(scenes)
    found = {time: sighting.points for scene in scenes if scene.hand for time, sighting in scene.hand.path}
    caught_up = np.array([found.get(time, points) for time, points in zip(seen.time, seen.points, strict=True)])
    labels, keep = labels_of(recording, caught_up, seen.blobs, dice)
    wakings = [-math.inf, *wakings_from_sleep(recording, dice)]
    inputs, answers = [np.zeros((0, len(AGES), FEATURE_COUNT))], [labels[:0]]
    for frame in np.repeat(range(len(scenes)), dice.arrays.binomial(_VIEWS, keep)):
        scene = scenes[frame]
        live = scene.since(max(time for time in wakings if time < scene.time)).observations
        usable, window = windows(replace(live, time=live.time * dice.scale(*_TIME_SCALES)), np.array([-1]))
        inputs.append(window)
        answers.append(labels[frame, None][usable])
    return np.concatenate(inputs, dtype=np.float16), np.concatenate(answers)
