"""The public face of recognition: timestamped frames or hand points in, one result a frame out."""

import copy
import math
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from gestured.frames import Frame, as_frame
from gestured.gestures import HOLD_PALM, NO_GESTURE, SENSITIVITIES, Event, HandChoice, Sensitivity
from gestured.hand import POINT_COUNT, from_mediapipe_units
from gestured.model_folder import Way
from gestured.recognition.classifier import Classifier
from gestured.recognition.continuous.fingers import finger_net
from gestured.recognition.continuous.steering import HandSteering
from gestured.recognition.followed_hand import IDLE, LOST, Hand
from gestured.recognition.hold import Hold
from gestured.recognition.model import Model
from gestured.recognition.near_miss import NearMisses
from gestured.recognition.result import Result
from gestured.recognition.scene import Scene
from gestured.recognition.scheduler import Attention, Scheduler
from gestured.recognition.single_time import SingleTimeFilter, Verdict
from gestured.recognition.source import HandSource
from gestured.recognition.taught import Taught
from gestured.recognition.wake import WakeRule

_KEPT_UP = 0.3  # a taught gesture's score

MakeFilter = Callable[[tuple[str, ...], Mapping[str, float]], SingleTimeFilter]  # from the classes and thresholds


class Settings(Protocol):
    """What recognition reads of the user's settings."""

    @property
    def model(self) -> Path | None: ...
    @property
    def hand(self) -> HandChoice: ...
    @property
    def mirror(self) -> bool: ...
    @property
    def sensitivity(self) -> Sensitivity: ...
    @property
    def sensitivity_of(self) -> Mapping[str, Sensitivity]: ...
    @property
    def wake(self) -> tuple[str, float] | None: ...


