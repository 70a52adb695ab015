"""Stage 1: MotionNet and its queue filter decide when stage 2 is awake."""

from collections import deque
from itertools import pairwise

import cv2
import numpy as np

from gestured.recognition.runtime import Network

WINDOW_FRAMES = 4
_STRIDE = 2
_QUEUE_LENGTH = 4
_MOVING, _SURELY_MOVING = 0.4, 0.7
_STILL_CHANGE = 6  # grey levels; a window in which no pixel changed more is not worth asking about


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


class Gate:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._window: deque[np.ndarray] = deque(maxlen=WINDOW_FRAMES)
        self._queue = QueueFilter()
        self._count = 0

    def update(self, thumbnail: np.ndarray) -> bool:
        """Is a hand moving?"""
        self._window.extend([thumbnail] * (1 if self._window else WINDOW_FRAMES))
        self._count += 1
        if self._count % _STRIDE == 0:
            change = max(cv2.norm(earlier, thumbnail, cv2.NORM_INF) for earlier in list(self._window)[:-1])
            self._queue.update(float(self._network(np.stack(self._window))[0][1]) if change > _STILL_CHANGE else 0)
        return self._queue.is_open
