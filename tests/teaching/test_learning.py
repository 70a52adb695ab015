"""What can be taught, and what is refused, on a simulated user."""

from dataclasses import replace

import numpy as np
import pytest

from gestured import Recognizer
from gestured.recognition.taught import TaughtJudge
from gestured.simulation.dice import Dice
from gestured.teaching import background, checks
from gestured.teaching.demonstration import Demonstration, Refusal
from gestured.teaching.learning import learn
from gestured.teaching.memory import Memory
from gestured.teaching.store import Store
from gestured.teaching.teacher import Learnt, teach
from tests.teaching import people
from tests.teaching.people import examples, fired, track

ACTS = {
    "horns": people.horns,
    "tap": people.tap,
    "slide": people.slow_slide,
    "tilt": people.trembling_tilt,
    "wave": people.wave,
    "swipe_left": people.short_swipe,
}


@pytest.fixture(scope="module")
def all_shown():
    return {name: Demonstration.read(name, examples(act)) for name, act in ACTS.items()}


@pytest.fixture(scope="module")
def taught(all_shown):
    return learn(list(all_shown.values()))


@pytest.fixture(scope="module")
def recognizer(taught):
    return Recognizer(taught=taught)


def own(recognizer, played):
    """Whether a built-in gesture fires by mistake is not at issue here."""
    return [gesture for gesture in fired(recognizer, played) if gesture in ACTS]


@pytest.mark.parametrize("name", ACTS)
def test_new_performances_are_recognised_once_each(recognizer, all_shown, name):
    assert not any(checks.odd_examples(all_shown[name]))
    found = own(recognizer, track(*[ACTS[name]] * 5, seed=50))
    assert found in ([name] * 4, [name] * 5)


def test_the_same_hand_is_silent_when_it_only_rests_or_points(recognizer):
    assert own(recognizer, track(*[people.rest, lambda hand: people.up(hand, people.POINTING, 2)] * 3, seed=51)) == []


def test_an_eager_new_gesture_does_not_overrule_a_built_in_one(taught):
    biases = 1000 * np.array([name == "wave" for name in taught.classes], np.float32)
    eager = TaughtJudge(replace(taught, layers=(*taught.layers[:-1], biases)), ("no_gesture", "push"))
    seen = background.resting(Dice("eager"))
    end = np.nanargmin(seen.points[:, 0, 1]) + 1  # while the hand is up
    seen = replace(seen, time=seen.time[:end], points=seen.points[:end])
    scores = dict(zip(eager.classes, eager.judge(seen, np.array([0.1, 0.9], np.float32))[0], strict=True))
    assert (scores["push"], scores["wave"]) == pytest.approx((0.9, 0.1))


def test_a_movement_that_begins_like_a_swipe_is_taught_and_is_no_swipe_while_awake(tmp_path):
    store = Store(tmp_path)
    assert isinstance(teach(store, {"oval": examples(people.oval)}, awake=True)["oval"], Learnt)
    (memory := Memory(store)).refresh()
    recognizer = Recognizer(taught=memory.taught, awake=True)
    assert fired(recognizer, track(*[people.oval] * 3, people.stroke(x=0.2), seed=54)) == ["oval"] * 3 + ["swipe_left"]
    alike = fired(recognizer, track(*[people.stroke(x=-0.3)] * 10, seed=54))  # it sets off as the oval does
    assert {*alike} == {"swipe_right"} and len(alike) >= 7


def test_a_pose_counts_once_however_long_it_is_held(recognizer):
    assert own(recognizer, track(lambda hand: people.horns(hand, 8), seed=52)) == ["horns"]


def test_an_adapted_gesture_keeps_its_built_in_form_and_its_one_name(recognizer):
    assert own(recognizer, track(people.stroke(x=0.3))) == ["swipe_left"]
    assert recognizer.gestures.count("swipe_left") == 1


def test_a_mirroring_camera_gives_the_same_gestures(taught):
    played = track(people.short_swipe, people.slow_slide, seed=53)
    flipped = replace(played, points=played.points * (-1, 1, 1) + (played.aspect, 0, 0))
    assert own(Recognizer(taught=taught, mirrored=True), flipped) == ["swipe_left", "slide"]


def test_a_gesture_that_fires_on_a_resting_hand_is_refused(taught, all_shown):
    checks.require_silence(all_shown["horns"], taught, 0.6)
    bias = taught.layers[-1] + 50 * (np.array(taught.classes) == "horns")
    with pytest.raises(Refusal, match="raise, rest or lower"):
        checks.require_silence(all_shown["horns"], replace(taught, layers=(*taught.layers[:-1], bias)), 0.6)


def test_the_same_gesture_under_another_name_is_refused(all_shown):
    again = Demonstration.read("rock", [track(people.horns, seed=seed) for seed in (7, 8, 9)])
    checks.require_unlike_taught(again, [all_shown["tap"], all_shown["tilt"]])
    with pytest.raises(Refusal, match="confused with horns"):
        checks.require_unlike_taught(again, list(all_shown.values()))


@pytest.mark.parametrize(
    ("name", "tracks", "reason"),
    [
        ("mine", lambda: [track(people.horns), *examples(lambda hand: hand.hold(1), 2)], "no hand was found in ex"),
        ("mine", lambda: examples(people.horns, 2), "3 to 30 performances, not 2"),
        ("mine", lambda: [*examples(people.wave, 2), *examples(people.slow_slide, 2)], "the examples disagree"),
        ("mine", lambda: examples(people.rest), "raise, rest or lower"),
        ("mine", lambda: examples(lambda hand: people.up(hand, people.OPEN, 0)), "raise, rest or lower"),
        ("mine", lambda: examples(people.stroke(x=0.3)), "confused with swipe_left"),
        ("mine", lambda: examples(lambda hand: people.horns(hand, 40), 3), "example 1 lasts"),
        ("swipe_right", lambda: examples(people.stroke(x=0.3), 3), "show swipe_left; make it the other way"),
    ],
)
def test_a_refusal_gives_its_reason_and_stores_nothing(tmp_path, name, tracks, reason):
    refusal = teach(Store(tmp_path), {name: tracks()})[name]
    assert isinstance(refusal, Refusal) and reason in str(refusal)
    assert not list(tmp_path.iterdir())


def test_three_tries_fit_a_gesture_though_one_is_odd_and_the_model_takes_them_for_another(tmp_path):
    def thrust(hand):
        """A loose hand opens on its way to the camera."""
        people.up(hand, people.shifted(people.OPEN, z=0.12, first=0.4, middle=0.4, ring=0.4, little=0.4))
        hand.move(people.shifted(hand.pose, z=-0.26, first=-0.4, middle=-0.4, ring=-0.4, little=-0.4), 0.4)
        hand.hold(0.6)

    store, plain, later = Store(tmp_path), Recognizer(), track(thrust, thrust, thrust, seed=60)
    assert fired(plain, later) == ["push"] * 3
    tries = {
        "fist_to_palm": [track(thrust, seed=1), track(people.rest), track(thrust, seed=2)],
        "swipe_right": examples(people.stroke(x=0.3), 3),
    }
    results = teach(store, tries)
    assert results["fist_to_palm"] == Learnt(is_pose=False, kept=2, recognised=2, dropped=(2,))
    assert isinstance(results["swipe_right"], Refusal) and store.names() == ("fist_to_palm",)
    (memory := Memory(store)).refresh()
    fitted = Recognizer(taught=memory.taught)
    assert fired(fitted, later) == ["fist_to_palm"] * 3
    assert fired(fitted, track(people.stroke(z=-0.3), people.stroke(x=0.3))) == ["push", "swipe_left"]
