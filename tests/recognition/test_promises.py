"""What users are promised, on rendered video of a textbook performer. benchmarks/ measures it on varied ones."""

import statistics

import pytest

from gestured import Recognizer
from gestured.evaluation.playback import play_frames
from gestured.simulation import ordinary
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import Manner


def person(**setting):
    return Episode(TypicalDice("promises"), Setting(**setting))


def watch(episode, takes=("",), **staging):
    """Where the landmark network now and then misreads a drawn hand, the usual outcome of several takes counts."""
    recording = episode.rest().record()
    films = (Film(recording, Staging(**staging), Dice(f"promises{take}")) for take in takes)
    played = (play_frames(Recognizer(), film) for film in films)
    return list(statistics.mode(tuple(event.gesture for step in steps for event in step.events) for steps in played))


@pytest.mark.parametrize("gesture", ["swipe_left", "turn_clockwise", "push", "palm_to_fist"])
def test_repeats_once_a_second_all_fire_and_the_way_back_does_not(gesture):
    repeating = person().gesture(gesture, Manner(pace=0.8, repeats=3, period=1, goes_back=True))
    assert watch(repeating, range(3)) == [gesture] * 3


def test_the_opposite_fires_once_the_hand_has_rested():
    assert watch(person().gesture("swipe_left", Manner(then_opposite=True))) == ["swipe_left", "swipe_right"]


def test_a_wind_up_is_passed_over():
    assert watch(person().gesture("swipe_right", Manner(wind_up=True))) == ["swipe_right"]


@pytest.mark.parametrize("activity", ["raise_and_rest", "wave", "type_on_keys", "eat", "drink", "touch_the_face"])
def test_ordinary_movement_is_silent(activity):
    assert watch(person().ordinary(getattr(ordinary, activity))) == []


@pytest.mark.parametrize("disturbance", ["passer_by_at", "lamp_at", "bump_at"])
def test_a_disturbance_fakes_no_gesture(disturbance):
    assert watch(person().ordinary(ordinary.raise_and_rest), **{disturbance: 1.5}) == []


def test_a_busy_second_hand_usually_does_not_steal_the_gesture():
    assert watch(person(distance=0.9).gesture("palm_to_fist"), range(5), other_hand=ordinary.talk) == ["palm_to_fist"]


def test_a_far_hand_is_found_in_the_full_resolution_frame():
    assert watch(person(distance=3, aspect=16 / 9).gesture("palm_to_fist"), height=1080) == ["palm_to_fist"]
