"""Labelled windows of simulated hand tracks, for GestureNet."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gestured.gestures import GESTURES, NO_GESTURE
from gestured.hand import palm_centre, palm_length
from gestured.recognition.features import LARGE_BLOB, Observations, windows
from gestured.recognition.motion import BLOB_AREA, BLOB_CENTRE, blob
from gestured.simulation.changes import patches_of_change
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting, random_manner
from gestured.simulation.performance import GESTURE_UNTIL, Stroke
from gestured.simulation.tracking_errors import tracked
from gestured.teaching.variation import distorted
from gestured.training.labels import labels_both_ways

CLASSES = (NO_GESTURE, *GESTURES)

_SWIPES = {"swipe_left": 1, "swipe_right": -1}
_WHOLE_SWEEP = 0.33  # of the picture's width
# Signing hands make small sideways swipes all the time, so strict judging is taught to refuse some of them.
_REFUSED_SHARE = 0.35

_ACTS_AN_EPISODE = 5
_TIME_SCALES = 0.87, 1.15


class Labelled(NamedTuple):
    """What was seen of one person."""

    seen: Observations
    labels: np.ndarray  # [T, 2, classes]: the right answers for the window that ends at each frame
    keep: np.ndarray  # [T]: the chance that it is trained on


def examples(seed: str) -> tuple[np.ndarray, np.ndarray]:
    """One simulated person's windows [N, 8, features], and which answers to each are right [N, 2, classes]."""
    dice = Dice(seed)
    poor_camera = dice.chance(0.12)
    recording = close_to_the_lens(dice) if poor_camera else _anyone(dice)
    return drawn_windows(with_made_up_errors(recording, dice, poor_camera), dice, _TIME_SCALES)


def with_made_up_errors(recording: Recording, dice: Dice, poor_camera: bool) -> Labelled:
    track = tracked(recording, dice)
    points = track.points
    blobs = blob(*patches_of_change(recording, dice)) if poor_camera or dice.chance(0.45) else None
    _start_recordings_late(points, recording, dice)
    if blobs is not None:
        _blur_swipes(points, recording, dice)
    if poor_camera:  # the hand is hardly ever found
        points[dice.drift(track.time, 6, 1)[:, 0] < dice.between(0.5, 3)] = np.nan

    labels, keep = labels_of(recording, points, blobs, dice)
    seen = Observations(track.time, points, blobs, track.aspect)
    return Labelled(distorted(seen, dice) if dice.chance(0.4) else seen, labels, keep)


def drawn_windows(labelled: Labelled, dice: Dice, time_scales: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
    """The paper's time-scale normalisation: the window's length varies against the gesture's, at a random offset."""
    seen, labels, keep = labelled
    ends = np.flatnonzero(dice.arrays.random(len(keep)) < keep)
    usable, features = windows(replace(seen, time=seen.time * dice.scale(*time_scales)), ends)
    return features.astype(np.float16), labels[ends][usable]


def _anyone(dice: Dice) -> Recording:
    return Episode(dice, Setting.random(dice)).improvise(_ACTS_AN_EPISODE, gesture_share=0.5).record()


def close_to_the_lens(dice: Dice) -> Recording:
    episode = Episode(dice, replace(Setting.random(dice), distance=dice.between(0.2, 0.4)))
    for gesture in _SWIPES:
        episode.improvise(2, gesture_share=0.2).gesture(gesture, random_manner(dice)).rest()
    return episode.record()


def labels_of(
    recording: Recording, points: np.ndarray, blobs: np.ndarray | None, dice: Dice
) -> tuple[np.ndarray, np.ndarray]:
    """For each frame, the right answers [T, 2, classes] and the chance that its window is kept [T]."""
    time, true = recording.time, recording.seen_points
    on_hand = np.linalg.norm(palm_centre(points) - palm_centre(true), axis=-1) < 0.6 * palm_length(true)

    def is_shown(stroke: Stroke) -> np.ndarray:
        shown = _shown(stroke, time, on_hand, has_video=blobs is not None)
        return shown if blobs is None else shown | _swept(stroke, time, blobs)

    labels, keep = labels_both_ways(time, recording.strokes, CLASSES, is_shown, recording.echoes, recording.near_misses)
    for stroke in recording.strokes:
        if stroke.is_subtle and stroke.gesture in _SWIPES and dice.chance(_REFUSED_SHARE):
            labels[stroke.windows(time)[1], 0] = np.isin(CLASSES, NO_GESTURE)
    return labels, keep


def wakings_from_sleep(recording: Recording, dice: Dice) -> list[float]:
    """Recognition forgets what came before these. At the other held palms it was awake already."""
    return [time for time in recording.wakings if dice.chance(0.6)]


def forget_before(moments: list[float], time: np.ndarray, points: np.ndarray) -> None:
    for since in moments:
        points[(time > since - 1.7) & (time < since)] = np.nan


def _start_recordings_late(points: np.ndarray, recording: Recording, dice: Dice) -> None:
    """The gate may open, or a file begin, with the hand already up."""
    starts = [stroke.start - dice.between(-0.1, 0.7) for stroke in recording.strokes if dice.chance(0.25)]
    forget_before(starts + wakings_from_sleep(recording, dice), recording.time, points)


def _blur_swipes(points: np.ndarray, recording: Recording, dice: Dice) -> None:
    """A cheap webcam loses a swiping hand for most of the stroke, and often does not find it again."""
    for stroke in recording.strokes:
        if stroke.gesture in _SWIPES and not stroke.is_subtle and stroke.end - stroke.start < 0.9 and dice.chance(0.3):
            lost = stroke.start + dice.between(0.2, 0.6) * (stroke.end - stroke.start)
            points[(recording.time > lost) & (recording.time < stroke.end + dice.between(-0.1, 1))] = np.nan


def _shown(stroke: Stroke, time: np.ndarray, on_hand: np.ndarray, has_video: bool) -> np.ndarray:
    """[T]: has the tracker shown enough of the stroke by then. Without this the network learns to guess."""
    near = on_hand & (time > stroke.start - 0.3) & (time < stroke.end + GESTURE_UNTIL)
    if not near.any():
        return near
    if stroke.plain_at > stroke.end and not on_hand[np.abs(time - stroke.plain_at) < 0.15].any():
        return near & False
    part = ((time - stroke.start) / (stroke.end - stroke.start)).clip(0, 1)
    first = part[near][0]
    if has_video and stroke.gesture in _SWIPES and not stroke.is_subtle:  # the difference images show the rest
        return (np.cumsum(near) >= 2) & (first < 0.5)
    return (first < 0.45) & (np.maximum.accumulate(part * near) > max(0.62, first + 0.45))


def _swept(stroke: Stroke, time: np.ndarray, blobs: np.ndarray) -> np.ndarray:
    """[T]: have the difference images alone shown a swipe by then."""
    way = _SWIPES.get(stroke.gesture, 0)
    large = (time > stroke.start) & (time < stroke.end + 0.1) & (blobs[:, BLOB_AREA] >= LARGE_BLOB)
    across = way * blobs[:, BLOB_CENTRE][:, 0]
    return np.maximum.accumulate((across - across[large.argmax()]) * large) >= _WHOLE_SWEEP
