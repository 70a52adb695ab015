"""The hand source: frames, or the points of a hand track, to scenes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from gestured.frames import Frame, as_frame
from gestured.recognition.features import SPAN
from gestured.recognition.followed_hand import Hand
from gestured.recognition.gate import MotionGate
from gestured.recognition.hand_networks import Sighting
from gestured.recognition.motion import THUMBNAIL_SIDE
from gestured.recognition.runtime import Network
from gestured.recognition.scene import Moment, Scene
from gestured.recognition.scheduler import Attention, Scheduler
from gestured.recognition.spotter import Spotter
from gestured.recognition.tracker import HandTracker

_BREAK = 1.0  # seconds; what came before a longer gap says nothing about what follows
_FREEZE = 0.13  # seconds


class HandSource:
    """Give it only the frames that it `wants`. A gap in time, or another size of picture, starts it afresh."""

    def __init__(
        self, motion_net: Network, attention: Attention = Attention.STROKES, scheduler: Scheduler | None = None
    ) -> None:
        self._motion_net = motion_net
        self._scheduler = scheduler or Scheduler()
        self._scheduler.attention = attention
        self.wants = self._scheduler.wants
        self.reset()

    def reset(self) -> None:
        self._scheduler.reset()
        self._gate, self._spotter, self._tracker = MotionGate(self._motion_net), Spotter(), HandTracker()
        self._moments: tuple[Moment, ...] = ()
        self._hand: Hand | None = None
        self._form: tuple[float, ...] = ()  # the aspect, and the height if there are pictures

    def scenes(self, frames: Iterable[tuple[float, Frame | np.ndarray]]) -> Iterator[Scene]:
        """Of a whole recording."""
        self.reset()
        return (self.see(frame, time) for time, frame in frames if self.wants(time))

    def see(self, frame: Frame | np.ndarray, time: float) -> Scene:
        frame = as_frame(frame)
        height, width, _ = frame.shape
        self._advance(time, (width / height, height))
        small = frame.thumbnail(THUMBNAIL_SIDE)
        last = self._moments[-1].thumbnails if self._moments else None
        self._moments += (Moment(time, (last[1] if last else small, small)),)

        hand = self._hand
        before = Scene(width / height, self._moments, hand)
        if self._scheduler.attention == Attention.PALM:
            work = self._scheduler.work_asleep(lambda: self._spotter.glance(frame, time), hand)
        else:
            is_hand_known = hand is not None and not hand.is_lost
            self._gate.update(frame, small, time, is_hand_known, self._scheduler.asks_motion_net(hand))
            work = self._scheduler.work(self._gate, hand)
        self._hand = self._tracker.update(frame, before, self._gate.places, work)
        self._scheduler.note(self._hand)
        return self._scene(work.follows or work.spot is not None)

    def see_points(self, points: np.ndarray, time: float, aspect: float) -> Scene:
        """`points` is [21, 3] in picture heights, NaN for no hand."""
        self._advance(time, (aspect,))
        self._moments += (Moment(time),)
        if np.isfinite(points).all():
            hand, sighting = self._hand, Sighting(points, presence=1, rightness=0.5)
            self._hand = hand.seen(sighting) if hand and hand.unseen <= SPAN else Hand.first_seen(time, sighting, hand)
        return self._scene()

    def see_no_change(self) -> Scene | None:
        """The scene a moment later, if the last picture froze. None if there was none."""
        if not self._moments:
            return None
        last, sighting = self._moments[-1], self._scene().sighting
        self._advance(last.time + _FREEZE, self._form)
        thumbnails = last.thumbnails and (last.thumbnails[1], last.thumbnails[1])
        self._moments += (replace(last, time=last.time + _FREEZE, thumbnails=thumbnails),)
        self._hand = self._hand.seen(sighting) if self._hand and sighting else self._hand
        return self._scene()

    def _advance(self, time: float, form: tuple[float, ...]) -> None:
        if not math.isfinite(time):
            raise ValueError(f"time must be a finite number of seconds, not {time}")
        if self._moments and (form != self._form or not 0 < time - self._moments[-1].time <= _BREAK):
            self.reset()
        self._form = form
        self._scheduler.use(time)
        self._moments = tuple(moment for moment in self._moments if moment.time >= time - SPAN)
        self._hand = self._hand and self._hand.at(time)

    def _scene(self, is_tracked: bool = True) -> Scene:
        hand = self._hand if self._hand and self._hand.unseen <= SPAN else None
        return Scene(self._form[0], self._moments, hand, is_tracked)
