"""Waking by a held palm, on simulated video: how surely and soon it wakes, and what counts afterwards.

usage: python -m benchmarks.waking [--trials N] [--first N] [--cores N] [--model DIR] [--daemon] [wake] [gesture] [idle]
"""

import argparse
import itertools
import math
import statistics
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from benchmarks.through_daemon import wakings_and_actions
from gestured import Event, Recognizer
from gestured.evaluation.corpus import grouped
from gestured.evaluation.workers import in_parallel
from gestured.frames import Frame
from gestured.gestures import GESTURES, HOLD_PALM
from gestured.recognition.single_time import Timing
from gestured.simulation import idling, ordinary
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import Manner

HEIGHTS = {0.4: 480, 0.7: 480, 1.2: 480, 2.0: 720, 3.0: 1080}  # the picture's, at each distance in metres
DESK = (0.5, 0.7, 0.9)
IN_TIME, TOO_SOON = 0.8, -0.3  # seconds from the hand's stop; sooner, it was the resting hand that woke it
IDLING = (idling.lower, idling.relax, ordinary.drink, ordinary.touch_the_face)


@dataclass(frozen=True)
class Outcome:
    group: str
    delay: float  # seconds from the hand's stop to the waking; inf if there was none
    expected: list[str]
    after: list[str]  # the other events


class Filmed(Frame):
    """Drawn only if it is looked at, since most frames are not while asleep."""

    def __init__(self, film: Film, index: int) -> None:
        self.shape, self._film, self._index = (*film.size[::-1], 3), film, index

    @cached_property
    def _drawn(self) -> np.ndarray:
        return self._film.frame(self._index)

    def picture(self, rows: float = math.inf) -> np.ndarray:
        return self._drawn


def scripted(kind: str, number: int, dice: Dice) -> tuple[Film, float, str]:
    """The film, when the palm stops, and the trial's group."""
    distance = list(HEIGHTS)[number % len(HEIGHTS)] if kind == "wake" else DESK[number % len(DESK)]
    light = "dim" if kind == "wake" and number // len(HEIGHTS) % 2 else "bright"
    height, group = HEIGHTS.get(distance, 480), f"{distance} m, {light}"
    episode = Episode(dice, Setting(distance, dice.chance(0.5), 16 / 9 if height > 480 else 4 / 3, jitter=0.1))
    hand = episode.performance
    hand.hold(dice.between(1, 3))
    idling.hold_palm(hand, (2, 2) if kind == "wake" else (IN_TIME, 1.3))
    (stopped,) = hand.wakings
    if kind == "gesture":
        group = GESTURES[number % len(GESTURES)]
        if group == "fist_to_palm":  # closing the palm first would be a gesture too
            episode.rest()
        episode.gesture(group, Manner(from_a_palm=True)).rest()
    elif kind == "idle":
        group = (activity := IDLING[number % len(IDLING)]).__name__
        episode.ordinary(activity).rest()
    hand.hold(Timing.wary_doubt)  # a doubtful stroke, meant or not, is answered so late
    return Film(episode.record(), Staging(height, dice.between(0, 1), light), dice), stopped, group


def is_in_view(film: Film, stopped: float) -> bool:
    recording = film.recording
    palm = recording.seen_points[np.searchsorted(recording.time, stopped)]
    return recording.shows_its_strokes and recording.view.shows(palm).mean() > 0.9


def recognised(film: Film, model: Path | None, only_the_first: bool) -> list[Event]:
    recognizer, events = Recognizer(model=model, wake=HOLD_PALM), list[Event]()
    for index, time in enumerate(film.recording.time.tolist()):
        events += recognizer.feed(Filmed(film, index), time)
        if events and only_the_first:
            break
    return events


def trial(model: Path | None, through_daemon: bool, kind: str, number: int) -> Outcome:
    takes = (scripted(kind, number, Dice(f"waking/{kind}/{number}/{take}")) for take in itertools.count())
    film, stopped, group = next(take for take in takes if is_in_view(*take[:2]))
    events = wakings_and_actions(film, model) if through_daemon else recognised(film, model, kind == "wake")
    delay = events[0].time - stopped if events else math.inf
    after = [event.gesture for event in events if event.gesture != HOLD_PALM]
    return Outcome(group, delay, [stroke.gesture for stroke in film.recording.strokes], after)


def summary(kind: str, outcomes: list[Outcome]) -> str:
    woken = [outcome for outcome in outcomes if outcome.delay < math.inf]
    early, late = sum(each.delay < TOO_SOON for each in woken), sum(each.delay > IN_TIME for each in woken)
    text = f"{len(woken)} of {len(outcomes)} woke, {early} too soon, {late} late"
    if kind == "wake":
        return text + (f", median {statistics.median(outcome.delay for outcome in woken):.2f} s" if woken else "")
    wrong = Counter(" ".join(each.after) or "nothing" for each in woken if each.after != each.expected)
    return f"{text}; then {len(woken) - wrong.total()} right" + "".join(f", {n} x {got}" for got, n in wrong.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["wake", "gesture", "idle"])
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first person's number")
    parser.add_argument("--cores", type=int)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--daemon", action="store_true", help="through the whole daemon, counting what it acts on")
    arguments = parser.parse_args()
    for kind in arguments.kinds:
        work = partial(trial, arguments.model, arguments.daemon, kind)
        people = range(arguments.first, arguments.first + arguments.trials)
        outcomes = list(in_parallel(work, people, cores=arguments.cores))
        print(f"{kind:<24} {summary(kind, outcomes)}")
        for name, group in sorted(grouped(outcomes, lambda outcome: outcome.group).items()):
            print(f"  {name:<22} {summary(kind, group)}", flush=True)


if __name__ == "__main__":
    main()
