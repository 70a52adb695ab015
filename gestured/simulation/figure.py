"""Draws a person: the head and torso as flat ellipses, an arm and its hand as shaded capsules."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gestured.hand import FINGERS, KNUCKLES, POINT_COUNT, THUMB, WRIST
from gestured.simulation.dice import Dice
from gestured.simulation.room import any_colour

ELBOW, SHOULDER = POINT_COUNT, POINT_COUNT + 1  # an arm is the hand's points and these two
_CUFF = POINT_COUNT + 2
NECK_TO_HEAD = 0.16  # metres

_LIGHT_SKIN, _DARK_SKIN = np.array([175, 195, 238]), np.array([42, 58, 92])
_SHIFT = 4  # OpenCV draws at sixteenths of a pixel
_SUBPIXELS = 1 << _SHIFT
_SHADES = ((1.0, 0.58), (0.8, 0.86), (0.45, 1.03))  # part of a limb's radius, and its brightness there

# Limbs as (from, to, radius in metres).
_FINGER_BONES = [(f[i], f[i + 1], radius) for f in FINGERS for i, radius in enumerate((0.0102, 0.0092, 0.0082))]
_THUMB_BONES = [(THUMB[i], THUMB[i + 1], radius) for i, radius in enumerate((0.0155, 0.0115, 0.0098))]
_PALM_BONES = [(WRIST, knuckle, 0.015) for knuckle in KNUCKLES] + [
    (WRIST, THUMB[0], 0.019),
    (THUMB[0], KNUCKLES[0], 0.014),
]
_FOREARM = [(_CUFF, WRIST, 0.026)]
_SLEEVE = [(SHOULDER, ELBOW, 0.046), (ELBOW, _CUFF, 0.038)]
# The limbs of a group are shaded together, so that they merge into one form.
_PALM_AND_FOREARM = _FOREARM + _PALM_BONES
_GROUPS = [_PALM_AND_FOREARM, _THUMB_BONES, *(_FINGER_BONES[i : i + 3] for i in range(0, 12, 3))]


@dataclass(frozen=True)
class Patch:
    """An ellipse, in metres from the base of the neck or the centre of the head."""

    x: float
    y: float
    width: float
    height: float
    colour: np.ndarray
    relief: float = 0  # how far it slides as the head turns
    talks: float = 0  # how much taller it gets as the mouth opens
    stares: float = 0  # and as the eyes do
    lifts: float = 0  # how far it rises then


class Figure:
    def __init__(self, dice: Dice, darkness: float) -> None:
        """`darkness` of the skin, from 0 to 1."""
        self._skin = (_LIGHT_SKIN + (_DARK_SKIN - _LIGHT_SKIN) * darkness) * dice.arrays.normal(1, 0.035, 3)
        self._shirt = any_colour(dice)
        self._sleeve = dice.pick({0.0: 1, 0.7: 1})  # part of the forearm that it covers
        self._torso, self._head = self._torso_patches(dice), self._head_patches(dice)

    def draw_body(self, picture: np.ndarray, neck: np.ndarray, scale: float, lean: float, head: np.ndarray) -> None:
        """`scale` is pixels a metre; `head` is its turn, nod, tilt, mouth and eyes, each about -1..1."""
        turn, nod, tilt, mouth, eyes = head.tolist()
        _draw_patches(picture, self._torso, neck, scale, lean, (0, 0), (0, 0))
        angle = lean + 0.12 * tilt
        centre = neck + scale * (
            NECK_TO_HEAD * np.array([math.sin(angle), -math.cos(angle)]) + (0.01 * turn, 0.008 * nod)
        )
        _draw_patches(picture, self._head, centre, scale, angle, (0.02 * turn, 0.014 * nod), (abs(mouth), eyes))

    def draw_arm(self, picture: np.ndarray, arm: np.ndarray, focal_length: float) -> None:
        """`arm` is [23, 3]: x and y in pixels, and depth in metres. `focal_length` is in pixels."""
        arm = np.vstack([arm, arm[ELBOW] + (arm[WRIST] - arm[ELBOW]) * self._sleeve])
        places, depths = (arm[:, :2] * _SUBPIXELS).astype(int).tolist(), arm[:, 2].tolist()
        sleeve_colour = self._shirt * 1.1
        _draw_limbs(picture, _SLEEVE, places, depths, focal_length, sleeve_colour)
        for limbs in sorted(_GROUPS, key=lambda limbs: -sum(depths[end] for _, end, _ in limbs) / len(limbs)):
            # Nearer parts are lighter, which is what tells a fist's fingers from the palm behind them.
            nearness = (depths[WRIST] - depths[limbs[-1][0]]) / 0.08
            colour = self._skin * (1 + 0.16 * min(max(nearness, -1), 1))
            _draw_limbs(picture, limbs, places, depths, focal_length, colour)

    def _torso_patches(self, dice: Dice) -> list[Patch]:
        patches = [Patch(0, 0.42, 0.2, 0.45, self._shirt), Patch(0, 0.08, 0.23, 0.085, self._shirt * 1.08)]
        patches += [Patch(side * 0.09, 1.05, 0.085, 0.45, self._shirt * 0.5) for side in (-1, 1)]
        for _ in range(dice.pick({0: 1, dice.count(2, 9): 2})):  # prints, folds, a tie
            colour = any_colour(dice) if dice.chance(0.5) else self._shirt * 0.8
            size = dice.scale(0.006, 0.09), dice.scale(0.006, 0.09)
            patches.append(Patch(dice.between(-0.11, 0.11), dice.between(0.08, 0.4), *size, colour))
        return [*patches, Patch(0, -0.02, dice.between(0.045, 0.07), dice.between(0.06, 0.12), self._skin * 0.78)]

    def _head_patches(self, dice: Dice) -> list[Patch]:
        hair = np.array([0.6, 0.8, 1]) * dice.scale(15, 210)
        length, lit = dice.pick({0.0: 1, dice.between(0.03, 0.1): 1}), dice.between(-0.025, 0.025)
        patches = [
            Patch(0, length - 0.025, 0.086 + length / 4, 0.1 + length, hair),
            Patch(0, 0.012, 0.074, 0.104, self._skin * dice.between(0.65, 0.9), 0.2, talks=0.05),
            Patch(lit, 0.005, 0.054, 0.088, self._skin, 0.6),
            Patch(dice.around(0, 0.015), -0.09, 0.07, dice.between(0.005, 0.04), hair, 0.4),
            Patch(lit / 3, 0.025, 0.014, 0.016, self._skin * 0.78, 1.3),
            Patch(0, 0.064, 0.026, 0.006, self._skin * (0.5, 0.45, 0.7), 1, talks=dice.between(1, 3)),
        ]
        if dice.chance(0.5):
            patches.append(Patch(0, 0.064, 0.018, 0.003, np.full(3, dice.pick({30: 1, 215: 1})), 1, talks=2))
        socket = dice.pick({0.8: 3, 0.35: 1})  # or glasses
        for side in (-0.032, 0.032):
            patches.append(Patch(side, -0.012, 0.022, 0.014, self._skin * socket, 1))
            patches.append(Patch(side, -0.031, 0.018, 0.0035, hair * 0.6, 1, lifts=0.007))
            patches.append(Patch(side, -0.01, 0.014, 0.005, self._skin / 2 + 100, 1, stares=0.9))
            patches.append(Patch(side, -0.01, 0.007, 0.005, np.full(3, 35), 1.25, stares=0.7))
        return patches


def _draw_patches(
    picture: np.ndarray,
    patches: list[Patch],
    origin: np.ndarray,
    scale: float,
    angle: float,
    slide: tuple[float, float],
    expression: tuple[float, float],
) -> None:
    mouth, eyes = expression
    unit, (left, top) = scale * _SUBPIXELS, (origin * _SUBPIXELS).tolist()
    cos, sin = math.cos(angle) * unit, math.sin(angle) * unit
    for patch in patches:
        x, y = patch.x + patch.relief * slide[0], patch.y + patch.relief * slide[1] - patch.lifts * eyes
        centre = int(left + x * cos - y * sin), int(top + x * sin + y * cos)
        opening = max(1 + patch.talks * (mouth - 0.3) + patch.stares * eyes, 0)
        axes = int(patch.width * unit), int(patch.height * unit * opening)
        cv2.ellipse(picture, centre, axes, math.degrees(angle), 0, 360, patch.colour.tolist(), -1, cv2.LINE_AA, _SHIFT)


def _draw_limbs(
    picture: np.ndarray,
    limbs: list[tuple[int, int, float]],
    places: list[list[int]],
    depths: list[float],
    focal_length: float,
    colour: np.ndarray,
) -> None:
    widths = [4 * radius * focal_length / (depths[start] + depths[end]) for start, end, radius in limbs]
    shades = _SHADES if max(widths) > 4 else ((1.0, 0.9),)
    for part, brightness in shades:
        shade = (colour * brightness).tolist()
        for (start, end, _), width in zip(limbs, widths, strict=True):
            cv2.line(picture, places[start], places[end], shade, max(1, round(width * part - 0.7)), cv2.LINE_AA, _SHIFT)