class Recognizer:
    """Turns a stream of frames into gesture events.

        recognizer = Recognizer()
        for time, frame in frames:
            for event in recognizer.feed(frame, time):
                print(event.time, event.gesture, event.confidence)

    `model` is a folder written by `gestured train`. `hand` ignores the other hand's gestures. `mirrored` says that
    the camera flips its picture left to right. With a `wake` gesture it starts asleep, and the others count for
    `wake_seconds` after each use. `awake` judges as it then does, and never sleeps. `taught` adds a user's gestures.
    It never gives less than `attention`. An instance serves one stream, from one thread at a time.
    """

    def __init__(
        self,
        sensitivity: Sensitivity = "medium",
        *,
        model: Path | str | None = None,
        hand: HandChoice = "either",
        mirrored: bool = False,
        wake: str | None = None,
        wake_seconds: float = 6.0,
        awake: bool = False,
        taught: Taught | None = None,
        attention: Attention = Attention.PALM,
        make_scheduler: Callable[[], Scheduler] = Scheduler,
        make_filter: MakeFilter = SingleTimeFilter,
    ) -> None:
        if hand not in ("either", "left", "right"):
            raise ValueError(f"hand must be either, left or right, not {hand!r}")
        if awake and wake:
            raise ValueError("give either wake or awake")
        if not wake_seconds > 0:
            raise ValueError(f"wake_seconds must be above 0, not {wake_seconds}")
        self.model = Model(None if model is None else Path(model))
        self._hand, self._mirrored, self._stays_awake, self._least_attention = hand, mirrored, awake, attention
        self._sensitivity, self._make_scheduler, self._make_filter = sensitivity, make_scheduler, make_filter
        self._finger_net = finger_net(None if model is None else Path(model))
        self._assemble(taught, WakeRule(wake, wake_seconds))
        if wake not in (None, HOLD_PALM, *self.gestures):
            raise ValueError(f"wake must be {HOLD_PALM} or one of {', '.join(self.gestures)}, not {wake!r}")

    @classmethod
    def from_settings(cls, settings: Settings, taught: Taught | None = None, **others: Any) -> "Recognizer":
        recognizer = cls(model=settings.model, hand=settings.hand, mirrored=settings.mirror, taught=taught, **others)
        recognizer.retune(settings)
        return recognizer

    def retune(self, settings: Settings) -> None:
        """Takes up the settings that can change between two frames. A user's own model may lack some gestures."""
        known = {name: level for name, level in settings.sensitivity_of.items() if name in self.gestures}
        self.set_sensitivity(settings.sensitivity, known)
        if not self._stays_awake:
            self._wake.gesture, self._wake.seconds = settings.wake or (None, math.inf)

    def knowing(self, taught: Taught) -> "Recognizer":
        """Another, as this one was made but with these taught gestures. The two share their networks."""
        other = copy.copy(self)
        other._assemble(taught, copy.copy(self._wake))
        return other

    def _assemble(self, taught: Taught | None, wake: WakeRule) -> None:
        self._scheduler, self._wake = self._make_scheduler(), wake
        self._source = HandSource(self.model.motion, scheduler=self._scheduler)
        self._classifier = Classifier(self.model, taught, self._scheduler)
        self._has_subtle_gestures = bool(taught and taught.subtle & {*taught.gestures})
        self._wishes: deque[bool] = deque(maxlen=1)  # from any thread: to be awake, or asleep
        self.classes = self._classifier.classes
        self.gestures = tuple(name for name in self.classes if name != NO_GESTURE)
        self.steering = HandSteering(self._finger_net, taught={*self.gestures} - {*self.model.gestures})
        self.thresholds: dict[str, float] = {}
        self.set_sensitivity(self._sensitivity)
        self.reset()

    def set_sensitivity(self, level: Sensitivity, per_gesture: Mapping[str, Sensitivity] | None = None) -> None:
        levels = dict.fromkeys(self.gestures, level) | dict(per_gesture or {})
        for gesture, chosen in levels.items():
            if gesture not in self.gestures:
                raise ValueError(f"unknown gesture {gesture!r}")
            if chosen not in SENSITIVITIES:
                raise ValueError(f"sensitivity must be low, medium or high, not {chosen!r}")
        self.thresholds |= {name: self.model.thresholds[chosen] for name, chosen in levels.items()}

    def reset(self) -> None:
        """Forgets what was fed, so that no gesture spans a break in the frames, and sleeps."""
        self.result: Result | None = None  # of the last frame that was used
        self.verdict: Verdict | None = None  # what the filter was last given
        self._source.reset()
        self._wake.reset()
        self._start_afresh()

    def sleep(self) -> None:
        """From the next frame on, if there is a wake gesture. Any thread may call it."""
        self._wishes.append(False)

    def wake_up(self) -> None:
        """Likewise."""
        self._wishes.append(True)

    @property
    def reported(self) -> tuple[str, ...]:
        """All that an event may name: the `gestures`, which have scores, and the poses."""
        steered = sorted(self.steering.settings.gestures) if self._wake.gesture or self._stays_awake else ()
        return (*self.gestures, *((HOLD_PALM,) if self._wake.gesture == HOLD_PALM else ()), *steered)

    @property
    def wake(self) -> str | None:
        return self._wake.gesture

    @property
    def interval(self) -> float:
        """Seconds between the frames that it wants just now."""
        return self._scheduler.interval

    def wants(self, time: float) -> bool:
        """Would a frame of this time be used? If not, the caller need not decode it."""
        return self._source.wants(time) or not math.isfinite(time)  # and is then refused

    def feed(self, frame: Frame | np.ndarray, time: float) -> list[Event]:
        """`frame` is BGR uint8 of any size, and is not kept. `time` is in seconds; frames may come at any rate."""
        return _events(self.see(frame, time))

    def feed_points(self, points: np.ndarray, time: float, aspect: float) -> list[Event]:
        """`points` is [21, 3] as in a hand track's file, NaN for no hand; `aspect` is width ÷ height."""
        if np.shape(points) != (POINT_COUNT, 3):
            raise ValueError(f"points must have the shape (21, 3), not {np.shape(points)}")
        if not 0 < aspect < math.inf:
            raise ValueError(f"aspect must be a positive number, not {aspect}")
        return _events(self.see_points(from_mediapipe_units(points, aspect), time, aspect))

    def finish(self) -> list[Event]:
        """Call when a recording ends: judges a stroke that ran into its last frame, as if the picture froze."""
        return _events(self.conclude())

    def see(self, frame: Frame | np.ndarray, time: float) -> Result | None:
        """As `feed`, with the whole result. None if the frame is not wanted."""
        frame = as_frame(frame)
        if not self.wants(time):
            return None
        frame = frame.mirrored() if self._mirrored else frame
        self._attend(time)
        return self._result(self._source.see(frame, float(time)), frame)

    def see_points(self, points: np.ndarray, time: float, aspect: float) -> Result | None:
        """As `see`, for points [21, 3] in picture heights, as a `Track` holds them."""
        if self.model.pixel_encoder:
            raise ValueError("a model with the pixels encoder needs frames, and cannot judge points")
        if not self.wants(time):
            return None
        points = points * (-1, 1, 1) + (aspect, 0, 0) if self._mirrored else points
        self._attend(time)
        return self._result(self._source.see_points(points, float(time), aspect), None)

    def conclude(self) -> Result | None:
        """As `finish`, with the whole result."""
        scene = self._source.see_no_change()
        self._source.reset()
        return self._result(scene, None, is_last=True) if scene else None

    def _start_afresh(self) -> None:
        self._classifier.reset()
        self.steering.reset()
        self._forget_strokes()
        self._attends_until = -math.inf

    def _forget_strokes(self) -> None:
        self._filter = self._make_filter(self.classes, self.thresholds)
        self._near_misses = NearMisses(self.thresholds)
        self._hold: Hold | None = None

    def _attend(self, time: float) -> None:
        """Tells the scheduler how much is needed of this frame."""
        if self.result and time < self.result.time:
            self._wake.reset()
        if self._wishes:
            self._wake.renew(time) if self._wishes.pop() else self._wake.sleep(time)
        attention = Attention.STROKES
        if self._waits_for_palm(time):
            attention = Attention.PALM
        elif self.steering.wants_every_frame:
            attention = Attention.POINTER
        elif self._is_generous(time):
            attention = Attention.PINCH
        elif self._has_subtle_gestures or time < self._attends_until:
            attention = Attention.STILL_HAND
        self._scheduler.attention = max(attention, self._least_attention)

    def _waits_for_palm(self, time: float) -> bool:
        return self._wake.gesture == HOLD_PALM and not self._wake.is_awake(time)

    def _is_generous(self, time: float) -> bool:
        return self._stays_awake or (self._wake.gesture is not None and self._wake.is_awake(time))

    def _result(self, scene: Scene, frame: Frame | None, is_last: bool = False) -> Result:
        if len(scene.moments) == 1:
            self._start_afresh()
        hand = scene.hand if self._is_chosen(scene.hand) else None
        if self._is_generous(scene.time):
            (context := self._classifier.context).add(scene, self._wake.past_ends, self._wake.is_wary)
            steering = self.steering.update(scene.time, hand, frame, context.allows_point)
            may_stroke = hand is scene.hand and not (steering.pointer or steering.slide)
            result = self.steering.overrule(self._strokes(scene, frame, is_last, counts=may_stroke))
        else:
            self.steering.reset()
            result = self._strokes(scene, frame, is_last, counts=hand is scene.hand)
        if self._wake.gesture or self._stays_awake:
            result = self._wake.apply(result, scene.hand if self._is_chosen(scene.hand, by_thumb=True) else None)
        if result.woke and self._wake.gesture == HOLD_PALM:
            self._forget_strokes()  # any gesture may follow the pause at once
        for event in result.events:
            self._hold = Hold(event, scene.hand) if event.gesture in self.gestures else None
        if result.state == "asleep" or result.steering.pointer or result.steering.slide:
            self._hold = None
        if self.steering.wants_every_frame:  # from the very next frame
            self._scheduler.attention = Attention.POINTER
        self.result = result
        return result

    def _strokes(self, scene: Scene, frame: Frame | None, is_last: bool, counts: bool) -> Result:
        """What the hand did, whether asleep or not."""
        time, generous = scene.time, self._is_generous(scene.time)
        # Asleep, only a stroke after too short a pause is worth knowing of.
        is_pointless = self._waits_for_palm(time) and time - self._wake.palm.last_seen > LOST
        is_wanted = not is_pointless and (counts or not self.steering.is_engaged)
        way: Way = "generous" if generous else "strict"
        is_wary = generous and self._wake.is_wary
        scores, taught_part = self._classifier.judge(scene.since(self._wake.past_ends), frame, is_wanted, way, is_wary)
        if is_pointless:
            return Result(time, scene, dict.fromkeys(self.gestures, 0.0))
        unmeant = self._classifier.unmeant_strokes if generous else frozenset[str]
        self.verdict = Verdict(time, scores, scene.rested, is_last, is_wary, unmeant)
        event = self._filter.update(self.verdict)
        events = (event,) if event and counts else ()
        is_held = self._hold is not None and not self._hold.is_over
        if is_held or taught_part >= _KEPT_UP:  # a pose that was let go and found again would count again
            self._attends_until = time + IDLE
        repeat = self._hold.event if self._hold and not events and self._hold.update(scene.hand) else None
        named = {name: score for name, score in zip(self.classes, scores.tolist(), strict=True) if name != NO_GESTURE}
        near_miss = self._near_misses.update(time, named, bool(event)) if generous and counts else None
        return Result(time, scene, named, events=events, repeat=repeat, near_miss=near_miss)

    def _is_chosen(self, hand: Hand | None, by_thumb: bool = False) -> bool:
        """A hand track does not say which it is. A palm's thumb says so more surely than the network does."""
        if self._hand == "either" or hand is None or hand.rightness == 0.5:
            return True
        return (hand.last.has_thumb_to_the_right if by_thumb else hand.rightness > 0.5) == (self._hand == "right")


def _events(result: Result | None) -> list[Event]:
    return list(result.events) if result else []
