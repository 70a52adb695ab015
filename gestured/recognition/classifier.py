"""Scenes to the scores of the gestures: GestureNet's with ContextNet's, and those that a user has taught."""

import numpy as np

from gestured.frames import Frame
from gestured.gestures import NO_GESTURE
from gestured.model_folder import Way
from gestured.recognition.context import Context
from gestured.recognition.features import windows
from gestured.recognition.model import Model
from gestured.recognition.pixels import PixelWindow
from gestured.recognition.scene import Scene
from gestured.recognition.scheduler import Scheduler
from gestured.recognition.taught import Taught, TaughtJudge

_NEWEST = np.array([-1])


class Classifier:
    def __init__(self, model: Model, taught: Taught | None, scheduler: Scheduler) -> None:
        self._model, self._scheduler = model, scheduler
        self._taught = TaughtJudge(taught, model.classes) if taught else None
        self.classes = self._taught.classes if self._taught else model.classes  # in the order of the scores
        self._fitted = frozenset(taught.gestures if taught else ())
        self._none_place = model.classes.index(NO_GESTURE)
        self._none = np.eye(len(model.classes), dtype=np.float32)[self._none_place]
        self.reset()

    def reset(self) -> None:
        self.context = Context(self._model.context, self._model.gestures)
        self._pixels = self._model.pixel_encoder and PixelWindow(self._model.pixel_encoder)

    def judge(
        self, scene: Scene, frame: Frame | None, is_wanted: bool, way: Way, is_wary: bool
    ) -> tuple[np.ndarray, float]:
        """The scores [classes], and the taught gestures' part of them. It must be shown every scene."""
        if self._pixels:
            self._pixels.add(frame, scene.time)
        is_wanted &= scene.is_tracked
        scores = self._none
        if is_wanted and (window := self._window(scene)) is not None:
            scores = self._model.judge(window, way)
            self._scheduler.note_judging(scene.time, float(scores[self._none_place]))
            scores = self.context.reconsider(scores) if way == "generous" else scores
        if not self._taught:
            return scores, 0
        if is_wanted and scene.hand and not scene.hand.is_lost:  # a settled hand too, for poses and small movements
            return self._taught.judge(scene.observations, scores, generous=way == "generous" and not is_wary)
        return self._taught.widened(scores), 0

    def unmeant_strokes(self) -> frozenset[str]:
        """ContextNet knows nothing of the user's own way to make a gesture."""
        return self.context.unmeant_strokes() - self._fitted

    def _window(self, scene: Scene) -> np.ndarray | None:
        if self._pixels:
            return self._pixels.newest()
        if self._scheduler.asks_gesture_net(scene):
            return next(iter(windows(scene.observations, _NEWEST)[1]), None)
        return None
