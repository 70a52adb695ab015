"""Crops of hands for the stem to learn from: clean and large for its teacher, small and poorly lit for itself."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from gestured.capture.video import read_video
from gestured.frames import as_frame
from gestured.recognition.hand_networks import Crop, Sighting, brightened
from gestured.recognition.model import Model
from gestured.recognition.scheduler import Attention
from gestured.recognition.source import HandSource
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging

Shot = tuple[np.ndarray, Crop]  # a picture, and where its hand is

_FRAMES_A_VIDEO, _FRAMES_A_PERSON = 150, 4


def real_shots(files: Iterable[Path]) -> Iterator[Shot]:
    """Of videos and photos."""
    source = HandSource(Model().motion, Attention.ALWAYS)
    for file in files:
        source.reset()
        for time, picture in islice(read_video(file), _FRAMES_A_VIDEO):
            if sighting := source.see(picture, time).sighting:
                yield picture, sighting.crop


def simulated_shots(people: int) -> Iterator[Shot]:
    for person in range(people):
        dice = Dice(f"stem/{person}")
        setting = replace(Setting.random(dice), distance=dice.scale(0.3, 0.9))
        recording = Episode(dice, setting).improvise(2, gesture_share=0.5).record()
        film, hands = Film(recording, Staging(360, dice.between(0, 1)), dice), recording.seen_points
        for frame in dice.arrays.permutation(np.flatnonzero(recording.view.shows(hands).all(axis=1)))[
            :_FRAMES_A_PERSON
        ]:
            yield film.frame(frame), Sighting(hands[frame], 1, 0.5).crop


def varied_pair(shot: Shot, dice: Dice, teachers_side: int, own_side: int) -> tuple[np.ndarray, np.ndarray]:
    """The first layers see only edges and textures, so a few people in many colours and sizes stand for anyone."""
    picture, crop = shot
    random, wildness = dice.arrays, dice.pick({1: 6, 3: 1})
    centre = crop.centre + random.normal(0, 0.06 * wildness**2, 2) * crop.side
    crop = Crop(
        centre, crop.side * math.exp(dice.around(0, 0.15 * wildness)), crop.angle + dice.around(0, 0.3 * wildness)
    )

    saturation, contrast = dice.between(0.4, 1.5), dice.scale(0.55, 1.7)
    colours = (np.eye(3) + random.normal(0, 0.07 * wildness, (3, 3))) @ (np.eye(3) * saturation + (1 - saturation) / 3)
    recolouring = np.column_stack([colours * contrast, np.full(3, 110 * (1 - contrast) + dice.around(0, 20))])
    tones = (255 * np.linspace(0, 1, 256) ** dice.scale(0.55, 1.8)).astype(np.uint8)
    blur, is_flipped = random.uniform(0.002, 0.016, 2) if dice.chance(0.3) else None, dice.chance(0.5)

    def cut(side: int) -> np.ndarray:
        square = cv2.LUT(cv2.transform(crop.cut(as_frame(picture), side, cv2.BORDER_REPLICATE), recolouring), tones)
        square = square if blur is None else cv2.GaussianBlur(square, (0, 0), blur[0] * side, sigmaY=blur[1] * side)
        return cv2.flip(square, 1) if is_flipped else square

    light, most_noise = dice.pick({(1.0, 4): 7, (dice.between(0.25, 0.7), 7): 3})
    grains = round(dice.between(0.35, 1.3) * own_side)
    noise = cv2.resize(random.standard_normal((grains, grains, 3), np.float32), (own_side, own_side))
    poor = cv2.addWeighted(cut(own_side), light, noise, dice.between(0, most_noise), 0, dtype=cv2.CV_8U)
    return brightened(cut(teachers_side)), cv2.cvtColor(brightened(poor, smooths=False), cv2.COLOR_BGR2BGRA)
