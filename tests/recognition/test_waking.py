"""Strict to wake, generous once awake: the rule on hand tracks, and what it costs and catches on video."""

from collections import Counter
from itertools import groupby

import numpy as np
import pytest

from gestured import Recognizer
from gestured.evaluation.playback import play_frames, play_track
from gestured.hand import Track
from gestured.recognition.hand_networks import Landmarker, PalmDetector
from gestured.recognition.model import Model
from gestured.recognition.near_miss import NearMisses
from gestured.simulation import ordinary
from gestured.simulation.demo import demo_film
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import reach
from gestured.simulation.performance import shifted
from gestured.simulation.postures import fist, lowered, open_palm, raised, relaxed


class Person:
    def __init__(self, **setting):
        self.episode = Episode(TypicalDice("waking"), Setting(**{"distance": 0.75} | setting))
        self.hand, self.dice = self.episode.performance, self.episode.dice

    def shows(self, shape=open_palm, seconds=0.8, **turned):
        reach(self.hand, raised(self.dice, shape(self.dice))._replace(**turned))
        self.stopped = self.hand.now
        return self.waits(seconds)

    def changes_to(self, shape, seconds=0.8):
        self.hand.move(self.hand.pose._replace(**shape(self.dice)), 0.3)
        return self.waits(seconds)

    def swipes(self):
        self.hand.move(shifted(self.hand.pose, x=0.25), 0.4)
        return self.waits(0.4)

    def makes(self, gesture):
        self.episode.gesture(gesture)
        return self.lowers()

    def lowers(self):
        self.episode.rest(lowered(self.dice)._replace(y=0.5))
        return self

    def waits(self, seconds):
        self.hand.hold(seconds)
        return self

    def tracked(self, recognizer=None):
        recording = self.episode.record()
        points = recording.seen_points / (1, 1, np.inf)
        points[~recording.view.shows(recording.seen_points[:, 9])] = np.nan
        track = Track(recording.time, points, recording.view.aspect)
        return (step.result for step in play_track(recognizer or Recognizer(wake="hold_palm"), track))

    def filmed(self, recognizer=None, **staging):
        film = Film(self.episode.record(), Staging(**staging), Dice("waking"))
        return [step.result for step in play_frames(recognizer or Recognizer(wake="hold_palm"), film)]


def counted(results):
    return [event.gesture for result in results for event in result.events]


def test_it_is_wary_from_the_held_palm_until_the_first_gesture():
    person = Person().shows().lowers().waits(2.5).makes("swipe_left").makes("swipe_right")
    recognizer = Recognizer(wake="hold_palm")
    awake = (result for result in person.tracked(recognizer) if result.state == "awake" and not result.woke)
    wary, events = zip(*((recognizer.verdict.is_wary, counted([result])) for result in awake), strict=True)
    after_it = events.index(["swipe_left"]) + 1
    assert all(wary[:after_it]) and not wary[after_it]


def test_the_ring_fills_then_it_wakes_once_and_sleeps_when_the_time_is_up():
    person = Person().shows(seconds=2).lowers().waits(7)
    results = list(person.tracked())
    (waking,) = [result for result in results if result.woke]
    rings = [result.ring for result in results if waking.time - 0.3 < result.time < waking.time]
    assert 0 < rings[0] < rings[-1] < 1 and rings == sorted(rings)
    assert counted(results) == ["hold_palm"] and waking.time < person.stopped + 0.5
    last_awake = max(result.time for result in results if result.state == "awake")
    assert last_awake - person.stopped == pytest.approx(2 + 6, abs=0.5)
    assert (results[-1].state, results[-1].awake_left) == ("asleep", 0)


@pytest.mark.parametrize(
    "pose",
    [{"shape": fist}, {"roll": 70}, {"pitch": 75}, {"twist": 85}, {"seconds": -0.15}],
    ids=["fist", "on its side", "flat", "edge on", "no pause"],
)
def test_nothing_else_wakes_it(pose):
    assert not any(result.woke for result in Person().shows(**pose).lowers().tracked())


def test_nothing_counts_while_asleep_and_a_stroke_after_too_short_a_pause_is_told():
    results = list(Person().shows(seconds=0).swipes().lowers().tracked(Recognizer(wake="fold_up")))
    assert counted(results) == []
    assert [event.gesture for result in results for event in result.ignored] == ["swipe_left"]


