"""ContextNet: what it is shown, and what its second opinion is worth."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from gestured import Recognizer
from gestured.errors import GesturedError
from gestured.evaluation.playback import play_track
from gestured.hand import Track
from gestured.model_folder import CONTEXT_FILE, built_in_model
from gestured.recognition.context_features import MIRROR_SIGNS, SEEN, STEP, steps
from gestured.recognition.features import Observations
from gestured.simulation import idling, ordinary, pinching
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.tracking_errors import tracked

TIMES = np.arange(0.2, 2.5, STEP)


def swipe(rate=15):
    recording = Episode(TypicalDice("context"), Setting(rate=rate)).gesture("swipe_left").rest().record()
    points = recording.seen_points / (1, 1, np.inf)
    return Observations(recording.time, points.astype(np.float32), None, recording.view.aspect)


def test_a_mirror_only_changes_the_signs_of_the_steps():
    seen = swipe()
    flipped = replace(seen, points=(seen.points * (-1, 1, 1) + (seen.aspect, 0, 0)).astype(np.float32))
    assert steps(flipped, TIMES) == pytest.approx(steps(seen, TIMES) * MIRROR_SIGNS, abs=1e-3)


def test_a_missed_frame_is_filled_in_but_a_lost_hand_is_not():
    seen = swipe()
    seen.points[10] = seen.points[20:27] = np.nan
    assert np.flatnonzero(steps(seen, seen.time[:35])[:, SEEN] == 0).tolist() == [*range(20, 27)]


def test_a_scene_reaches_back_through_an_earlier_one_but_not_to_another_hand():
    recognizer, seen = Recognizer(), swipe()
    scenes = [step.result.scene for step in play_track(recognizer, Track(seen.time, seen.points, seen.aspect))][:-1]
    earlier, now = scenes[len(scenes) - 30], scenes[-1]
    assert now.moments[0].time > 0 and np.array_equal(now.after(earlier).observations.points, seen.points)
    other = replace(earlier, hand=replace(earlier.hand, identity=9))
    assert now.after(other).hand.path == now.hand.path


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(built_in_model(), tmp_path / "model")


def without_context(model):
    fields = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(fields | {"has_context": False}))
    return model


def after_waking(recognizer, activities, people):
    """What each of those people set off."""
    for person in range(people):
        dice = Dice(f"after waking/{person}")
        episode = Episode(dice, Setting(0.8)).ordinary(idling.hold_palm)
        episode.ordinary(activities[person % len(activities)]).rest().performance.hold(1.2)
        results = play_track(recognizer, tracked(episode.record(), dice))
        yield [event.gesture for step in results for event in step.events if event.gesture != "hold_palm"]


def test_it_keeps_a_hand_that_is_put_away_from_acting(model):
    activities = (idling.lower, idling.relax, ordinary.drink, ordinary.touch_the_face)
    with_it, without = (
        sum(map(bool, after_waking(Recognizer(model=folder, wake="hold_palm"), activities, 80)))
        for folder in (None, without_context(model))
    )
    assert with_it <= 1 and without >= 5


def test_a_finger_at_the_face_is_no_point_but_one_that_steers_is(model):
    def points(activity, folder=None):
        outcomes = after_waking(Recognizer(model=folder, wake="hold_palm"), [activity], 30)
        return sum("point" in each for each in outcomes)

    by_shape_alone = without_context(model)
    assert points(ordinary.finger_to_the_face) <= points(ordinary.finger_to_the_face, by_shape_alone) // 3
    assert points(pinching.steer) >= points(pinching.steer, by_shape_alone) - 1 > 10


def test_a_damaged_context_net_is_refused(model):
    (model / CONTEXT_FILE).write_bytes(b"")
    with pytest.raises(GesturedError, match=f"{CONTEXT_FILE}: damaged"):
        Recognizer(model=model)
