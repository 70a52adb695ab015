"""FingerNet's examples: hands [N, ages, 21, 3], and the right answers [N, 4], which are NaN where either will do."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gestured.evaluation.labels import Clip
from gestured.gestures import HOLD_PALM, PINCH, POINT
from gestured.hand import INDEX, THUMB, WRIST, Track, palm_length, reach_of_fingers
from gestured.recognition.continuous.finger_samples import (
    AGES,
    ANSWERS,
    JUST_CLOSED,
    JUST_PARTED,
    PINCHED,
    POINTING,
    pinch_gap,
    samples_before,
)
from gestured.recognition.scheduler import Attention
from gestured.simulation import idling, ordinary, pinching
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import reach
from gestured.simulation.performance import Performance
from gestured.simulation.pinching import Touch
from gestured.simulation.postures import drifted, open_palm, raised
from gestured.simulation.skeleton import CHANNEL, Pose
from gestured.simulation.tracking_errors import tracked
from gestured.training.batches import Examples
from gestured.training.simulated.filmed_examples import shared_hand_source

_FRESH = 0.2  # seconds for which a pinch has just closed
_BLURRED = 0.07  # seconds around a touch in which the fingers are neither together nor apart
_SHOWN, _TURNED_AWAY = 88, 100  # degrees of twist; a hand at the face or round a cup shows the camera its back
_FILM_HEIGHT = 240
_LOOK_ALIKES = {
    ordinary.touch_the_face: 3,
    ordinary.drink: 2,
    pinching.dangle: 1.5,
    pinching.clench: 1.5,
    pinching.drum: 1,
    idling.relax: 0.5,
}


def simulated(seed: str) -> Examples:
    """One person's hand points, with made-up tracking errors."""
    dice = Dice(f"fingers/{seed}")
    recording, touches = _performed(dice, Setting.random(dice), acts=4)
    return _answered(recording, touches, tracked(recording, dice).points)


def filmed(seed: str) -> Examples:
    """One person on rendered video, as our tracker sees them."""
    return _answered(*_tracked_on_film(Dice(f"filmed fingers/{seed}")))


def _tracked_on_film(dice: Dice) -> tuple[Recording, list[Touch], np.ndarray]:
    setting = replace(Setting.random(dice), distance=dice.scale(0.35, 0.85), aspect=4 / 3, rate=12)
    recording, touches = _performed(dice, setting, acts=1)
    film = Film(recording, Staging(_FILM_HEIGHT, dice.between(0, 1), dice.pick({"bright": 3, "dim": 1})), dice)
    source, points = shared_hand_source(Attention.POINTER), np.full(recording.points.shape, np.nan, np.float32)
    source.reset()
    for index in np.flatnonzero(recording.view.shows(recording.seen_points).mean(axis=1) > 0.6).tolist():
        if sighting := source.see(film.frame(index), float(recording.time[index])).sighting:
            points[index] = sighting.points
    return recording, touches, points


def recorded(clip: Clip, track: Track) -> Examples:
    """A real clip has one label, so each frame's answers are worked out from that and from the clearest shapes."""
    inside = (track.time >= clip.start) & (track.time <= clip.end)
    time, points = track.time[inside], track.points[inside]
    gap = pinch_gap(points)
    first, middle, *_ = reach_of_fingers(points).T
    answers = np.full((len(time), len(ANSWERS)), np.nan, np.float32)
    answers[:, JUST_CLOSED] = answers[:, JUST_PARTED] = 0
    answers[:, PINCHED] = _either(yes=(gap < 0.2) & (middle > first + 0.35), no=(gap > 0.5) | (first < 0.9))
    answers[:, POINTING] = _either(yes=(first > 1.6) & (middle < 1), no=first < middle + 0.15)
    if PINCH in clip.gestures:
        closed = (np.nanmax(gap) - gap) / (np.nanmax(gap) - np.nanmin(gap))
        answers[:, JUST_CLOSED] = answers[:, PINCHED] = _either(yes=closed > 0.85, no=closed < 0.45)
        since = time - time[np.nanargmin(gap)]
        answers[:, JUST_PARTED] = _either(yes=(closed < 0.45) & (since < 2 * _FRESH), no=(since < 0) | (closed > 0.85))
        answers[:, POINTING] = np.where(closed > 0.85, 0, np.nan)
    elif POINT in clip.gestures:
        answers[:, PINCHED], answers[:, POINTING] = 0, 1
    elif {HOLD_PALM, "palm_to_fist"} & {*clip.gestures}:
        answers[:, PINCHED] = answers[:, POINTING] = 0
    return _sampled(time, points, answers)


def _performed(dice: Dice, setting: Setting, acts: int) -> tuple[Recording, list[Touch]]:
    episode, touches = Episode(dice, setting), []
    for _ in range(acts):
        if dice.chance(0.4):
            reach(episode.performance, raised(dice, open_palm(dice)))
            episode.performance.hold(0.3)
        if dice.chance(0.55):
            touches += _pinches(episode.performance)
        elif dice.chance(0.5 if acts > 1 else 0.15):
            episode.improvise(1, gesture_share=0.6)
        else:
            episode.ordinary(dice.pick(_LOOK_ALIKES))
    return episode.record(), touches


