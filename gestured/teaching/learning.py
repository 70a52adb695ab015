"""Demonstrations to labelled windows, and those to a network."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gestured.gestures import GESTURES, NO_GESTURE
from gestured.recognition.features import Observations
from gestured.recognition.taught import UNDER_WAY, Taught, taught_windows
from gestured.simulation.dice import Dice
from gestured.teaching import variation
from gestured.teaching.background import anyone
from gestured.teaching.demonstration import Demonstration
from gestured.teaching.example import LEAST_PROGRESS
from gestured.teaching.fitting import fit
from gestured.teaching.outline import Outline, shape_of
from gestured.teaching.stroke_finding import progress_of

_PEOPLE, _KEPT = 130, 0.4  # simulated strangers, and the part of their windows that is used
_MOST_VARIATIONS, _FEWEST_VARIATIONS, _ALL_VARIATIONS = 300, 80, 1500  # the time to learn must stay bounded
_NEAR_MISSES = 0.06  # for each variation, and each unit of their weights
_WINDOWS_A_VARIANT = 6  # of the gesture, and of what surrounds it
_SAME_SHAPE, _SAME_PART = 0.4, 0.32  # between two shapes: in all, and in any one number
_HELD_FRAMES = 4
_ALIKE, _SAME_STROKE = 0.55, 0.8  # distances between outlines
_SETTING_OFF = 0.3  # the part of a stroke before which it could become anything
_POSE_ODDS = 2.5  # near misses of a pose are far more common in training than in life

# Seconds.
_HELD_AFTER, _NOT_YET_HELD = 0.25, -0.05  # from the start of a pose
_SEVERAL_SWINGS = 0.8  # less of a to and fro looks like one stroke
_WAY_BACK = 0.9  # from the end of a stroke


def learn(all_shown: Sequence[Demonstration]) -> Taught:
    """The same examples always give the same network."""
    dice = Dice("teaching")
    people = [anyone(dice, all_shown) for _ in range(_PEOPLE)]
    strangers = [
        _windows(
            variation.distorted(each, dice), _unlike(each, all_shown) & (dice.arrays.random(len(each.time)) < _KEPT)
        )
        for each in people
    ]
    count = np.clip(_ALL_VARIATIONS // len(all_shown), _FEWEST_VARIATIONS, _MOST_VARIATIONS)
    pools, misses = {}, []
    for shown in all_shown:
        made = zip(*(_performed(shown, dice, people) for _ in range(count)), strict=True)
        pools[shown.name], under_way, others = map(np.concatenate, made)
        if len(under_way):
            pools[shown.name + UNDER_WAY] = under_way
        misses += [others, *_near_misses(shown, all_shown, dice, count)]
    taught = fit(
        (NO_GESTURE, *pools), [*pools.values()], np.concatenate(misses), np.concatenate(strangers), dice.arrays
    )
    of_class = [shown for name in pools for shown in all_shown if shown.name == name.removesuffix(UNDER_WAY)]
    taught.layers[-1][1:] += [np.log(_POSE_ODDS) * shown.is_pose for shown in of_class]
    subtle = frozenset(shown.name for shown in all_shown if shown.is_subtle)
    return replace(taught, depths=(0.0, *(shown.depth for shown in of_class)), subtle=subtle)


def _unlike(seen: Observations, all_shown: Sequence[Demonstration]) -> np.ndarray:
    """[T]: simulated people hold up two fingers too, and that must not count against a pose."""
    shapes = shape_of(seen.points)
    is_alike = np.zeros(len(shapes), bool)
    for outline in (outline for shown in all_shown if shown.is_pose for outline in shown.outlines):
        is_alike |= np.abs(shapes - outline.shape).max(axis=1) < _SAME_PART
    return np.convolve(is_alike, np.ones(_HELD_FRAMES))[: len(shapes)] < _HELD_FRAMES - 1


def _performed(shown: Demonstration, dice: Dice, people: list[Observations]) -> list[np.ndarray]:
    """One variation's windows: of the gesture, of its being under way, and of neither."""
    variant = _variant(shown, dice)
    time, core = variant.time, variant.core
    if shown.is_pose:
        if dice.chance(0.4):
            variant = variation.with_a_looser_thumb(variant, dice)
        if dice.chance(0.5):
            variant = variation.amid(variant, people[dice.count(0, len(people) - 1)], dice)
        is_gesture = (time > _HELD_AFTER) & (time < max(core.end, _HELD_AFTER) + 0.1)
        is_none = time < _NOT_YET_HELD
    else:
        variant = variation.larger_or_smaller(variant, dice)
        if dice.chance(0.3):
            variant = variation.with_no_past(variant, dice)
        if shown.is_repetitive:
            core = replace(core, end=core.end + 0.1, plain_at=max(core.plain_at, min(core.end + 0.1, _SEVERAL_SWINGS)))
        is_gesture, may_be = core.windows(time)
        is_none = ~may_be
    seen = variation.observed(variant, dice, _other_hand(shown, dice))
    is_under_way = is_none & (time > _SETTING_OFF * core.end) & (time < core.end + _WAY_BACK)
    # The first swing of a wave is no different from a stroke, and must not silence one.
    is_under_way &= shown.name in GESTURES or not (shown.is_pose or shown.is_to_and_fro)
    kinds = [_some(frames, dice) for frames in (is_gesture, is_under_way, is_none & ~is_under_way & (time > -0.6))]
    usable, features = taught_windows(seen, np.concatenate(kinds))
    return np.split(features, [usable[:end].sum() for end in np.cumsum([len(kind) for kind in kinds[:-1]])])


