"""Stage 1: MotionNet and its queue filter decide when stage 2 is awake."""

from collections import deque
from itertools import pairwise

import cv2
import numpy as np

from gestured.recognition.motion import MAP_SIDE, THUMBNAIL_SIDE, thumbnail
from gestured.recognition.runtime import Network

WINDOW_FRAMES = 4
_STRIDE = 2
_QUEUE_LENGTH = 4
_MOVING, _SURELY_MOVING = 0.3, 0.5
_FADING = 0.7  # what is left, a stride later, of where a hand moved

_STILL_CHANGE = 5  # grey levels; a window in which nothing changed more is not worth asking about
_LEAST_PIXELS = 2
_FAMILIAR_DOUBT = 4  # the power to which MotionNet's answer about familiar movement is raised
_SURELY_NO_HAND = 0.01
_FAMILIAR_WAIT, _DISMISSED_WAIT = 3, 6  # strides until MotionNet is asked again; the second after a sure no
_LEARNING, _FORGETTING = 0.3, 0.97  # a stride
_CALM_AFTER = 2  # strides with nothing new
_NEIGHBOURS = np.ones((7, 7), np.uint8)


class QueueFilter:
    """The paper's rules over the last four results, and a quicker way in."""

    def __init__(self) -> None:
        self._moving: deque[bool] = deque([False] * _QUEUE_LENGTH, _QUEUE_LENGTH)
        self.is_open = False

    def update(self, probability: float) -> None:
        self._moving.append(probability >= _MOVING)
        no_pause = all(first or second for first, second in pairwise(self._moving))
        if self.is_open:
            self.is_open = self._moving[-1] or self._moving[-2]
        else:  # the queue's rules alone take longer than a quick stroke
            self.is_open = (self._moving[-1] and no_pause) or probability >= _SURELY_MOVING


class Habit:
    """How much each place has lately changed with no hand there: a talking face, a fan, the sensor's noise."""

    def __init__(self) -> None:
        self._usual = np.zeros((THUMBNAIL_SIDE, THUMBNAIL_SIDE), np.float32)

    def is_surprised_by(self, change: np.ndarray) -> bool:
        return _several(cv2.addWeighted(change, 1, self._usual, -1.5, 0, dtype=cv2.CV_32F) > _STILL_CHANGE)

    def learn(self, change: np.ndarray) -> None:
        faded = self._usual * _FORGETTING
        cv2.accumulateWeighted(cv2.dilate(change, _NEIGHBOURS), self._usual, _LEARNING)
        np.maximum(self._usual, faded, out=self._usual)


class Gate:
    def __init__(self, network: Network, queue: QueueFilter) -> None:
        self.places = np.zeros((MAP_SIDE, MAP_SIDE), np.float32)  # where a hand has just moved, from 0 to 1
        self._network = network
        self._side = network.input_shape[1]
        self._window: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=WINDOW_FRAMES)  # small, and for the network
        self._queue = queue
        self._habit = Habit()
        self._count = self._last_news = self._next_question = 0

    @property
    def is_calm(self) -> bool:
        """Has a stride just ended, with nothing new in the last few that could be a hand?"""
        return self._count % _STRIDE == 0 and self._count - self._last_news >= _CALM_AFTER * _STRIDE

    def skip(self) -> None:
        """Takes a frame that was not looked at to be like the one before."""
        self._window.append(self._window[-1])
        self._count += 1

    def update(self, frame: np.ndarray, small: np.ndarray, hand_known: bool = False, needed: bool = True) -> bool:
        """Is a hand moving? `small` is the frame's thumbnail. It is not `needed` while stage 2 follows one that is."""
        pair = small, small if self._side == THUMBNAIL_SIDE else thumbnail(frame, self._side)
        self._window.extend([pair] * (1 if self._window else WINDOW_FRAMES))
        self._count += 1
        if self._count % _STRIDE == 0:
            self.places *= _FADING
            self._queue.update(self._probability(hand_known) if needed else 0)
        return self._queue.is_open

    def _probability(self, hand_known: bool) -> float:
        change = cv2.cvtColor(cv2.absdiff(self._window[0][0], self._window[-1][0]), cv2.COLOR_BGR2GRAY)
        if not _several(change > _STILL_CHANGE):
            return 0
        is_new, probability = self._habit.is_surprised_by(change), 0.0
        if is_new or self._queue.is_open or self._count >= self._next_question:
            scores, places = self._network(np.array([picture for _, picture in self._window]))
            self.places = np.maximum(self.places, places)
            is_dismissed = scores[1] < _SURELY_NO_HAND
            self._next_question = self._count + _STRIDE * (_DISMISSED_WAIT if is_dismissed else _FAMILIAR_WAIT)
            if is_new and not is_dismissed:
                self._last_news = self._count
            probability = float(scores[1]) ** (1 if is_new else _FAMILIAR_DOUBT)
        if not hand_known:
            self._habit.learn(change)
        return probability


def _several(pixels: np.ndarray) -> bool:
    return int(np.count_nonzero(pixels)) >= _LEAST_PIXELS
