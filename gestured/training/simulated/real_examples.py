"""Labelled windows of real people's hand tracks, varied so that a few people stand for many."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from gestured.capture.tracks import read_track
from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip, read_labels
from gestured.evaluation.playback import is_track
from gestured.gestures import GESTURES, OPPOSITE, POSES
from gestured.hand import WRIST, palm_length, palm_origin
from gestured.recognition.features import SPAN, Observations
from gestured.recognition.motion import BLOB_SIZE
from gestured.simulation.dice import Dice
from gestured.simulation.skeleton import rotation
from gestured.teaching.stroke_finding import find_stroke
from gestured.teaching.variation import distorted
from gestured.training.labels import labels_both_ways
from gestured.training.simulated.gesture_examples import CLASSES, Labelled, drawn_windows

_LONGEST = 4.0  # seconds of a clip that are used at once
_ADJUSTING = 0.4  # palm lengths; a hand that roams further may pass for a casual stroke
TIME_SCALES = 0.75, 1.4
_REVERSIBLE = ("palm_to_fist", "fist_to_palm", "turn_clockwise", "turn_counterclockwise")  # a swipe has a way back


@dataclass(frozen=True)
class RealPeople:
    clips: tuple[Clip, ...]

    @classmethod
    def read(cls, labels: Path, left_out: Collection[str] = ()) -> "RealPeople":
        """The trainable hand tracks of one stroke, a pose or no gesture."""
        known = {(), *((name,) for name in (*GESTURES, *POSES))}
        clips = [c for c in read_labels(labels) if c.trainable and is_track(c.file) and c.gestures in known]
        left_out = {person.casefold() for person in left_out}
        if unknown := sorted(left_out - {clip.person.casefold() for clip in clips}):
            raise GesturedError(f"{labels}: it lists no trainable hand tracks of {unknown[0]}")
        clips = [clip for clip in clips if clip.person.casefold() not in left_out]
        if not clips:
            raise GesturedError(f"{labels}: it lists no trainable hand tracks of the built-in gestures")
        for clip in clips:  # a wrong name or time should not surface after minutes of work
            if not ((_track(clip.file).time >= clip.start) & (_track(clip.file).time <= clip.end)).any():
                raise GesturedError(f"{clip.file}: it has no frame from {clip.start:g} to {clip.end:g} s")
        return cls(tuple(clips))

    def examples(self, seed: str) -> tuple[np.ndarray, np.ndarray]:
        """One clip's windows [N, 8, features], and which answers to each are right [N, 2, classes]."""
        dice = Dice(f"real/{seed}")
        return drawn_windows(self.any_take(dice)[1], dice, TIME_SCALES)

    def any_take(self, dice: Dice) -> tuple[Clip, Labelled]:
        clip = self.clips[dice.count(0, len(self.clips) - 1)]
        seen = _replayed(clip, dice)
        gestures = [name for name in clip.gestures if name in GESTURES]
        also_right = [*gestures, *clip.tolerated]  # a clip may repeat its gesture
        if gestures and gestures[0] in _REVERSIBLE and dice.chance(0.4):
            seen, gestures = replace(seen, points=seen.points[::-1]), [OPPOSITE[gestures[0]]]
            also_right = [OPPOSITE.get(name, name) for name in also_right]
        strokes = list(filter(None, (find_stroke(name, seen.time, seen.points) for name in gestures)))
        labels, keep = labels_both_ways(seen.time, [replace(each, is_subtle=True) for each in strokes], CLASSES)
        labels |= np.isin(CLASSES, also_right) & labels[..., :1]
        roaming = 0 if gestures else dice.pick({0.0: 1, dice.scale(0.15, 1.2): 3})
        labels[:, 1] |= roaming > _ADJUSTING
        return clip, Labelled(_varied(seen, dice, roaming), labels, keep)


def _replayed(clip: Clip, dice: Dice) -> Observations:
    """At a recogniser's rate. The hand may have waited in its first pose, and may stay in its last."""
    track = _track(clip.file)
    start = dice.between(clip.start, max(clip.start, clip.end - _LONGEST))
    end = min(clip.end, start + _LONGEST)
    before, after = (dice.pick({0.0: 1, dice.between(0, most): 2}) for most in (SPAN / 2, 0.5))
    time = np.arange(start - before, end + after, 1 / dice.pick({15.0: 2, dice.between(9, 15): 1}))
    own = np.flatnonzero((track.time >= clip.start) & (track.time <= clip.end))
    frames = np.interp(time.clip(start, end), track.time[own], own).round().astype(int)
    return Observations(time, track.points[frames], None, track.aspect)


def _varied(seen: Observations, dice: Dice, roaming: float) -> Observations:
    """A larger or smaller stroke, tilted, nearer or further, anywhere in the picture, as a track or a video.

    The recorded hands that make no stroke keep still, which would teach that any real hand that moves makes one.
    So they are carried about, by some `roaming` palm lengths.
    """
    found = seen.points[~np.isnan(seen.points[:, WRIST, 0])]
    if not len(found):
        return seen
    centre = palm_origin(seen.points)
    size, drift = np.median(palm_length(found)), roaming * dice.drift(seen.time, dice.between(1, 3), 5)
    path = (centre - np.nanmean(centre, axis=0)) * dice.scale(0.85, 1.5) + size * drift[:, None, :3] * (1, 0.8, 0)
    shape = (seen.points - centre) @ rotation(2, 0.3 * drift[:, 3]) @ rotation(0, 0.4 * drift[:, 4])
    points = (shape + path) @ rotation(2, dice.around(0, 0.17)) * dice.scale(0.06, 0.4) / size
    points += (seen.aspect * dice.between(0.25, 0.75), dice.between(0.3, 0.75), 0)
    blobs = np.zeros((len(points), BLOB_SIZE), np.float32) if dice.chance(0.5) else None
    return distorted(replace(seen, points=points, blobs=blobs), dice)


_track = cache(read_track)
