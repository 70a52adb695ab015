"""ISO 9241-9's ring of targets: a simulated person clicks on them, through rendered video and the real tracker.

usage: python -m benchmarks.pointing [--people N] [--widths PX...] [--only gestured|usual] [--tracks]

`usual` is the webcam mouse of most tutorials. With --tracks the pictures are left out, which is 30 times quicker.
"""

import argparse
import cmath
import math
import statistics
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.aiming import Aimer
from gestured import Recognizer
from gestured.hand import INDEX, POINT_COUNT, THUMB, WRIST, palm_length
from gestured.recognition.scheduler import Attention
from gestured.recognition.source import HandSource
from gestured.simulation import pinching
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting, elbow
from gestured.simulation.film import Film, Staging
from gestured.simulation.performance import shifted
from gestured.simulation.postures import raised

SCREEN = complex(1920, 1080)
TARGETS, DIAMETER = 9, 600
RATE, LONGEST = 30, 90  # frames a second, and seconds for one ring
PRACTISED = 0.001 * 1.7 ** np.arange(11)  # metres


class Gestured:
    def __init__(self):
        self.recognizer = Recognizer(awake=True)

    def reset(self):
        self.recognizer.reset()
        self.pointer, self._last = SCREEN / 2, 0j

    @property
    def is_steered(self):
        return self.recognizer.result.state == "pointing"

    def see(self, picture, points, time, aspect):
        """Moves the pointer, and returns where it clicked, if it did."""
        seen = (
            self.recognizer.see_points(points, time, aspect) if picture is None else self.recognizer.see(picture, time)
        )
        if not seen:
            return None
        if not (pointing := seen.steering.pointer):
            self._last = 0j
            return None
        origin, self._last = self.pointer - self._last, pointing.position
        self.pointer = origin + pointing.position
        return next((origin + use.position for use in pointing.buttons if use.kind != "release"), None)

    @staticmethod
    def hold(dice, pose):
        return pose, lambda: pinching.closed_on(dice, pose)


class Usual:
    """The middle of the picture is the screen. It follows the first fingertip, and clicks when the thumb is near."""

    PART, FRAMES, NEAR = 0.6, 5, 0.3  # of the picture; in the moving average; palm lengths

    def __init__(self):
        self.source = HandSource(Recognizer().model.motion, Attention.POINTER)

    def reset(self):
        self.source.reset()
        self.pointer, self._tips, self._origin, self._was_near = SCREEN / 2, deque(maxlen=self.FRAMES), None, False

    @property
    def is_steered(self):
        return bool(self._tips)

    def see(self, picture, points, time, aspect):
        points = points if picture is None else self.source.see(picture, time).points
        if points is None:
            return None
        self._tips.append(-complex(*points[INDEX[-1], :2]).conjugate() * SCREEN.real / (self.PART * aspect))
        if time < 1.4 or self._origin is None:  # they sit so that the raised hand is in the middle
            self._origin = self._tips[-1] - SCREEN / 2
        self.pointer = sum(self._tips) / len(self._tips) - self._origin
        was_near, gap = self._was_near, math.dist(points[INDEX[-1], :2], points[THUMB[-1], :2]) / palm_length(points)
        self._was_near = gap < self.NEAR * (1.3 if was_near else 1)
        return self.pointer if self._was_near and not was_near else None

    @staticmethod
    def hold(dice, pose):
        """Its users learn to keep the finger as still as they can, and to bring the thumb to it."""
        closed = pinching.closed_on(dice, pose)._replace(pitch=pose.pitch, twist=pose.twist, y=pose.y, thumb=0.3)
        return closed._replace(touch=0, thumb=-0.1, oppose=0), lambda: closed


@dataclass(frozen=True)
class Trial:
    seconds: float
    miss: complex | None  # from the target's centre, along and across the way there; None with no click
    slip: float  # pixels from where the pointer was as the fingers began to close


