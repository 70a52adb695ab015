"""The user's own gestures: a small network beside GestureNet, over the same windows of hand points."""

from dataclasses import dataclass, replace

import numpy as np

from gestured.gestures import GESTURES, NO_GESTURE
from gestured.hand import FINGERTIPS, WRIST, palm_centre, palm_length
from gestured.recognition.features import AGES, Observations, windows

_JITTER = 0.04  # palm lengths a frame
_LONGEST_STEP = 0.25  # seconds
_NEWEST = np.array([-1])

# A hand that rests in the lap falls into any shape, a thumb up too. It is in the bottom of the picture, and deeper
# than both a usual raised hand and, by a margin, the examples.
_BOTTOM, _USUAL_DEPTH, _MARGIN = 0.72, 2.2, 0.7
_RECENT = 0.8  # seconds

_GENEROUS = 4  # while awake, the odds of a fitted gesture count this many times
UNDER_WAY = " under way"  # after a name: the class of the user's movement before it is plain, and of its way back


def taught_windows(observed: Observations, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `features.windows`, but of points alone, which is all that is stored, and with the fingers' to and fro."""
    usable, features = windows(replace(observed, blobs=None), ends)
    return usable, np.concatenate([features, _to_and_fro(observed, ends[usable])], axis=-1, dtype=np.float32)


def depth_of(points: np.ndarray) -> np.ndarray:
    """[T, 21, 3] to [T]: palm lengths below the middle of the picture."""
    return (palm_centre(points)[:, 1] - 0.5) / np.maximum(palm_length(points), 1e-3)


def _to_and_fro(observed: Observations, ends: np.ndarray) -> np.ndarray:
    """[W, 8, 6]: how much the fingertips went back on themselves, across, down and in reach. First between one sample
    and the next, then from each to the window's end. Eight samples alone cannot tell a wave from a stroke.
    """
    has_hand = ~np.isnan(observed.points[:, WRIST, 0])
    points = observed.points[has_hand]
    tips, size = points[:, FINGERTIPS, :2], np.maximum(palm_length(points), 1e-3)[:, None]
    reach = np.linalg.norm(tips - points[:, WRIST, None, :2], axis=-1).mean(axis=1, keepdims=True)
    moved = np.column_stack([np.diff(tips.mean(axis=1), axis=0) / size[1:], np.diff(reach / size, axis=0)])
    moved *= np.diff(observed.time[has_hand])[:, None] < _LONGEST_STEP
    steps = np.zeros((len(has_hand), 2, 3))
    steps[np.flatnonzero(has_hand)[1:]] = np.maximum(np.stack([moved, -moved], axis=1) - _JITTER, 0)
    gone = steps.cumsum(axis=0)[np.searchsorted(observed.time, observed.time[ends, None] - AGES - 1e-3)]
    spans = np.diff(gone, axis=1, prepend=gone[:, :1]), gone[:, -1:] - gone
    return np.arcsinh(6 * np.concatenate([span.min(axis=2) for span in spans], axis=-1))


@dataclass(frozen=True, eq=False)
class Taught:
    """What has been learnt. `gestured.teaching` makes it."""

    classes: tuple[str, ...]  # in the order of the scores; a forgotten gesture's place says NO_GESTURE
    layers: tuple[np.ndarray, ...]  # weights and biases in turn: of each frame, of the window, of the classes
    depths: tuple[float, ...] = ()  # how low each class was made, as `depth_of` gives it
    subtle: frozenset[str] = frozenset()  # gestures that move too little for MotionNet to be sure to notice

    @property
    def gestures(self) -> tuple[str, ...]:
        return tuple(name for name in self.classes if name != NO_GESTURE and not name.endswith(UNDER_WAY))

    def activations(self, windows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Windows [W, 8, features] to both hidden layers [W, units] and the probabilities [W, classes]."""
        frame, frame_bias, window, window_bias, output, output_bias = self.layers
        frames = np.maximum(windows.reshape(-1, len(frame)) @ frame + frame_bias, 0).reshape(len(windows), len(window))
        hidden = np.maximum(frames @ window + window_bias, 0)
        logits = hidden @ output + output_bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return frames, hidden, odds / odds.sum(axis=1, keepdims=True)


class TaughtJudge:
    """Adds the taught gestures' scores to GestureNet's.

    A name that both know counts when either sees it. A new gesture gets only what GestureNet leaves to no gesture:
    five examples must not overrule thousands of people. While a taught movement is under way no other built-in
    gesture counts, since half a circle is much like a swipe.
    """

    def __init__(self, taught: Taught, built_in: tuple[str, ...]) -> None:
        self.classes = tuple(dict.fromkeys((*built_in, *taught.gestures)))
        self._taught = taught
        self._no_gesture = built_in.index(NO_GESTURE)
        self._places = np.array([[name == own != NO_GESTURE for name in self.classes] for own in taught.classes], "f4")
        self._generous_odds = np.array([_GENEROUS if own in GESTURES else 1 for own in taught.classes], "f4")
        self._silences = np.array(
            [[own.endswith(UNDER_WAY) and own != name + UNDER_WAY for name in built_in] for own in taught.classes], "f4"
        )

    def widened(self, scores: np.ndarray) -> np.ndarray:
        """GestureNet's scores as [classes], with nothing for the new gestures."""
        return np.concatenate([scores, np.zeros(len(self.classes) - len(scores), np.float32)])

    def judge(self, observed: Observations, scores: np.ndarray, generous: bool = False) -> tuple[np.ndarray, float]:
        """From GestureNet's for the newest frame: the new scores [classes], and the taught gestures' part of them."""
        recent = observed.points[
            (observed.time > observed.time[-1] - _RECENT) & ~np.isnan(observed.points[:, WRIST, 0])
        ]
        window = taught_windows(observed, _NEWEST)[1]
        if not len(recent) or not len(window):
            return self.widened(scores), 0.0
        found = self._taught.activations(window)[-1][0] * (self._generous_odds if generous else 1)
        found *= self._is_raised(recent) / found.sum()
        own = found @ self._places
        adapted, new = np.split(own, [len(scores)])
        scores = scores * (1 - found @ self._silences)
        scores[self._no_gesture] += 1 - scores.sum()
        left = scores[self._no_gesture]
        scores = scores * (1 - adapted.sum()) + adapted
        scores[self._no_gesture] -= left * new.sum()
        return np.concatenate([scores, left * new]), float(own.sum())

    def _is_raised(self, recent: np.ndarray) -> np.ndarray:
        """[taught classes]: has the hand been high enough for each."""
        is_high = palm_centre(recent)[:, 1].min() < _BOTTOM
        return is_high | (np.median(depth_of(recent)) < np.maximum(np.add(self._taught.depths, _MARGIN), _USUAL_DEPTH))
