"""A recording as a webcam would film it, with blur, noise, poor light and other people."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from gestured.hand import WRIST
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Recording, elbow
from gestured.simulation.figure import Figure
from gestured.simulation.performance import Performance
from gestured.simulation.postures import lowered
from gestured.simulation.room import paint_room

SHOULDER_TO_NECK = np.array([0.18, -0.06, 0.03])  # metres

Light = Literal["bright", "dim", "screen"]
# Brightness, the sensor's noise in grey levels, how long the shutter stays open in seconds, and flicker.
_LIGHTS: dict[Light, tuple[float, float, float, float]] = {
    "bright": (1.0, 2.0, 0.015, 0.0),
    "dim": (0.35, 5.0, 0.04, 0.0),
    "screen": (0.4, 5.0, 0.04, 0.2),
}
_MOST_EXPOSURES = 5  # drawings averaged for one blurred frame
_WALKING_SPEED = 1.1  # metres a second


@dataclass(frozen=True)
class Staging:
    """Everything in the picture but the gesturing hand's movement."""

    height: int = 480
    skin_darkness: float = 0.3
    light: Light = "bright"
    restlessness: float = 0.5  # of the head and body: 0 is frozen, 1 talking, 3 very lively
    other_hand: Callable[[Performance], None] | None = None  # what it keeps doing; otherwise it rests
    passer_by_at: float | None = None  # seconds: when someone crosses the middle of the picture
    lamp_at: float | None = None  # when a light is switched on
    bump_at: float | None = None  # when the camera is knocked


class Film:
    def __init__(self, recording: Recording, staging: Staging, dice: Dice) -> None:
        self.recording, self._staging, self._dice = recording, staging, dice
        time, view = recording.time, recording.view
        self.size = (2 * round(staging.height * view.aspect / 2), staging.height)
        self._focal_length = view.focal_length * staging.height
        self._room = paint_room(dice, *self.size)
        self._figure = Figure(dice, staging.skin_darkness)
        self._passer_by = Figure(dice, dice.between(0, 1)) if staging.passer_by_at is not None else None
        self._walking_way = dice.side()

        hand = recording.points
        sway = dice.drift(time, dice.between(0.6, 2), 3) * 0.009 * staging.restlessness
        sway += 0.05 * (hand[:, WRIST] - hand[:, WRIST].mean(axis=0))
        neck = recording.shoulder + SHOULDER_TO_NECK
        self._neck = self._in_pixels(neck + sway)
        self._lean = math.atan2(-view.turn[0, 1], view.turn[1, 1])
        self._head = np.hstack([dice.drift(time, dice.between(1, 4), 3), dice.drift(time, 6, 2) / 2])
        self._head *= (staging.restlessness,) * 3 + (min(staging.restlessness, 1.5),) * 2
        other_arm = self._arm(recording.hand.points(self._other_poses()), sway * (-1, 1, 1))
        other_arm[..., 0] = 2 * neck[0] - other_arm[..., 0]
        self.arms = self._in_pixels(np.stack([other_arm, self._arm(hand, sway)], axis=1))  # [T, 2, 23, 3]

        brightness, noise, self._shutter, flicker = _LIGHTS[staging.light]
        self._gains = brightness * np.exp(flicker * (dice.drift(time, 4, 1) + 0.4 * dice.drift(time, 1, 3)))
        if staging.lamp_at is not None:
            self._gains[time < staging.lamp_at] *= 0.45
        self._noise = np.empty((2 * staging.height, self.size[0], 3), np.int8)
        self._noise[:] = np.rint(dice.arrays.standard_normal(self._noise.shape, np.float32) * noise)

    def __len__(self) -> int:
        return len(self.recording.time)

    def __iter__(self) -> Iterator[tuple[float, np.ndarray]]:
        return ((float(time), self.frame(index)) for index, time in enumerate(self.recording.time))

    def frame(self, index: int) -> np.ndarray:
        time, staging = self.recording.time[index], self._staging
        picture = self._room.copy()
        if self._passer_by and staging.passer_by_at is not None:
            self._draw_passer_by(picture, self._passer_by, time - staging.passer_by_at)
        neck = self._neck[index]
        self._figure.draw_body(picture, neck[:2], self._focal_length / neck[2], self._lean, self._head[index])
        for arm in range(2):
            self._draw_arm(picture, index, arm)
        if staging.bump_at is not None and time > staging.bump_at:
            picture = self._bumped(picture, time - staging.bump_at)
        picture = cv2.transform(cv2.GaussianBlur(picture, (3, 3), 0.7), np.diag(self._gains[index]))
        top = self._dice.arrays.integers(staging.height)  # fresh noise without the cost of drawing it
        return cv2.add(picture, self._noise[top : top + staging.height], dtype=cv2.CV_8U)

    def _in_pixels(self, points: np.ndarray) -> np.ndarray:
        return self.recording.view.project(points) * (self._staging.height, self._staging.height, 1)

    def _arm(self, hand: np.ndarray, sway: np.ndarray) -> np.ndarray:
        shoulder = self.recording.shoulder + sway
        return np.concatenate([hand, elbow(shoulder, hand)[:, None], shoulder[:, None]], axis=1)

    def _other_poses(self) -> np.ndarray:
        time, distance = self.recording.time, self.recording.view.spot[2]
        other = Performance(self._dice, lowered(self._dice), distance)
        while self._staging.other_hand and other.now < time[-1]:
            self._staging.other_hand(other)
        return other.poses(time)

    def _draw_arm(self, picture: np.ndarray, index: int, which: int) -> None:
        """Averages the arm over the time that the shutter is open."""
        before, time = max(index - 1, 0), self.recording.time
        now = self.arms[index, which]
        smear = (self.arms[before, which] - now) * min(self._shutter / max(time[index] - time[before], 1e-3), 1)
        exposures = min(1 + int(np.abs(smear[:, :2]).max() / 2.5), _MOST_EXPOSURES)
        margin = 0.06 * self._focal_length / now[:, 2].min() + np.abs(smear[:, :2]).max()
        left, top = np.maximum(now[:, :2].min(axis=0) - margin, 0).astype(int)
        right, bottom = np.maximum(now[:, :2].max(axis=0) + margin, 0).astype(int)
        region = picture[top:bottom, left:right]
        if region.size:
            total = np.zeros(region.shape, np.uint16)
            for exposure in range(exposures):
                layer = region.copy()
                self._figure.draw_arm(layer, now + smear * exposure / exposures - (left, top, 0), self._focal_length)
                total += layer
            region[:] = cv2.convertScaleAbs(total, alpha=1 / exposures)

    def _draw_passer_by(self, picture: np.ndarray, figure: Figure, since: float) -> None:
        scale = self._focal_length / (self._neck[0, 2] + 0.8)
        walked = self._walking_way * _WALKING_SPEED * since
        neck = np.array(
            [self.size[0] / 2 + walked * scale, self._neck[0, 1] - (0.3 + 0.02 * math.sin(11 * since)) * scale]
        )
        figure.draw_body(picture, neck, scale, 0, np.array([2 * self._walking_way, 0, 0, 0, 0]))

    def _bumped(self, picture: np.ndarray, since: float) -> np.ndarray:
        shake = 0.05 * self._staging.height * (1 - math.exp(-4 * since) * math.cos(25 * since))
        matrix = np.array([[1, 0, shake * self._walking_way], [0, 1, shake / 2]])
        return cv2.warpAffine(picture, matrix, self.size, borderMode=cv2.BORDER_REFLECT)
