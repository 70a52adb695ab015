"""Why a try did not count, from what was measured during it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gestured.hand import palm_centre, palm_length
from gestured.ui.instructions import instruction, title
from gestured.ui.practice.extent import extent_of
from gestured.ui.window.sight import Sight

DARK = 0.25  # brightness
SMALL_PALM = 0.05  # picture heights: about two metres from a usual webcam
_EDGE = 1.0  # palm lengths; a hand last seen this near a side went out there
_RESEMBLES = 0.4  # a score
_SHORT = 0.8  # of a whole stroke
_OFTEN_LOST = 0.7  # the part of the frames with a hand


class Reason(NamedTuple):
    headline: str
    detail: str


def hindrance(sights: Sequence[Sight]) -> Reason | None:
    """What would spoil any gesture."""
    if (brightness := float(np.median([sight.brightness for sight in sights]))) < DARK:
        return Reason(
            "Too dark", f"The picture reaches only {brightness:.0%} of white. Light your hand from the front."
        )
    hands = [sight.points for sight in sights if sight.points is not None]
    if hands and (size := float(np.median(palm_length(np.array(hands))))) < SMALL_PALM:
        return Reason("Too far", f"Your palm is only {size:.0%} of the picture's height. Come closer.")
    return None


def mistaken_for(other: str, gesture: str) -> Reason:
    return Reason(f"That looked like {title(other).lower()}", instruction(gesture))


def explain(gesture: str, sights: Sequence[Sight], thresholds: Mapping[str, float]) -> Reason:
    """For a try in which nothing fired. Causes come before their effects: a dark picture also shortens the track."""
    peaks = {name: max(sight.scores[name] for sight in sights) for name in thresholds}
    seen = [index for index, sight in enumerate(sights) if sight.points is not None]
    if sum(sight.scores.get(gesture, 0) >= thresholds.get(gesture, 1) for sight in sights) > 2:
        return Reason(
            "Seen, but passed over",
            "Rest your hand for a second before the gesture. If your bindings name one hand, use that one.",
        )
    if reason := hindrance(sights):
        return reason
    if not seen:
        return Reason("No hand found", "Something moved, but no hand showed. Come closer, with your hand in view.")
    if side := _side_left_by(sights):
        return Reason("Your hand left the picture", f"It went out at the {side}. Stay nearer the middle, or sit back.")
    if peaks[likeliest := max(peaks, key=peaks.__getitem__)] >= _RESEMBLES and likeliest != gesture:
        return mistaken_for(likeliest, gesture)
    if (tracked := len(seen) / (seen[-1] - seen[0] + 1)) < _OFTEN_LOST:
        return Reason("Your hand was lost on the way", f"It showed in {tracked:.0%} of the frames. Go more slowly.")
    if (extent := extent_of(gesture, sights)) and extent.part < _SHORT:
        return Reason("Stroke too short", f"You made {extent.part:.0%} of the movement. {extent.advice}")
    return Reason(
        "Not clear enough",
        f"It scored {peaks[gesture]:.2f} at best, and has to stay above {thresholds[gesture]:.2f}. "
        "Pause, make one brisk movement, and pause again.",
    )


def _side_left_by(sights: Sequence[Sight]) -> str | None:
    """As the window shows it. Never the bottom, where every lowered hand goes."""
    for sight, following in zip(sights, [*sights[1:], None], strict=True):
        if sight.points is not None and (following is None or following.points is None):
            x, y = palm_centre(sight.points)
            room = {"left": sight.aspect - x, "right": x, "top": y}
            side = min(room, key=room.__getitem__)
            if room[side] < min(_EDGE * palm_length(sight.points), 1 - y):
                return side
    return None
