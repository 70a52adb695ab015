"""One hand's movement over time, built up move by move."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gestured.simulation.dice import Dice
from gestured.simulation.skeleton import ANGLES, CURLS, PLACE, SHAPE, Pose

_STILL = Pose(pivot=0, spread=0)

# A window is a gesture when it ends just after most of the core. Near either edge it may be that one or none.
MOST_OF_A_CORE = 0.8
_UNSURE_BEFORE = 0.2  # part of the core, before it is plain
GESTURE_UNTIL, UNSURE_UNTIL = 0.27, 0.47  # seconds after it


@dataclass(frozen=True)
class Stroke:
    """The core of a gesture. Its preparation and retraction are no gesture."""

    gesture: str
    start: float
    end: float
    plain_at: float  # when enough of it has been made to tell; this may be after its end
    is_subtle: bool = False  # only generous judging has to accept it

    def windows(self, time: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of the windows that end at `time` [T]: those that are surely this gesture, and those that may be."""
        earlier, later = sorted((self.plain_at, self.end))
        since, unsure_from = time - later, earlier - _UNSURE_BEFORE * (self.end - self.start)
        return (time > self.plain_at) & (since < GESTURE_UNTIL), (time > unsure_from) & (since < UNSURE_UNTIL)


@dataclass(frozen=True)
class _Move:
    starts: np.ndarray  # [channels], as are the next two
    durations: np.ndarray
    change: np.ndarray
    skew: float
    evenness: float

    def progress(self, time: np.ndarray) -> np.ndarray:
        part = ((time[:, None] - self.starts) / self.durations).clip(0, 1)
        return self.evenness * part + (1 - self.evenness) * _ease(part**self.skew)


class Performance:
    """Moves add up, so one that starts before the last has ended rounds the corner, as a real arm does."""

    def __init__(self, dice: Dice, start: Pose, distance: float) -> None:
        self.dice = dice
        self.distance = distance  # metres from the hand to the camera
        self.pose = start
        self.now = 0.0
        self.strokes: list[Stroke] = []
        self.echoes: list[tuple[float, float]] = []  # ways back between repeats, from start to end
        self.near_misses: list[tuple[float, float]] = []  # ordinary movement that generous judging may accept
        self.wakings: list[float] = []  # when the pause of each held palm begins
        self.pointings: list[tuple[float, float]] = []  # while a finger is held out on purpose
        self.put_aways: list[tuple[float, float]] = []  # while it is lowered, let go, or busy at the face
        self._start = start
        self._moves: list[_Move] = []
        self._flourishes: list[tuple[float, float, np.ndarray, Callable[[np.ndarray], np.ndarray]]] = []

    @property
    def least_swipe(self) -> float:
        """Metres. People fit a swipe to the picture, so close to the lens it is shorter."""
        return float(np.interp(self.distance, (0.33, 0.5), (0.165, 0.22)))

    def hold(self, seconds: float) -> None:
        """A negative hold starts the next move early."""
        self.now += seconds

    def move(self, target: Pose, seconds: float, fingers: tuple[float, float] = (0, 1), arc: float = 0) -> None:
        """`fingers` is the part of the move in which the hand changes shape; `arc` lifts its middle, in metres."""
        # A quick move surges and brakes; the slower it is, the more it may be guided at an even speed.
        evenness = min(max(seconds - 0.6, 0), 1) * self.dice.between(0, 1.4)
        starts, durations = np.full(len(target), self.now), np.full(len(target), seconds)
        starts[SHAPE] += fingers[0] * seconds
        durations[SHAPE] *= fingers[1] - fingers[0]
        starts[ANGLES] += self.dice.around(0, 0.06) * seconds
        starts[CURLS] += self.dice.around(0, 0.03) * durations[CURLS] * np.arange(4)  # fingers ripple
        self._moves.append(
            _Move(starts, durations, np.subtract(target, self.pose), self.dice.scale(0.75, 1.3), min(evenness, 1))
        )
        if arc:
            self._flourish(seconds, {"y": -arc}, lambda part: np.sin(np.pi * _ease(part)))
        self.pose = target
        self.now += seconds

    def swing(self, cycles: float, hertz: float, phase: float = 0, **amplitudes: float) -> None:
        """Swings channels to and fro about the pose. The clock stays, so that several swings can combine."""
        fade = self.dice.between(2.5, 8) * cycles

        def curve(part: np.ndarray) -> np.ndarray:
            return np.sin(2 * np.pi * (cycles * part + phase)) * _ease((fade * np.minimum(part, 1 - part)).clip(0, 1))

        self._flourish(cycles / hertz, amplitudes, curve)

    def poses(self, time: np.ndarray) -> np.ndarray:
        """[T, channels], with the sway that no hand is without."""
        poses = np.tile(np.array(self._start, float), (len(time), 1))
        for move in self._moves:
            first, last = np.searchsorted(time, (move.starts.min(), (move.starts + move.durations).max()))
            poses[first:last] += move.change * move.progress(time[first:last])
            poses[last:] += move.change
        for start, seconds, amplitudes, curve in self._flourishes:
            first, last = np.searchsorted(time, (start, start + seconds))
            poses[first:last] += curve((time[first:last, None] - start) / seconds) * amplitudes
        sway = np.zeros(poses.shape[1])
        sway[PLACE], sway[ANGLES], sway[SHAPE] = 0.003, 2, 0.015
        return poses + self.dice.drift(time, self.dice.between(1, 3), len(sway)) * sway * self.dice.scale(0.2, 2)

    def _flourish(self, seconds: float, sizes: dict[str, float], curve: Callable[[np.ndarray], np.ndarray]) -> None:
        self._flourishes.append((self.now, seconds, np.array(_STILL._replace(**sizes)), curve))


def shifted(pose: Pose, **changes: float) -> Pose:
    return pose._replace(**{name: getattr(pose, name) + change for name, change in changes.items()})


def blended(first: Pose, second: Pose, part: float) -> Pose:
    return Pose(*(a + (b - a) * part for a, b in zip(first, second, strict=True)))


def _ease(part: np.ndarray) -> np.ndarray:
    """The minimum-jerk profile that reaching arms follow."""
    return part * part * part * (10 + part * (6 * part - 15))
