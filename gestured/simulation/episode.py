"""A person in front of a camera for some seconds, and the truth about what they did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from gestured.gestures import GESTURES, mirrored
from gestured.hand import WRIST
from gestured.simulation.dice import Dice
from gestured.simulation.gesturing import PACES, Manner, perform, retract
from gestured.simulation.idling import AFTER_WAKING, PUTTING_AWAY, hold_palm, hover
from gestured.simulation.ordinary import ACTIVITIES, NEAR_MISSES
from gestured.simulation.performance import Performance, Stroke
from gestured.simulation.postures import at_rest
from gestured.simulation.skeleton import Hand, Pose
from gestured.simulation.viewpoint import Viewpoint

# How often each gesture is improvised: those with more styles need more examples.
_VARIETY = dict.fromkeys(GESTURES, 1.4) | {
    "swipe_left": 2,
    "swipe_right": 2,
    "turn_clockwise": 1.7,
    "turn_counterclockwise": 1.7,
    "swipe_up": 1.2,
    "swipe_down": 1.2,
    "fold_up": 1.7,
    "push": 1.1,
    "palm_to_fist": 1.3,
    "fist_to_palm": 1.4,
}
_ARM_BONE = 0.29  # metres: the upper arm, and the forearm
_IN_VIEW = 0.85  # the part of the hand's points that a user keeps in the picture


@dataclass(frozen=True)
class Setting:
    distance: float = 0.6  # metres from the hand to the camera
    left_handed: bool = False
    aspect: float = 4 / 3
    recline: float = 0  # degrees
    rate: float = 15  # frames a second
    jitter: float = 0  # of the frames' times, as a part of their interval

    @classmethod
    def random(cls, dice: Dice) -> "Setting":
        return cls(
            distance=dice.pick({dice.scale(0.26, 0.45): 3, dice.scale(0.45, 1): 4, dice.scale(1, 3.5): 2}),
            left_handed=dice.chance(0.5),
            aspect=dice.pick({4 / 3: 5, 16 / 9: 4, 9 / 16: 1}),
            recline=dice.pick({0.0: 12, dice.between(-30, 30): 1}),
            rate=dice.pick({15.0: 5, dice.between(8, 15): 3}),
            jitter=dice.between(0, 0.2),
        )


@dataclass
class Episode:
    """Script it with `gesture`, `ordinary` and `rest`, then `record` it."""

    dice: Dice
    setting: Setting
    performance: Performance = field(init=False)

    def __post_init__(self) -> None:
        self.performance = Performance(self.dice, at_rest(self.dice), self.setting.distance)
        self.performance.hold(self.dice.between(0.2, 0.8))

    def gesture(self, name: str, manner: Manner = Manner()) -> "Episode":  # noqa: B008 (frozen)
        perform(self.performance, self._as_right_handed(name), manner)
        return self

    def ordinary(self, activity: Callable[[Performance], None]) -> "Episode":
        start = self.performance.now
        activity(self.performance)
        if activity in NEAR_MISSES:
            self.performance.near_misses.append((start, self.performance.now))
        if activity in PUTTING_AWAY:
            self.performance.put_aways.append((start, self.performance.now))
        return self

    def rest(self, pose: Pose | None = None) -> "Episode":
        start = self.performance.now
        retract(self.performance, pose)
        self.performance.put_aways.append((start, self.performance.now))
        return self

    def improvise(self, acts: int, gesture_share: float, woken_share: float = 0.35) -> "Episode":
        """Those shares of the acts are gestures, and follow a held palm."""
        dice = self.dice
        for _ in range(acts):
            gesture = dice.pick(_VARIETY) if dice.chance(gesture_share) else None
            # To open a held palm, one would first have to close it, which is a gesture too.
            if after_waking := dice.chance(woken_share) and gesture != "fist_to_palm":
                self.ordinary(hold_palm)
            if gesture:
                self.gesture(gesture, replace(random_manner(dice), from_a_palm=after_waking))
            else:
                self.ordinary(dice.pick(AFTER_WAKING if after_waking else ACTIVITIES | {hover: 7}))
            self.rest()
        return self

    def record(self) -> "Recording":
        dice, setting = self.dice, self.setting
        ticks = np.arange(int(self.performance.now * setting.rate) + 1)
        time = (ticks + dice.arrays.uniform(0, 2 * setting.jitter, len(ticks))) / setting.rate
        view = Viewpoint.random(dice, setting.distance, setting.aspect, setting.left_handed, setting.recline)
        shoulder = np.array([dice.between(-0.06, 0.12), dice.between(0, 0.14), dice.between(0.2, 0.38)])
        strokes = [replace(s, gesture=self._as_right_handed(s.gesture)) for s in self.performance.strokes]
        hand = self.performance
        moments = hand.echoes, hand.near_misses, hand.wakings, hand.pointings, hand.put_aways
        return Recording(time, self.performance.poses(time), Hand.random(dice), shoulder, view, strokes, *moments)

    def _as_right_handed(self, gesture: str) -> str:
        """Its own inverse, as any mirror is."""
        return mirrored(gesture) if self.setting.left_handed else gesture


@dataclass(frozen=True)
class Recording:
    time: np.ndarray  # [T]
    poses: np.ndarray  # [T, channels]
    hand: Hand
    shoulder: np.ndarray  # [3]
    view: Viewpoint
    strokes: list[Stroke]
    echoes: Sequence[tuple[float, float]] = ()  # this and the rest as in a `Performance`
    near_misses: Sequence[tuple[float, float]] = ()
    wakings: Sequence[float] = ()
    pointings: Sequence[tuple[float, float]] = ()
    put_aways: Sequence[tuple[float, float]] = ()

    @cached_property
    def points(self) -> np.ndarray:
        """[T, 21, 3] in the performer's space."""
        return self.hand.points(self.poses)

    @cached_property
    def seen_points(self) -> np.ndarray:
        """[T, 21, 3] as `Viewpoint.project` gives them."""
        return self.view.project(self.points)

    @property
    def shows_its_strokes(self) -> bool:
        shown = self.view.shows(self.seen_points).mean(axis=1) >= _IN_VIEW
        return all(shown[(self.time >= stroke.start) & (self.time <= stroke.end)].all() for stroke in self.strokes)


def random_manner(dice: Dice) -> Manner:
    pace = PACES[dice.pick({"normal": 6, "fast": 2, "slow": 1.2, "very slow": 0.7})] * dice.scale(0.8, 1.25)
    return Manner(
        pace,
        wind_up=dice.chance(0.3),
        repeats=dice.pick({1: 7, 2: 1, 3: 1}),
        goes_back=dice.chance(0.4),
        then_opposite=dice.chance(0.1),
        casual=dice.chance(0.55),
    )


def elbow(shoulder: np.ndarray, points: np.ndarray) -> np.ndarray:
    """[T, 3]: where the elbow of a right arm hangs, given its hand's points [T, 21, 3]."""
    to_wrist = points[:, WRIST] - shoulder
    length = np.linalg.norm(to_wrist, axis=-1, keepdims=True)
    along, hanging = to_wrist / length, np.array([-0.3, 1, 0.1])
    out = hanging - along * (along @ hanging)[:, None]
    bend = np.sqrt(np.maximum(_ARM_BONE**2 - length**2 / 4, 0))
    return shoulder + to_wrist / 2 + out / np.linalg.norm(out, axis=-1, keepdims=True) * bend
