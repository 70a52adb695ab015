"""The people whom ContextNet learns from: made up, filmed and real."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gestured.gestures import GESTURES, POINT
from gestured.hand import POINT_COUNT, WRIST
from gestured.recognition.features import Observations
from gestured.recognition.scene import Scene
from gestured.recognition.scheduler import Attention
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting, random_manner
from gestured.simulation.idling import AFTER_WAKING, hold_palm, hover
from gestured.simulation.ordinary import finger_to_the_face
from gestured.simulation.pinching import steer
from gestured.simulation.skeleton import Pose
from gestured.teaching.variation import distorted
from gestured.training.batches import Examples
from gestured.training.context.stretches import Answer, stretches
from gestured.training.simulated import real_examples
from gestured.training.simulated.filmed_examples import on_film
from gestured.training.simulated.gesture_examples import (
    Labelled,
    close_to_the_lens,
    forget_before,
    labels_of,
    wakings_from_sleep,
    with_made_up_errors,
)

_GESTURE_SHARE, _WOKEN_SHARE = 0.4, 0.65  # of the acts
_TIME_SCALES = 0.85, 1.18
_VIEWS = 4  # of each filmed person
_SHOWN = 65  # degrees of twist, up to which a finger that is out may be meant to point
_NO_HAND = np.full((POINT_COUNT, 3), np.nan, np.float32)


def made_up(seed: str) -> Examples:
    """One person's hand points, with made-up tracking errors."""
    dice = Dice(f"context/{seed}")
    poor_camera = dice.chance(0.06)
    recording = close_to_the_lens(dice) if poor_camera else _anyone(dice)
    labelled = with_made_up_errors(recording, dice, poor_camera)
    return stretches(labelled, *_put_away_and_pointing(recording, labelled.seen), dice, _TIME_SCALES)


def filmed(seed: str) -> Examples:
    """One person on rendered video, as our tracker sees them."""
    dice = Dice(f"filmed/{seed}")
    setting = replace(Setting.random(dice), distance=dice.scale(0.3, 0.9))
    recording = Episode(dice, setting).improvise(3, _GESTURE_SHARE, _WOKEN_SHARE).record()
    height = 240 if setting.distance < 0.55 else 360
    return _of_each_hand(*on_film(recording, dice, height, Attention.PINCH), dice)


def real(people: real_examples.RealPeople, seed: str) -> Examples:
    dice = Dice(f"real context/{seed}")
    clip, labelled = people.any_take(dice)
    pointing = np.full(len(labelled.keep), Answer.YES if POINT in clip.gestures else Answer.EITHER)
    return stretches(labelled, np.zeros(len(pointing), bool), pointing, dice, real_examples.TIME_SCALES)


def _anyone(dice: Dice) -> Recording:
    """So long a memory must also know long pauses, and acts that follow one another with no rest."""
    episode = Episode(dice, Setting.random(dice))
    for _ in range(7):
        act = dice.pick({"usual": 15, "two gestures": 1.5, "hovering": 1, "long pause": 1, "finger": 2.5})
        first, second = (dice.pick(dict.fromkeys(GESTURES, 1)) for _ in range(2))
        if act == "usual":
            episode.improvise(1, _GESTURE_SHARE, _WOKEN_SHARE)
        elif act == "two gestures":
            episode.gesture(first, random_manner(dice)).gesture(second, random_manner(dice)).rest()
        elif act == "hovering":
            episode.ordinary(hover).gesture(first, random_manner(dice)).rest()
        elif act == "long pause":
            hold_palm(episode.performance, (1.5, 3.5))
            if dice.chance(0.5) and first != "fist_to_palm":
                episode.gesture(first, replace(random_manner(dice), from_a_palm=True)).rest()
            else:
                episode.ordinary(dice.pick(AFTER_WAKING)).rest()
        else:
            if dice.chance(0.7):
                hold_palm(episode.performance)
            episode.ordinary(dice.pick({steer: 3, finger_to_the_face: 2})).rest()
    return episode.record()


def _of_each_hand(recording: Recording, scenes: list[Scene], dice: Dice) -> Examples:
    """A hand that takes over knows nothing of the one before, and is judged only while it is the one followed."""
    time, blobs = recording.time, np.array([scene.moments[-1].blob for scene in scenes])
    followed = np.array([scene.hand.identity if scene.hand else 0 for scene in scenes])
    parts = []
    for identity in np.unique(followed).tolist() * _VIEWS:
        hands = (scene.hand for scene in scenes if scene.hand and scene.hand.identity == identity)
        found = {then: sighting.points for hand in hands for then, sighting in hand.path}
        points = np.array([found.get(then, _NO_HAND) for then in time.tolist()])
        forget_before(wakings_from_sleep(recording, dice), time, points)
        labels, keep = labels_of(recording, points, blobs, dice)
        seen = Observations(time, points, blobs, scenes[0].aspect)
        labelled = Labelled(distorted(seen, dice) if dice.chance(0.15) else seen, labels, keep * (followed == identity))
        parts.append(stretches(labelled, *_put_away_and_pointing(recording, seen), dice, _TIME_SCALES))
    inputs, answers = map(np.concatenate, zip(*parts, strict=True))
    return inputs, answers


def _put_away_and_pointing(recording: Recording, seen: Observations) -> tuple[np.ndarray, np.ndarray]:
    """[T] each: is the hand being put away, and the answer to whether it points on purpose."""
    time, pose = recording.time, Pose(*recording.poses.T)

    def during(spans: Sequence[tuple[float, float]]) -> np.ndarray:
        starts, ends = np.reshape(spans, (-1, 2)).T
        return ((time[:, None] > starts) & (time[:, None] < ends)).any(axis=1)

    is_put_away, is_seen = during(recording.put_aways), ~np.isnan(seen.points[:, WRIST, 0])
    may_point = (pose.twist < _SHOWN) & (pose.first < pose.middle - 0.25)
    kinds = during(recording.pointings) & is_seen, is_put_away & ~may_point
    return is_put_away, np.select(kinds, (Answer.YES, Answer.NEVER), Answer.EITHER)
