import numpy as np
import pytest

from gestured.gestures import GESTURES, NO_GESTURE, OPPOSITE
from gestured.recognition.single_time import SingleTimeFilter, Verdict

CLASSES = (NO_GESTURE, *GESTURES, "horns", "two_fingers")


def fired(*script, score=0.99):
    """Each item is (what the network sees, seconds, and perhaps its score); "rest" is no gesture with a still hand."""
    single_time = SingleTimeFilter(CLASSES, dict.fromkeys(CLASSES, 0.8))
    time, events = 0, []
    for seen, seconds, *own in script:
        scores, (sureness,) = np.zeros(len(CLASSES)), own or [score]
        scores[0] = 1 - sureness
        scores[CLASSES.index(seen) if seen in CLASSES else 0] += sureness
        for frame in range(round(seconds * 15)):
            time += 1 / 15
            events.append(single_time.update(Verdict(time, scores, (frame + 1) / 15 if seen == "rest" else 0)))
    return [event.gesture for event in events if event]


def test_a_long_gesture_fires_once():
    assert fired(("rest", 1), ("push", 4)) == ["push"]


def test_a_gesture_under_the_threshold_does_not_fire():
    assert fired(("rest", 1), ("push", 1), score=0.7) == []


def test_a_doubtful_stroke_fires_after_a_wait_and_a_certain_one_at_once():
    assert fired(("push", 0.3, 0.9)) == []
    assert fired(("push", 0.3, 0.9), ("rest", 0.5)) == fired(("push", 0.1)) == ["push"]


def test_doubtful_strokes_may_be_repeated_once_a_second():
    assert fired(*[("push", 0.3, 0.9), ("moving", 0.7)] * 3) == ["push"] * 3


def test_a_wind_up_gives_way_to_the_surer_stroke_that_follows():
    assert fired(("swipe_right", 0.25, 0.85), ("swipe_left", 0.3), ("rest", 1)) == ["swipe_left"]


@pytest.mark.parametrize(("hold", "expected"), [(1, []), (2, ["swipe_right"])])
def test_a_doubtful_way_back_after_a_held_end_is_silent(hold, expected):
    assert fired(("swipe_left", 0.3), ("rest", hold), ("swipe_right", 0.3, 0.9), ("rest", 1))[1:] == expected


@pytest.mark.parametrize(("is_wary", "fires"), [(False, True), (True, False)])
def test_a_doubt_lasts_longer_just_after_a_held_palm(is_wary, fires):
    single_time = SingleTimeFilter((NO_GESTURE, "push"), {"push": 0.7})
    assert single_time.update(Verdict(0, np.array([0.1, 0.9]), 0, is_wary=is_wary)) is None
    assert bool(single_time.update(Verdict(0.9, np.array([1, 0]), 0, is_wary=is_wary))) == fires


def test_the_end_of_a_recording_settles_a_doubt():
    single_time = SingleTimeFilter((NO_GESTURE, "push"), {"push": 0.8})
    assert single_time.update(Verdict(0, np.array([0.1, 0.9]), 0)) is None
    assert single_time.update(Verdict(0.1, np.array([0.1, 0.9]), 0, is_last=True)).gesture == "push"


def test_one_odd_frame_does_not_fire():
    assert fired(("rest", 1), ("push", 1 / 15), ("rest", 1)) == []


@pytest.mark.parametrize("gesture", OPPOSITE)
def test_the_way_back_is_silent_and_a_repeat_is_not(gesture):
    there_and_back = [(gesture, 0.3), ("moving", 0.2), (OPPOSITE[gesture], 0.3), ("moving", 0.2)]
    assert fired(*there_and_back * 3) == [gesture] * 3


@pytest.mark.parametrize("gesture", OPPOSITE)
def test_the_opposite_fires_once_the_hand_has_rested(gesture):
    assert fired((gesture, 0.3), ("rest", 0.7), (OPPOSITE[gesture], 0.3)) == [gesture, OPPOSITE[gesture]]


def test_a_silenced_way_back_does_not_fire_late():
    assert fired(("swipe_left", 0.3), ("moving", 0.3), ("swipe_right", 4)) == ["swipe_left"]


def test_an_unrelated_gesture_needs_no_rest():
    assert fired(("swipe_left", 0.3), ("moving", 0.4), ("palm_to_fist", 0.3)) == ["swipe_left", "palm_to_fist"]


def test_lowering_the_hand_after_a_gesture_is_no_swipe():
    assert fired(("push", 0.3), ("moving", 0.4), ("swipe_down", 0.3)) == ["push"]


def test_a_restless_hand_is_not_on_its_way_back_for_ever():
    assert fired(("swipe_left", 0.3), ("moving", 3), ("swipe_right", 0.3)) == ["swipe_left", "swipe_right"]


def test_a_taught_pose_fires_once_though_its_score_falters():
    assert fired(("rest", 1), ("horns", 3), ("moving", 0.3), ("horns", 3)) == ["horns"]


def test_letting_go_of_a_long_pose_is_silent():
    assert fired(("rest", 1), ("horns", 4), ("moving", 0.6), ("fist_to_palm", 0.3)) == ["horns"]


def test_after_a_rest_any_gesture_may_follow_a_taught_one():
    script = ("horns", 1), ("rest", 1), ("horns", 1), ("rest", 1), ("two_fingers", 1), ("rest", 1), ("push", 0.3)
    assert fired(*script) == ["horns", "horns", "two_fingers", "push"]


@pytest.mark.parametrize(("unmeant", "fires"), [({"swipe_left"}, True), ({"push"}, False)])
def test_a_doubtful_stroke_is_dropped_if_hindsight_rules_it_out(unmeant, fires):
    single_time = SingleTimeFilter(("no_gesture", "push"), {"push": 0.7})
    assert single_time.update(Verdict(0, np.array([0.1, 0.9]), 0)) is None
    assert bool(single_time.update(Verdict(0.7, np.array([1, 0]), 0, unmeant=lambda: unmeant))) == fires
    assert single_time.update(Verdict(1.4, np.array([1, 0]), 0)) is None
