"""Labelled windows of simulated hand tracks, for GestureNet."""

import numpy as np

from gestured.gestures import GESTURES, NO_GESTURE
from gestured.hand import PALM, WRIST, palm_centre, palm_length, square_units
from gestured.recognition.features import Observations, windows
from gestured.recognition.motion import blob
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Recording, Setting, elbow
from gestured.simulation.performance import Stroke
from gestured.simulation.tracking_errors import tracked

CLASSES = (NO_GESTURE, *GESTURES)

# A window is a gesture when it ends just after most of the core. Near either edge it may be that one or none.
_UNSURE_BEFORE = 0.2  # part of the core, before it is plain
_GESTURE_UNTIL, _UNSURE_UNTIL = 0.27, 0.47  # seconds after it

_ACTS_AN_EPISODE = 5
_KEPT_GESTURE, _KEPT_NEAR_MISS, _KEPT_OTHER = 0.5, 0.3, 0.14  # neighbouring windows are much alike


def examples(seed: str) -> tuple[np.ndarray, np.ndarray]:
    """One simulated person's windows [N, 8, features], and which answers to each are right [N, classes]."""
    dice = Dice(seed)
    recording = Episode(dice, Setting.random(dice)).improvise(_ACTS_AN_EPISODE, gesture_share=0.5).record()
    track = tracked(recording, dice)
    points = square_units(track.points, track.aspect)
    blobs = _blobs(recording, dice) if dice.chance(0.5) else None
    _start_recordings_late(points, recording, dice)
    if blobs is not None:
        _blur_swipes(points, recording, dice)

    labels, keep = _labels(recording, points, has_video=blobs is not None)
    ends = np.flatnonzero(dice.arrays.random(len(keep)) < keep)

    # The paper's time-scale normalisation: the window's length varies against the gesture's, at a random offset.
    stretched = track.time * dice.scale(0.87, 1.15)
    usable, features = windows(Observations(stretched, points, blobs, track.aspect), ends)
    return features.astype(np.float16), labels[ends][usable]


def _labels(recording: Recording, points: np.ndarray, has_video: bool) -> tuple[np.ndarray, np.ndarray]:
    """For each frame, the right answers [T, classes] and the chance that its window is kept [T]."""
    time, true = recording.time, recording.seen_points
    on_hand = np.linalg.norm(palm_centre(points) - palm_centre(true), axis=-1) < 0.6 * palm_length(true)
    labels, keep = np.zeros((len(time), len(CLASSES)), bool), np.full(len(time), _KEPT_OTHER)
    sure = np.zeros_like(labels)
    for stroke in recording.strokes:
        since, answer = time - stroke.end, CLASSES.index(stroke.gesture)
        keep[(time > stroke.start) & (since < 1.2)] = _KEPT_NEAR_MISS
        unsure_from = stroke.plain_at - _UNSURE_BEFORE * (stroke.end - stroke.start)
        labels[(time > unsure_from) & (since < _UNSURE_UNTIL), answer] = True
        plain = (time > stroke.plain_at) & (since < _GESTURE_UNTIL)
        sure[plain & _shown(stroke, time, on_hand, has_video), answer] = True
    labels[:, CLASSES.index(NO_GESTURE)] = True
    for start, end in recording.echoes:  # amid repeats no window can tell forth from back; the filter can
        keep[(time > (start + end) / 2) & (time < end + _UNSURE_UNTIL)] = 0
    is_gesture = sure.any(axis=1)
    labels[is_gesture], keep[is_gesture] = sure[is_gesture], _KEPT_GESTURE
    return labels, keep


def _start_recordings_late(points: np.ndarray, recording: Recording, dice: Dice) -> None:
    """The gate may open, or a file begin, with the hand already up."""
    for stroke in recording.strokes:
        if dice.chance(0.15):
            since = stroke.start - dice.between(-0.1, 0.5)
            points[(recording.time > since - 1.7) & (recording.time < since)] = np.nan


def _blur_swipes(points: np.ndarray, recording: Recording, dice: Dice) -> None:
    """A cheap webcam loses a swiping hand for most of the stroke, and often does not find it again."""
    for stroke in recording.strokes:
        if stroke.gesture.startswith("swipe") and stroke.end - stroke.start < 0.9 and dice.chance(0.3):
            lost = stroke.start + dice.between(0.2, 0.6) * (stroke.end - stroke.start)
            points[(recording.time > lost) & (recording.time < stroke.end + dice.between(-0.1, 1))] = np.nan


def _shown(stroke: Stroke, time: np.ndarray, on_hand: np.ndarray, has_video: bool) -> np.ndarray:
    """[T]: has the tracker shown enough of the stroke by then. Without this the network learns to guess."""
    near = on_hand & (time > stroke.start - 0.3) & (time < stroke.end + _GESTURE_UNTIL)
    if not near.any():
        return near
    part = ((time - stroke.start) / (stroke.end - stroke.start)).clip(0, 1)
    first = part[near][0]
    if has_video and stroke.gesture.startswith("swipe"):  # the difference images show the rest
        return (np.cumsum(near) >= 2) & (first < 0.5)
    return (first < 0.45) & (np.maximum.accumulate(part * near) > max(0.62, first + 0.45))


def _blobs(recording: Recording, dice: Dice) -> np.ndarray:
    """[T, 5]: the blobs that difference images would give, from discs along the arm instead of from pixels."""
    view, time = recording.view, recording.time
    points = recording.points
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
    places = np.concatenate([discs, before], axis=1)[..., :2] / (view.aspect, 1)

    # The head, the body and the camera's exposure add change of their own, more so while the arm moves.
    patches = 4
    restless = dice.scale(1e-5, 3e-3) * np.exp(1.3 * dice.drift(time, 3, patches))
    clutter = restless + areas.sum(axis=1, keepdims=True) * dice.between(0, 0.2) * dice.arrays.random(restless.shape)
    where = (0.5 + 0.2 * dice.drift(time, 1, 2 * patches)).clip(0, 1).reshape(-1, patches, 2)
    return blob(np.concatenate([areas, clutter], axis=1), np.concatenate([places, where], axis=1))
