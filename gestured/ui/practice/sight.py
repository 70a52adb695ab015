"""What the recogniser makes of each frame, in the terms that the window and the coach use."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from gestured.config import Settings
from gestured.gestures import Event
from gestured.recognition.recognizer import Recognizer
from gestured.recognition.taught import Taught

_LIGHT_PARTS = 97  # a percentile


@dataclass(frozen=True)
class Sight:
    time: float
    aspect: float
    brightness: float  # of the picture's light parts, 0..1; a lit person in a dark room is not in the dark
    awake: bool
    points: np.ndarray | None  # [21, 3] in picture heights, as an unmirrored camera sees them
    scores: Mapping[str, float]
    fired: tuple[str, ...] = ()


class Watcher:
    """A recogniser with the user's settings. It keeps the last picture, as a mirror would show it."""

    def __init__(self, settings: Settings, taught: Taught | None = None) -> None:
        # A camera that mirrors is undone here, so that points and scores mean the same for every camera.
        # Dozing would make the picture jerky.
        self._recognizer = recognizer = Recognizer(
            model=settings.model, hand=settings.hand, taught=taught, may_doze=False
        )
        self._is_mirrored = settings.mirror
        levels = {name: settings.sensitivity_of.get(name, settings.sensitivity) for name in recognizer.gestures}
        recognizer.set_sensitivity(settings.sensitivity, levels)
        self.thresholds = {name: recognizer.model.thresholds[level] for name, level in levels.items()}
        self.wants = recognizer.wants
        self.picture: np.ndarray | None = None  # BGR

    def see(self, frame: np.ndarray, time: float) -> Sight:
        """Only for a frame that it `wants`."""
        flipped = cv2.flip(frame, 1)
        self.picture, unmirrored = (frame, flipped) if self._is_mirrored else (flipped, frame)
        return self._sight(self._recognizer.feed(unmirrored, time), time)

    def finish(self, time: float) -> Sight:
        """When a video ends, with the time of its last frame."""
        sight = self._sight(self._recognizer.finish(), time)
        self._recognizer.reset()
        return sight

    def _sight(self, events: list[Event], time: float) -> Sight:
        snapshot, picture = self._recognizer.snapshot, self.picture
        assert snapshot and picture is not None
        by_class = dict(zip(self._recognizer.classes, snapshot.verdict.scores.tolist(), strict=True))
        scores = {name: by_class[name] for name in self.thresholds}
        for event in events:  # it fires on the mean of a few frames, which may be above this one's
            scores[event.gesture] = max(scores[event.gesture], event.confidence)
        aspect = picture.shape[1] / picture.shape[0]
        brightness = float(np.percentile(picture[::12, ::12], _LIGHT_PARTS)) / 255
        fired = tuple(event.gesture for event in events)
        return Sight(time, aspect, brightness, snapshot.awake, snapshot.points, scores, fired)
