"""A second opinion while awake, from ContextNet, which knows where the hand has been for four seconds.

In GestureNet's 1.6 s, a stroke may look the same as a hand that leaves the chin, or that closes round a cup.
"""

import math
from collections import deque

import numpy as np

from gestured.gestures import GESTURES
from gestured.recognition.context_features import STEP, STEPS, steps
from gestured.recognition.features import SPAN
from gestured.recognition.runtime import Network
from gestured.recognition.scene import Scene

# ContextNet's logits: has each gesture just been made, was it made about a second ago, and is a finger meant to point.
_NOW, _IN_HINDSIGHT, _POINT = slice(len(GESTURES)), slice(len(GESTURES), -1), -1
ANSWER_COUNT = 2 * len(GESTURES) + 1

_AGES = STEP * np.arange(STEPS)[::-1]
_WORTH_ASKING = 0.1  # GestureNet's score
_SURE, _STANDS = 1.0, 0.21  # a logit, and for how many seconds such an answer is kept
_OWN_WEIGHT, _GESTURE_NET_WEIGHT = 0.8, 0.3  # of the two networks' logits
_LEANING, _WARY_LEANING = 2.0, 1.3  # added to their sum
_UNMEANT, _WARY_UNMEANT = -4.0, -1.5  # logits, in hindsight
_UNMEANT_POINT = -8.0  # real people who wave the finger about as they point come down to -7


class Context:
    """Show it every scene while awake. With no network, it has no opinion."""

    def __init__(self, network: Network | None, gestures: tuple[str, ...]) -> None:
        self._network, self._gestures = network, gestures
        self._scenes: deque[Scene] = deque()
        self._since, self._is_wary = -math.inf, False
        self._last_answer = -math.inf, np.empty(0)

    def add(self, scene: Scene, since: float, is_wary: bool) -> None:
        """What came before `since` is left out."""
        self._since, self._is_wary = since, is_wary
        self._scenes.append(scene)
        while self._scenes[0].time < scene.time - SPAN:
            self._scenes.popleft()

    def reconsider(self, scores: np.ndarray) -> np.ndarray:
        """GestureNet's scores for the newest scene, with no gesture first."""
        if not self._network or scores[1:].max() < _WORTH_ASKING:
            return scores
        time, (asked, own) = self._scenes[-1].time, self._last_answer
        if time - asked > _STANDS or own[scores[1:].argmax()] < _SURE:
            _, own = self._last_answer = time, self._logits(self._network)[_NOW]
        logits = np.log(scores.clip(1e-9))
        both = _OWN_WEIGHT * own + _GESTURE_NET_WEIGHT * (logits[1:] - logits[0])
        odds = np.exp(both + (_WARY_LEANING if self._is_wary else _LEANING))
        return np.append(np.float32(1), odds) / (1 + odds.sum())

    def unmeant_strokes(self) -> frozenset[str]:
        """Those that were not made a moment ago, to judge by what the hand has done since."""
        logits = self._logits(self._network)[_IN_HINDSIGHT].tolist() if self._network else ()
        least = _WARY_UNMEANT if self._is_wary else _UNMEANT
        return frozenset(name for name, logit in zip(self._gestures, logits, strict=False) if logit < least)

    def allows_point(self) -> bool:
        """A finger at the cheek has the shape too."""
        return not self._network or bool(self._logits(self._network)[_POINT] >= _UNMEANT_POINT)

    def _logits(self, network: Network) -> np.ndarray:
        scene = self._scenes[-1].after(self._scenes[0]).since(self._since)
        return network(steps(scene.observations, scene.time - _AGES))[0]
