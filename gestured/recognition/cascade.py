"""Both stages over one unbroken stream of frames or points, up to GestureNet's scores."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gestured.gestures import NO_GESTURE
from gestured.recognition.features import windows
from gestured.recognition.gate import Gate, QueueFilter
from gestured.recognition.hand_networks import Landmarker, PalmDetector, Sighting
from gestured.recognition.history import History, Moment
from gestured.recognition.model import Model
from gestured.recognition.motion import thumbnail
from gestured.recognition.pixels import PixelWindow
from gestured.recognition.single_time import Verdict
from gestured.recognition.stillness import Stillness
from gestured.recognition.taught import TaughtJudge
from gestured.recognition.tracker import HandTracker, is_in_play

# Seconds for which stage 2 stays awake, with stage 1 closed, for a hand that has stopped or just vanished.
_PATIENCE_RAISED = 4.0  # fingers alone may be too small a movement to wake it again
_PATIENCE_IN_VIEW = 1.5
_PATIENCE_LOST = 0.5
_PATIENCE_ATTENTIVE = 60.0  # for gestures that stage 1 may miss; a "hand" that never moves is dropped in the end
_FIRST_LOOK = 0.2  # seconds at the start of a stream, when a hand may be up already
_JUST_SEEN = 0.15
_SETTLED = 0.6  # seconds of rest after which a hand in view can no longer be ending a gesture
_SURELY_IDLE = 0.95  # the score of no gesture
_KEPT_UP = 0.3  # a taught gesture's score
_NEWEST = np.array([-1])


@dataclass(frozen=True)
class Snapshot:
    """What the cascade made of the last frame that it used."""

    awake: bool  # did stage 2 run
    points: np.ndarray | None  # [21, 3] in picture heights
    verdict: Verdict
    moment: Moment  # its hand may yet be filled in, when the tracker catches up
    aspect: float  # the picture's width ÷ height


class Waking(NamedTuple):
    moving: bool  # stage 1 is open
    awake: bool  # stage 2 is to run


class Cascade:
    queue_type = QueueFilter

    def __init__(
        self,
        model: Model,
        hand_networks: tuple[PalmDetector, Landmarker],
        aspect: float,
        taught: TaughtJudge | None = None,
        attentive: bool = False,
        may_doze: bool = True,
    ) -> None:
        self.history = History(aspect)
        self.gate = Gate(model.motion, self.queue_type())
        self.is_dozing = False  # if so, the caller leaves out the next frame
        self._taught, self._attentive, self._may_doze = taught, attentive, may_doze and not attentive
        self._awake_until = -math.inf
        self._model = model
        self._pixels = model.pixel_encoder and PixelWindow(model.pixel_encoder)
        self._tracker = HandTracker(self.history, *hand_networks)
        self._stillness = Stillness()
        self._started = math.inf
        self._is_idle = False
        self._no_gesture = np.array([name == NO_GESTURE for name in model.classes], np.float32)

    def stay_awake(self) -> None:
        """Keeps stage 2 on the hand a little longer, however still it is."""
        self._awake_until = self.history.moments[-1].time + _PATIENCE_IN_VIEW

    def see_frame(self, frame: np.ndarray, time: float) -> Snapshot:
        self.history.add_thumbnail(time, thumbnail(frame))
        if self._pixels:
            self._pixels.add(frame, time)
        rested = self._stillness.seconds(time)
        moving, awake = self.wake(frame, rested)
        self.history.keep_picture(frame, may_be_new=not self.is_dozing)
        if awake:
            self._tracker.update(frame, self.gate.places, moving, rested)
        return self._judge(awake)

    def wake(self, frame: np.ndarray, rested: float) -> Waking:
        """Stage 1, on the newest frame."""
        if self.is_dozing:
            self.gate.skip()
        time = self.history.moments[-1].time
        followed, seen = self.history.last_hand(within=_PATIENCE_LOST), self.history.last_hand(within=_JUST_SEEN)
        in_play = seen is not None and is_in_play(seen, rested)
        moving = self.gate.update(frame, self.history.thumbnail, hand_known=followed is not None, needed=not in_play)
        self._started = min(self._started, time)
        moving |= time - self._started < _FIRST_LOOK
        awake = moving or (followed is not None and (time < self._awake_until or rested < self._patience(followed)))
        self.is_dozing = self._may_doze and not awake and self.gate.is_calm
        return Waking(moving, awake)

    def see_points(self, points: np.ndarray | None, time: float) -> Snapshot:
        self.history.add(Moment(time, None if points is None else Sighting(points, presence=1, rightness=0.5)))
        return self._judge(awake=True)

    def see_no_change(self, time: float) -> Snapshot:
        last = self.history.moments[-1]
        thumbnails = last.thumbnails and (last.thumbnails[1], last.thumbnails[1])
        self.history.add(replace(last, time=time, thumbnails=thumbnails))
        if self._pixels:
            self._pixels.freeze_until(time)
        return self._judge(awake=True)

    def _judge(self, awake: bool) -> Snapshot:
        now, scores = self.history.moments[-1], self._no_gesture
        if now.hand:
            self._stillness.update(now.time, now.hand)
        rested = self._stillness.seconds(now.time)
        if awake and self._pixels:
            scores = self._model.judge(self._pixels.newest())
        elif awake and not (now.hand and rested > _SETTLED):
            scores = self._scores_of_hand(now.hand)
        if self._taught:
            scores = self._with_taught(self._taught, scores, awake)
        verdict = Verdict(now.time, scores, rested)
        return Snapshot(awake, now.hand.points if now.hand else None, verdict, now, self.history.aspect)

    def _scores_of_hand(self, hand: Sighting | None) -> np.ndarray:
        """Scores take several frames to rise, so a slow hand that surely makes no gesture is judged every other one."""
        scores, was_idle, self._is_idle = self._no_gesture, self._is_idle, False
        if not (was_idle and hand and hand.is_carried) and self.history.shows_anything():
            for window in windows(self.history.observations(), _NEWEST)[1]:
                scores = self._model.judge(window)
                self._is_idle = scores[self._model.classes.index(NO_GESTURE)] >= _SURELY_IDLE
        return scores

    def _with_taught(self, taught: TaughtJudge, scores: np.ndarray, awake: bool) -> np.ndarray:
        """A settled hand is judged too, for held poses and small movements."""
        if not (awake and self.history.last_hand(within=_PATIENCE_LOST)):
            return taught.widened(scores)
        scores, part = taught.judge(self.history.observations(), scores)
        if part >= _KEPT_UP:  # woken from sleep, the same pose would count again
            self.stay_awake()
        return scores

    def _patience(self, followed: Sighting) -> float:
        if self._attentive:
            return _PATIENCE_ATTENTIVE
        return _PATIENCE_RAISED if followed.is_upright else _PATIENCE_IN_VIEW