class Sitting:
    """One person at one device."""

    def __init__(self, device, person, is_filmed):
        dice = self.dice = Dice(f"pointing/{person}")
        self.device, self.is_filmed = device, is_filmed
        setting = Setting(dice.between(0.5, 0.75), left_handed=False, rate=RATE)
        episode = Episode(dice, setting)
        episode.performance.hold(LONGEST)
        recording = episode.record()
        # The hand is in the picture's middle and beside the shoulder: before the face it would hide the screen.
        view, shoulder = replace(recording.view, spot=recording.view.spot * (0.5, 0, 1)), np.array([0.15, 0.05, 0.28])
        self.recording = replace(recording, view=view, shoulder=shoulder)
        self.staging = Staging(skin_darkness=dice.between(0, 1))
        self.apart, self.closed = device.hold(dice, shifted(raised(dice, pinching.pointing(dice)), twist=25))
        pixels = np.maximum.accumulate([self._practise(metres) for metres in PRACTISED])
        self.metres_for = lambda wanted: float(np.interp(wanted, pixels, PRACTISED))

    def ring(self, width):
        aimer = Aimer(self.dice, self.recording.time, self.apart, self.metres_for)
        frames, trials, last = self._frames(aimer, self.is_filmed), [], SCREEN / 2
        aimer.raise_hand()
        time = next(time for time, _ in frames if time > 2 and (self.device.is_steered or time > 8))
        for number in range(TARGETS + 1):
            centre = SCREEN / 2 + cmath.rect(DIAMETER / 2, 2 * math.pi * number * (TARGETS // 2 + 1) / TARGETS)
            began, aimed, click, is_answered = time, None, None, False
            aimer.aim_at(centre, width, self.closed())
            for time, clicked in frames:
                aimed = self.device.pointer if aimer.is_aiming or aimed is None else aimed
                click = click or (clicked and (time, clicked))
                # A stray click is the trial's, and the pinch's own must not then be taken for the next one's.
                is_answered |= bool(clicked) and not aimer.is_aiming
                if aimer.is_idle and (is_answered or time > aimer.busy_until + 0.2):
                    break
            way = (centre - last) / abs(centre - last)
            miss, slip = ((click[1] - centre) / way, abs(click[1] - aimed)) if click else (None, math.inf)
            trials.append(Trial(time - began, miss, slip))
            last = centre
        return trials[1:]  # the first only gets the pointer onto the ring

    def _practise(self, metres):
        aimer = Aimer(self.dice, self.recording.time[: 3 * RATE], self.apart, None, unsteadiness=0)
        aimer.move(complex(metres), start=1.5)
        for _ in self._frames(aimer, is_filmed=False):
            pass
        return abs(self.device.pointer - SCREEN / 2)

    def _frames(self, aimer, is_filmed):
        """Each frame's time, and where it clicked."""
        recording, view = self.recording, self.recording.view
        film = Film(recording, self.staging, Dice(self.staging.skin_darkness.hex())) if is_filmed else None
        self.device.reset()
        for index, time in enumerate(recording.time[: len(aimer.poses)].tolist()):
            hand = recording.hand.points(aimer.poses[index, None])
            arm = view.project(np.vstack([hand[0], elbow(recording.shoulder, hand)]))
            if film:
                film.arms[index, 1, : len(arm)] = arm * (self.staging.height, self.staging.height, 1)
            points = arm[:POINT_COUNT]
            points[:, 2] = (points[:, 2] / points[WRIST, 2] - 1) * view.focal_length
            clicked = self.device.see(film and film.frame(index), points, time, view.aspect)
            aimer.watch(self.device.pointer)
            yield time, clicked


def throughput(trials):
    """Bits a second, from the width that the clicks' scatter amounts to."""
    along = [trial.miss.real for trial in trials if trial.miss is not None]
    if len(along) < 2:
        return 0.0
    distance = DIAMETER * math.sin(math.pi * (TARGETS // 2) / TARGETS) + statistics.fmean(along)
    seconds = sum(trial.seconds for trial in trials) / len(along)
    return math.log2(distance / (4.133 * statistics.stdev(along)) + 1) / seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=4)
    parser.add_argument("--first", type=int, default=0, help="the first person's number")
    parser.add_argument("--widths", type=int, nargs="+", default=[24, 32, 48, 96])
    parser.add_argument("--only", choices=["gestured", "usual"])
    parser.add_argument("--tracks", action="store_true")
    options = parser.parse_args()
    for name, device in {"gestured": Gestured, "usual": Usual}.items():
        if options.only not in (None, name):
            continue
        people = range(options.first, options.first + options.people)
        sittings, everything, rates = [Sitting(device(), person, not options.tracks) for person in people], [], []
        for width in options.widths:
            rings = [sitting.ring(width) for sitting in sittings]
            trials = [trial for ring in rings for trial in ring]
            misses = [sum(trial.miss is None or abs(trial.miss) > width / 2 for trial in ring) for ring in rings]
            rates.append(statistics.fmean(map(throughput, rings)))
            everything += trials
            print(
                f"{name:9}{width:3} px: {rates[-1]:.2f} bits/s, {statistics.fmean(t.seconds for t in trials):.2f} s, "
                f"missed {sum(misses)} of {len(trials)} {misses}, no click in {sum(t.miss is None for t in trials)}",
                flush=True,
            )
        slips = [trial.slip for trial in everything if trial.miss is not None]
        near = sum(slip <= 4 for slip in slips)
        print(f"{name:9}   all: {statistics.fmean(rates):.2f} bits/s, {near} of {len(slips)} clicks within 4 px of aim")


if __name__ == "__main__":
    main()
