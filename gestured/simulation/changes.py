"""What difference images of a recording would show, worked out without drawing it."""

import numpy as np

from gestured.hand import PALM, WRIST
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Recording, elbow

Patches = tuple[np.ndarray, np.ndarray]  # areas [T, N] and places [T, N, 2], in 0..1 of the picture


def patches_of_change(recording: Recording, dice: Dice) -> Patches:
    arm = _arm(recording, dice)
    sources = [arm, _clutter(recording.time, arm[0].sum(axis=1, keepdims=True), dice)]
    if dice.chance(0.3):
        sources.append(_body(recording.time, dice))
    areas, places = zip(*sources, strict=True)
    return np.concatenate(areas, axis=1), np.concatenate(places, axis=1)


def _arm(recording: Recording, dice: Dice) -> Patches:
    """Discs along the arm, where they are and where they were."""
    view, points = recording.view, recording.points
    wrist, joint = points[:, WRIST], elbow(recording.shoulder, points)
    arm = [wrist + (joint - wrist) * part for part in (0.15, 0.4, 0.65, 0.9)] + [(joint + recording.shoulder) / 2]
    hand = points[:, [*PALM, 3, 7, 11, 15, 19]]
    discs = view.project(np.concatenate([hand, np.stack(arm, axis=1)], axis=1))
    radii = np.array([0.019] * hand.shape[1] + [0.035] * len(arm)) * view.focal_length / discs[..., 2]
    contrast = np.repeat([dice.between(0.4, 1), dice.between(0.1, 1)], [hand.shape[1], len(arm)])

    before = np.concatenate([discs[:1], discs[:-1]])
    uncovered = np.minimum(np.linalg.norm((discs - before)[..., :2], axis=-1) / (2 * radii), 1)
    areas = np.pi * radii**2 / view.aspect * uncovered * contrast * dice.arrays.uniform(0.4, 1.3, radii.shape)
    areas = np.concatenate([areas * view.shows(discs), areas * view.shows(before)], axis=1)
    return areas, np.concatenate([discs, before], axis=1)[..., :2] / (view.aspect, 1)


def _clutter(time: np.ndarray, arm_area: np.ndarray, dice: Dice) -> Patches:
    """The head and the camera's exposure add change of their own, more so while the arm moves."""
    patches = 4
    restless = dice.scale(1e-5, 3e-3) * np.exp(1.3 * dice.drift(time, 3, patches))
    clutter = restless + arm_area * dice.between(0, 0.2) * dice.arrays.random(restless.shape)
    where = (0.5 + 0.2 * dice.drift(time, 1, 2 * patches)).clip(0, 1).reshape(-1, patches, 2)
    return clutter, where


def _body(time: np.ndarray, dice: Dice) -> Patches:
    """Twice, someone walks by, leans over or sits down: a tall blob that drifts, and is slower than a swipe."""
    areas, places = np.zeros((len(time), 4)), np.zeros((len(time), 4, 2))
    for _ in range(2):
        way, travel = dice.side(), dice.pick({1.1: 1, dice.between(0.1, 0.5): 1})
        seconds = dice.between(0.3, 1) + travel * dice.between(0.6, 1.6)
        part = (time - dice.between(0, time[-1])) / seconds
        during = (part > 0) & (part < 1)
        across = dice.around(0.5, 0.05) + way * travel * (part[during] - 0.5)
        corners = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]]) * (dice.between(0.05, 0.22), dice.between(0.2, 0.3))
        places[during] = (np.column_stack([across, across * 0 + dice.between(0.45, 0.62)])[:, None] + corners).clip(
            0, 1
        )
        areas[during] = dice.scale(0.01, 0.08) * np.sin(np.pi * part[during, None]) ** 0.5
    return areas * dice.arrays.uniform(0.6, 1.4, areas.shape), places