def _pinches(hand: Performance) -> list[Touch]:
    dice, touches = hand.dice, []
    if is_pointing := dice.chance(0.35):
        pinching.point(hand, dice.between(0.2, 0.6))
    else:
        pinching.prepare_to_pinch(hand)
    for _ in range(dice.count(1, 3)):
        if is_pointing and dice.chance(0.6):
            hand.move(drifted(dice, hand.pose, 0.04), dice.between(0.25, 0.6))
            hand.hold(dice.between(0.1, 0.4))
        if dice.chance(0.55):
            touches.append(pinching.pinch(hand, dice.scale(0.03, 0.5)))
        elif dice.chance(0.55):
            touches.append(pinching.pinch(hand, dice.scale(0.3, 1), dice.around(0, 0.06), dice.around(0, 0.05)))
        else:
            touches.append(pinching.fling(hand, dice.around(0, 0.07), dice.around(0, 0.07)))
        hand.hold(dice.scale(0.05, 0.6))
    return touches


def _answered(recording: Recording, touches: list[Touch], points: np.ndarray) -> Examples:
    truth = recording.seen_points
    is_this_hand = np.abs(points - truth)[:, WRIST, :2].max(axis=1) < 0.7 * palm_length(truth)
    points = np.where(is_this_hand[:, None, None], points, np.nan)
    answers = _true_answers(recording, touches)
    if not np.nansum(np.abs(points[..., 2])):  # with no depth, the back of a hand looks like the other's palm
        answers[recording.poses[:, CHANNEL["twist"]] > _SHOWN] = np.nan
    return _sampled(recording.time, points, answers, touches)


def _true_answers(recording: Recording, touches: list[Touch]) -> np.ndarray:
    time, points, pose = recording.time, recording.points, Pose(*recording.poses.T)
    gap = np.linalg.norm(points[:, THUMB[-1]] - points[:, INDEX[-1]], axis=-1) / recording.hand.palm_length
    straightest = np.min([pose.middle, pose.ring, pose.little], axis=0)
    finger = points[:, INDEX[-1]] - points[:, INDEX[0]]
    downward = finger[:, 1] / np.linalg.norm(finger, axis=-1)
    # Ordinary hands pinch too, around a crumb or in a sign, and nothing in their shape says that it is not meant.
    by_chance = (gap < 0.25) & (pose.first < 0.72) & ((np.abs(pose.first - pose.middle) > 0.2) | (pose.touch > 0.6))
    by_chance &= pose.twist < _SHOWN
    after_chance = time - np.maximum.accumulate(np.where(by_chance, time, -np.inf)) < 2 * _FRESH
    answers = np.zeros((len(time), len(ANSWERS)), np.float32)
    answers[by_chance, JUST_CLOSED] = answers[after_chance, JUST_PARTED] = np.nan
    answers[(gap < 0.35) & (pose.first < 0.72) & (pose.twist < _SHOWN), PINCHED] = np.nan
    for start, end in touches:
        answers[(time > start - _BLURRED) & (time < end + _BLURRED) & (gap < 0.5), :JUST_PARTED] = np.nan
        answers[(time > end) & (time < end + AGES[-1]), JUST_PARTED] = np.nan
        answers[(time > start) & (time < end), PINCHED:POINTING] = 1, 0
        answers[(time > start) & (time < min(start + _FRESH, end)), JUST_CLOSED] = 1
        answers[(time > end + _BLURRED) & (time < end + _BLURRED + _FRESH) & (pose.touch < 0.5), JUST_PARTED] = 1
    is_other_shape = (pose.first > 0.5) | (straightest < pose.first + 0.3) | (answers[:, PINCHED] == 1)
    answers[:, POINTING] = _either(
        yes=(pose.first < 0.25) & (straightest > 0.65) & (downward < 0.3) & (pose.twist < _SHOWN),
        no=is_other_shape | (downward > 0.7) | (pose.twist > _TURNED_AWAY),
    )
    return answers


def _either(yes: np.ndarray, no: np.ndarray) -> np.ndarray:
    return np.select([no, yes], [0, 1], np.nan)


def _sampled(time: np.ndarray, points: np.ndarray, answers: np.ndarray, touches: Iterable[Touch] = ()) -> Examples:
    """As in recognition, the oldest sample of a long pinch stays the open hand before it."""
    seen = np.isfinite(points).all(axis=(1, 2))
    time, points = time[seen], points[seen].astype(np.float32)
    samples = np.array([samples_before(time, now) for now in time], int).reshape(-1, len(AGES))
    for start, end in touches:
        if len(closing := np.flatnonzero((time > start - 2 * _FRESH) & (time < start))):
            during, widest = (time > start) & (time < end + _FRESH), closing[pinch_gap(points[closing]).argmax()]
            samples[during, -1] = np.minimum(samples[during, -1], widest)
    return points[samples], answers[seen]