def _near_misses(
    shown: Demonstration, all_shown: Sequence[Demonstration], dice: Dice, count: int
) -> Iterator[np.ndarray]:
    """Without these the network would learn to tell the user's real hand from simulated ones, and no more."""
    poses = [outline for each in all_shown if each.is_pose for outline in each.outlines]
    kinds = {variation.garbled: 2.0}
    if shown.is_pose:
        kinds |= {variation.with_another_finger: 4, variation.carried: 1.5}
    else:
        backwards = [Outline.of(each.during(core)[::-1], is_pose=False) for each, core in shown.parts]
        has_a_direction = all(each.distance(backwards) > _ALIKE for each in all_shown)
        kinds |= {variation.merely_raised: 5, variation.calmed: 4 * shown.is_repetitive}
        kinds |= {variation.backwards: 3 * has_a_direction, variation.swept: 4, variation.glimpsed: 2}
        kinds |= {variation.halved: 6 * shown.is_as_named}
        kinds |= {variation.within_a_swipe: 6 * (shown.is_as_named and not shown.name.startswith("swipe"))}
    for _ in range(round(count * sum(kinds.values()) * _NEAR_MISSES)):
        kind = dice.pick(kinds)
        variant = kind(_variant(shown, dice), dice)
        if kind in (variation.with_another_finger, variation.merely_raised) and _holds_one_of(variant, poses):
            continue
        if kind in (variation.swept, variation.halved) and _moves_like_one_of(variant, all_shown):
            continue
        seen = variation.observed(variant, dice, _other_hand(shown, dice))
        yield _windows(
            seen, _some((variant.time > 0) & (variant.time < variant.core.end + 1), dice, 2 * _WINDOWS_A_VARIANT)
        )


def _holds_one_of(variant: variation.Variant, poses: list[Outline]) -> bool:
    held = variant.points[
        ~np.isnan(variant.points[:, 0, 0]) & (variant.time > -0.2) & (variant.time < variant.core.end)
    ]
    return not len(held) or any(Outline.of(held, is_pose=True).distance(pose) < _SAME_SHAPE for pose in poses)


def _moves_like_one_of(variant: variation.Variant, all_shown: Sequence[Demonstration]) -> bool:
    points = variant.points[(variant.time >= 0) & (variant.time <= variant.core.end + 0.1)]
    points = points[~np.isnan(points[:, 0, 0])]

    def is_like(shown: Demonstration) -> bool:
        if shown.is_as_named:
            return bool(np.diff(progress_of(shown.name, points)[[0, -1]])[0] > LEAST_PROGRESS)
        return shown.distance([Outline.of(points, is_pose=False)]) < _SAME_STROKE

    return len(points) < 2 or any(is_like(shown) for shown in all_shown if not shown.is_pose)


def _variant(shown: Demonstration, dice: Dice) -> variation.Variant:
    example, core = shown.parts[dice.count(0, len(shown.parts) - 1)]
    pace = dice.scale(0.7, 1.45)
    if shown.is_pose and dice.chance(0.5):  # how long it was held in the example means nothing
        pace = dice.scale(0.4, 2.5) / (core.end - core.start)
    return variation.retimed(example, core, dice, pace)


def _other_hand(shown: Demonstration, dice: Dice) -> bool:
    """A pose suits either hand. In a mirror a movement may be another one, as a circle is."""
    return shown.is_pose and shown.name not in GESTURES and dice.chance(0.35)


def _some(frames: np.ndarray, dice: Dice, count: int = _WINDOWS_A_VARIANT) -> np.ndarray:
    return dice.arrays.permutation(np.flatnonzero(frames))[:count]


def _windows(seen: Observations, frames: np.ndarray) -> np.ndarray:
    return taught_windows(seen, np.arange(len(seen.time))[frames])[1]
