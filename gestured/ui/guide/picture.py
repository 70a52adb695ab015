"""Checks the picture: light, framing and distance, and whether the camera turns or mirrors it."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gestured.config.setting_writer import write_setting
from gestured.errors import GesturedError
from gestured.hand import palm_axes, palm_centre, palm_length, reach_of_fingers
from gestured.ui.guide.step import Card, Choice, Prompt, Row, Step
from gestured.ui.practice.diagnosis import DARK, SMALL_PALM
from gestured.ui.window.sight import Sight
from gestured.ui.window.watcher import Watcher

_LOOK, _PRAISE = 1.0, 1.2  # seconds
_OPEN = 1.4  # palm lengths of reach
_LARGE_PALM = 0.33  # picture heights; a swipe would leave the picture
_ROOM = 1.0  # palm lengths beside the palm
_TURNED = 60  # degrees from upright
_SURE = 0.25  # of rightness, away from 0.5


class PictureStep(Step):
    """A camera that turns or mirrors its picture is put right in the `bindings` file, once the user agrees."""

    name = "Picture"

    def __init__(self, watcher: Watcher, bindings: Path) -> None:
        self._watcher, self._bindings = watcher, bindings
        self._side = "left" if watcher.settings.hand == "left" else "right"
        self._recent: list[Sight] = []
        self._question: Card | None = None
        self._answered: set[str] = set()
        self._notes = {"rotate": "", "mirror": ""}
        self._rows: tuple[Row, ...] = ()
        self._advice: Prompt | None = None
        self._fine_since, self._found_at = math.inf, -math.inf
        self._check()

    def see(self, sight: Sight) -> None:
        # A hand that is raised sideways or upside down may not be noticed, or be taken for a resting one.
        if sight.points is not None and (self._question or _is_open(sight)):
            self._found_at = sight.time
        elif not 0 <= sight.time - self._found_at <= _LOOK:
            self._found_at = sight.time
            self._watcher.look_afresh()
        if not self._question:
            self._recent = [each for each in (*self._recent, sight) if 0 <= sight.time - each.time <= _LOOK]
            self._check()
            self._fine_since = math.inf if self._advice or self._question else min(self._fine_since, sight.time)
            self.is_over = sight.time - self._fine_since >= _PRAISE

    def card(self) -> Card:
        if self._question:
            return self._question if self._question.no is None else replace(self._question, rows=self._rows)
        return Card(
            "Check the picture",
            "Sit as you usually do. No picture is stored, or leaves this machine.",
            self._advice or Prompt("The picture is fine", "You can lower your hand.", "good"),
            rows=self._rows,
            no=self.skip,
        )

    def _check(self) -> None:
        held = list(filter(_is_open, self._recent))
        is_held = bool(held) and held[-1].time - held[0].time > 0.7 * _LOOK and 2 * len(held) > len(self._recent)
        is_dark = bool(self._recent) and np.median([each.brightness for each in self._recent]) < DARK
        flaws = {"Light": Prompt("Too dark", "Switch on a lamp in front of you.", "warning") if is_dark else None}
        if is_held:
            points = np.median([each.points for each in held if each.points is not None], axis=0)
            flaws |= {"Distance": _distance(points), "Framing": _framing(points, held[-1].aspect)}
            self._question = (turn := self._about_the_turn(points)) or self._about_the_mirror(
                points, held[-1].rightness
            )
            doubt = Prompt("In doubt") if self._question else None
            flaws |= {"Upright": doubt if turn else None} | ({} if turn else {"Left and right": doubt})
        notes = {"Upright": self._notes["rotate"], "Left and right": self._notes["mirror"]}
        self._rows = tuple(
            Row(name, flaw.headline, "warning")
            if (flaw := flaws.get(name))
            else Row(name, notes.get(name, ""), "good" if name in flaws and self._recent else "plain")
            for name in ("Light", "Distance", "Framing", "Upright", "Left and right")
        )
        wish = Prompt(
            f"Hold up your {self._side} hand",
            "Open, fingers up, and with the palm toward the camera. Keep it there for a second.",
        )
        self._advice = next(filter(None, flaws.values()), None if is_held else wish)

    def _about_the_turn(self, points: np.ndarray) -> Card | None:
        x, y = palm_axes(points)[1]
        tilt, before = math.degrees(math.atan2(x, -y)), self._watcher.settings
        if abs(tilt) < _TURNED or "rotate" in self._answered:
            return None
        # The picture is turned before it is unmirrored, and a mirror reverses the tilt.
        rotate = (before.rotate + 90 * round(tilt / 90) * (1 if before.mirror else -1)) % 360
        self._adopt(rotate=rotate)
        return Card(
            "Is the picture upright now?",
            "Your fingers did not point up, so the camera may be on its side or upside down.",
            Prompt("The picture has been turned", "Nothing is saved until you agree.", "warning"),
            yes=Choice("Yes, keep it so", lambda: self._answer("rotate", rotate, f"Turned by {rotate}°")),
            no=Choice("No, turn it back", lambda: self._answer("rotate", before.rotate)),
        )

    def _about_the_mirror(self, points: np.ndarray, rightness: float) -> Card | None:
        """The thumb's side tells, unless the landmark network is sure that this is the back of the hand."""
        way, is_mirrored = 1 if self._side == "right" else -1, self._watcher.settings.mirror
        is_as_asked = way * np.linalg.det(palm_axes(points)) < 0 or way * (rightness - 0.5) > _SURE
        if is_as_asked or "mirror" in self._answered:
            return None
        other = "left" if self._side == "right" else "right"
        return Card(
            f"Was that your {self._side} hand?",
            f"It looked like a {other} one. Some cameras mirror their picture, which would swap your swipes.",
            Prompt("Left and right may be swapped", "The picture here should move with you, like a mirror.", "warning"),
            yes=Choice(f"Yes, my {self._side}", lambda: self._answer("mirror", not is_mirrored, "Swapped back")),
            no=Choice(f"No, my {other}", lambda: self._answer("mirror", is_mirrored)),
        )

    def _answer(self, setting: str, value: object, change: str = "") -> None:
        """With a `change` to tell of, it is saved."""
        self._adopt(**{setting: value})
        self._answered.add(setting)
        self._question, self._notes[setting] = None, change
        try:
            if change:
                self._bindings = write_setting(self._bindings, setting, str(value).lower())
        except GesturedError as error:
            self._notes[setting] = "Not saved"
            go_on = Choice("Go on", lambda: setattr(self, "_question", None))
            self._question = Card("That could not be saved", str(error), Prompt("Not saved", mark="warning"), yes=go_on)
        self._check()

    def _adopt(self, **changes: Any) -> None:
        self._watcher.adopt(replace(self._watcher.settings, **changes), self._watcher.taught)
        self._recent = []


def _is_open(sight: Sight) -> bool:
    return sight.points is not None and reach_of_fingers(sight.points).min() > _OPEN


def _distance(points: np.ndarray) -> Prompt | None:
    if (size := palm_length(points)) < SMALL_PALM:
        return Prompt("Too far", 'Come closer. To stay here, set "resolution: 1080p" and skip this.', "warning")
    return Prompt("Too near", "Sit back, or bring your hand nearer to you.", "warning") if size > _LARGE_PALM else None


def _framing(points: np.ndarray, aspect: float) -> Prompt | None:
    x, size = palm_centre(points)[0], palm_length(points)
    if points[:, 1].min() < 0 or palm_centre(points)[1] > 1 - size / 2:
        return Prompt("Your hand is cut off", "Tilt the camera until all of it shows, with room to spare.", "warning")
    if min(x, aspect - x) < min(_ROOM * size, aspect / 4):
        return Prompt("Too near the edge", "Move toward the middle, so that a swipe stays in view.", "warning")
    return None