def test_a_gesture_may_follow_the_pause_at_once():
    assert counted(Person().shows(seconds=0.5).swipes().lowers().tracked()) == ["hold_palm", "swipe_left"]
    assert counted(Person().shows(seconds=0.5).changes_to(fist).lowers().tracked()) == ["hold_palm", "palm_to_fist"]


def test_relaxing_or_lowering_the_hand_does_nothing():
    assert counted(Person().shows().changes_to(relaxed).lowers().tracked()) == ["hold_palm"]
    assert counted(Person().shows(fist).changes_to(open_palm).changes_to(fist).lowers().tracked()) == ["hold_palm"]


def test_each_gesture_renews_the_time():
    person = Person().shows().lowers()
    for _ in range(4):
        person.waits(1).makes("palm_to_fist")
    results = list(person.tracked(Recognizer(wake="hold_palm")))
    assert results[-1].time > 14 and counted(results).count("palm_to_fist") == 4
    assert sum(result.woke for result in results) == 1


def test_after_sleep_the_same_palm_does_not_wake_it_and_the_next_does():
    recognizer, person, woke = Recognizer(wake="hold_palm"), Person().shows(seconds=3).lowers().shows(), []
    for result in person.tracked(recognizer):
        if result.woke:
            woke.append(result.time)
            recognizer.sleep()
    assert len(woke) == 2 and woke[1] > person.stopped - 0.2


def test_a_stroke_as_the_wake_gesture_is_judged_strictly_and_what_follows_generously(monkeypatch):
    judge, ways = Model.judge, []
    monkeypatch.setattr(Model, "judge", lambda *given: ways.append(given[-1]) or judge(*given))
    person = Person().makes("swipe_left").makes("fist_to_palm").makes("swipe_right")
    assert counted(person.tracked(Recognizer(wake="fist_to_palm"))) == ["fist_to_palm", "swipe_right"]
    assert [way for way, _ in groupby(ways)] == ["strict", "generous"]
    for recognizer, way in ((Recognizer(), "strict"), (Recognizer(awake=True), "generous")):
        ways.clear()
        assert "hold_palm" not in counted(Person().shows().swipes().tracked(recognizer)) and {*ways} == {way}


@pytest.mark.parametrize("wrong", [{"wake": "wave"}, {"wake": "push", "awake": True}, {"wake_seconds": 0}])
def test_a_wrong_wake_is_refused(wrong):
    with pytest.raises(ValueError, match="wake"):
        Recognizer(**wrong)


@pytest.mark.parametrize(
    ("scores", "fired_at", "expected"),
    [([0, 0.4, 0.6, 0.4, 0], None, [0.6]), ([0, 0.5, 0], None, []), ([0.5, 0.9, 0.9, 0], None, []), ([0.5] * 3, 1, [])],
    ids=["near", "one odd frame", "kept silent", "fired"],
)
def test_a_near_miss_is_told_once(scores, fired_at, expected):
    misses = NearMisses({"push": 0.7})
    told = (misses.update(n / 15, {"push": score}, n == fired_at) for n, score in enumerate([*scores, 0, 0]))
    assert [event.confidence for event in told if event] == expected


@pytest.mark.parametrize("staging", [{}, {"light": "dim", "other_hand": ordinary.fidget}])
def test_on_video_raise_pause_and_swipe_is_one_movement(staging):
    results = Person(left_handed=True).waits(1).shows(seconds=0.7).swipes().filmed(**staging)
    assert counted(results) == ["hold_palm", "swipe_right"]


def test_a_second_try_in_the_same_place_wakes_it():
    person = Person().waits(1).shows(seconds=0.1)
    person.hand.move(shifted(person.hand.pose, y=0.4), 0.4)
    (waking,) = [result for result in person.shows().filmed() if result.woke]
    assert waking.time > person.stopped - 0.2


def test_the_other_hand_does_not_wake_it():
    for hand, expected in (("right", ["hold_palm"]), ("left", [])):
        assert counted(play_frames(Recognizer(wake="hold_palm", hand=hand), demo_film(["hold_palm"]))) == expected


def test_asleep_it_takes_few_frames_and_hardly_runs_a_network(monkeypatch):
    calls = Counter()
    for owner, name in ((Model, "judge"), (Landmarker, "look"), (PalmDetector, "find")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, name=name, real=real: calls.update([name]) or real(*given))
    results = Person(distance=0.5).lowers().waits(9).filmed(height=240, restlessness=1)
    seconds = results[-1].time
    assert len(results) < 6 * seconds and calls["judge"] == 0 and calls.total() < 2 * seconds
