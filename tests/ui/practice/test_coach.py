"""The coach and its explanations. Misses use the simulator's true points, so that no model can turn one into a hit."""

from dataclasses import replace

import numpy as np
import pytest

from gestured.config import Settings, load_default
from gestured.gestures import GESTURES, SLIDES
from gestured.hand import palm_centre, palm_length
from gestured.simulation.demo import demo_film
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import reach
from gestured.simulation.performance import shifted
from gestured.simulation.postures import lowered
from gestured.simulation.skeleton import Pose
from gestured.ui.practice.coach import Coach
from gestured.ui.practice.page import PracticePage
from gestured.ui.practice.would_run import would_run
from gestured.ui.window.sight import Sight
from gestured.ui.window.watcher import Watcher
from tests.teaching import people
from tests.teaching.people import OPEN
from tests.ui.guide.person import Person

THRESHOLDS = dict.fromkeys([*GESTURES, "my_wave"], 0.7)
SILENT = dict.fromkeys(THRESHOLDS, 0.0)
CLOSED, OPENED = (dict.fromkeys(("first", "middle", "ring", "little"), amount) for amount in (0.9, -0.9))
STROKES = {  # how each starts, beside an open hand, and what then changes
    "swipe_left": ({"x": -0.12}, {"x": 0.24}),
    "swipe_right": ({"x": 0.12}, {"x": -0.24}),
    "swipe_up": ({"y": 0.1}, {"y": -0.2}),
    "swipe_down": ({"y": -0.1}, {"y": 0.2}),
    "push": ({}, {"z": -0.2}),
    "turn_clockwise": ({}, {"roll": -70}),
    "turn_counterclockwise": ({}, {"roll": 70}),
    "palm_to_fist": ({}, CLOSED),
    "fist_to_palm": (CLOSED, OPENED),
    "fold_up": ({"pitch": 80, "twist": 180}, CLOSED),
}


def tried(gesture, part=1.0, distance=0.65, shift=0.0):
    """Raises the hand, makes this part of the stroke and lowers it. `shift` is to the performer's left."""
    episode = Episode(TypicalDice("coach"), Setting(distance))
    hand, (start, change) = episode.performance, STROKES[gesture]
    reach(hand, shifted(OPEN, **start))
    hand.hold(0.6)
    hand.move(shifted(hand.pose, **{name: part * amount for name, amount in change.items()}), 0.5)
    hand.hold(0.5)
    episode.rest(lowered(episode.dice)).performance.hold(1.5)
    recording = episode.record()
    view, sights = recording.view, []
    for time, seen in zip(recording.time.tolist(), recording.seen_points, strict=True):
        depth = (seen[:, 2] - seen[0, 2]) * view.focal_length / seen[0, 2]
        points = np.column_stack([seen[:, 0] + shift, seen[:, 1], depth])
        shows = view.shows(palm_centre(points), margin=0.3 * palm_length(points))
        sights.append(Sight(time, view.aspect, 0.7, bool(shows), points if shows else None, SILENT))
    return sights


def scored(sights, gesture, score):
    return [replace(s, scores=SILENT | {gesture: score}) if 1.9 < s.time < 2.3 else s for s in sights]


def reasons(gesture, sights):
    coach = Coach(THRESHOLDS, only=gesture)
    return [judgement.reason for sight in sights if (judgement := coach.see(sight))]


def headlines(gesture, sights):
    return [reason.headline for reason in reasons(gesture, sights)]


@pytest.mark.parametrize("gesture", GESTURES)
def test_only_a_short_stroke_is_called_short(gesture):
    assert headlines(gesture, tried(gesture, 0.45)) == ["Stroke too short"]
    assert headlines(gesture, tried(gesture)) == ["Not clear enough"]


@pytest.mark.parametrize("gesture", GESTURES)
def test_raising_and_lowering_the_hand_is_no_try(gesture):
    assert headlines(gesture, tried(gesture, part=0)) == []


def test_a_resting_hand_is_no_try_even_if_a_lapse_of_the_tracker_gives_it_a_score():
    resting = next(sight for sight in tried("push") if sight.time > 1.5)
    scores = [SILENT] * 40 + [SILENT | {"swipe_up": 0.35}] * 2 + [SILENT] * 30
    assert headlines("push", [replace(resting, time=n / 15, scores=each) for n, each in enumerate(scores)]) == []


def test_darkness_is_named_with_its_measure():
    (reason,) = reasons("push", [replace(sight, brightness=0.12) for sight in tried("push")])
    assert reason.headline == "Too dark"
    assert "12%" in reason.detail


def test_a_far_hand_is_told_to_come_closer():
    assert headlines("swipe_left", tried("swipe_left", distance=2.5)) == ["Too far"]


@pytest.mark.parametrize(("side", "shift"), [("left", 0.6), ("right", -0.5)])
def test_the_side_at_which_the_hand_left_is_the_one_in_the_mirror(side, shift):
    (reason,) = reasons(f"swipe_{side}", tried(f"swipe_{side}", shift=shift))
    assert reason.headline == "Your hand left the picture"
    assert f"at the {side}." in reason.detail


def test_a_hand_that_comes_and_goes_was_lost():
    sights = [s if index % 2 else replace(s, points=None) for index, s in enumerate(tried("swipe_left"))]
    assert headlines("swipe_left", sights) == ["Your hand was lost on the way"]


def test_movement_with_no_hand_says_so():
    assert headlines("push", [replace(sight, points=None) for sight in tried("push")]) == ["No hand found"]


@pytest.mark.parametrize(
    ("gesture", "score", "headline"),
    [
        ("fold_up", 0.5, "That looked like fold up"),
        ("my_wave", 0.5, "Not clear enough"),
        ("my_wave", 0.9, "Seen, but passed over"),
    ],
)
def test_scores_explain_a_taught_gesture(gesture, score, headline):
    assert headlines("my_wave", scored(tried("push"), gesture, score)) == [headline]


def test_after_a_hit_it_asks_for_the_next_gesture_that_is_not_done():
    coach, first, second, third = Coach(THRESHOLDS), *GESTURES[:3]
    for start, gesture in [(0, second), (10, first)]:
        coach.ask_for(gesture)
        assert coach.see(Sight(start, 1, 1, True, None, SILENT, (gesture,))).is_hit
        coach.see(Sight(start + 2, 1, 1, False, None, SILENT))
        assert coach.asked == third


def test_the_real_recogniser_gives_one_outcome_a_performance_even_from_a_camera_that_mirrors():
    watcher = Watcher(Settings(mirror=True))
    coach, judgements = Coach(watcher.thresholds), []
    for time, frame in demo_film(["swipe_left", "palm_to_fist", "swipe_right"]):
        judgements.append(coach.see(watcher.see(frame[:, ::-1].copy(), time)))
        assert coach.hindrance is None
    assert [judgement.reason.headline for judgement in judgements if judgement] == [
        "Swipe left: got it",
        "That looked like palm to fist",
        "Swipe right: got it",
    ]


def test_practice_starts_with_the_wake_and_nothing_counts_while_asleep():
    def palm_then_swipe(hand):
        people.up(hand, OPEN, 2.5)
        hand.move(shifted(hand.pose, x=0.25), 0.4)
        hand.hold(0.5)

    def swipe_at_once(hand):
        reach(hand, shifted(people.HORNS, x=0.12))
        hand.move(shifted(OPEN, x=-0.12), 0.4)

    watcher = Watcher(load_default().profile().settings)
    coach = Coach(watcher.thresholds, wake="hold_palm", others=watcher.reported)
    assert (coach.gestures[0], {*coach.gestures[-4:]}) == ("hold_palm", {"point", "pinch", *SLIDES})
    acts = palm_then_swipe, lambda hand: hand.hold(4), swipe_at_once, lambda hand: hand.hold(0)
    film = Film(people.recording(*acts), Staging(height=360), Dice("demo"))
    judgements = [coach.see(watcher.see(frame, time)) for time, frame in film]
    headlines = [judgement.reason.headline for judgement in judgements if judgement]
    assert headlines == ["Hold palm: got it", "Swipe left: got it", "It was asleep"]


def test_pointing_pinching_and_sliding_are_each_asked_for():
    apart = Pose(twist=45, first=0.2, middle=0.9, ring=0.95, little=1, oppose=0.6)
    pinched = apart._replace(first=0.55, thumb=0.2, touch=1)

    def script(person):
        yield from person.move(OPEN, then=1)
        yield from person.move(people.POINTING, 0.3, 2.2)
        for change in ({}, {"y": -0.1}, {"x": 0.12}):
            yield from person.move(apart, 0.5, 1.2)
            yield from person.move(pinched, 0.25, 0.1)
            if change:
                yield from person.stroke(0.7, 0.1, **change)
            yield from person.move(shifted(apart, **change), 0.25, 0.4)

    watcher, hits = Watcher(load_default().profile().settings), []
    coach = Coach(watcher.thresholds, others=watcher.reported)
    coach.ask_for("point")
    page = PracticePage(coach, str, {}, hits.append, lambda name: watcher.steer([name]))
    for time, picture in Person(script).frames:
        page.see(watcher.see(picture, time))
    assert [judgement.gesture for judgement in hits if judgement.is_hit] == ["point", "pinch", *SLIDES]


def test_a_dark_picture_is_flagged_before_any_try():
    watcher = Watcher(Settings())
    coach = Coach(watcher.thresholds)
    coach.see(watcher.see(demo_film(["push"]).frame(0) // 5, 0))
    assert coach.hindrance.headline == "Too dark"


def test_each_threshold_follows_that_gestures_sensitivity():
    thresholds = Watcher(Settings(sensitivity="high", sensitivity_of={"push": "low"})).thresholds
    assert thresholds["push"] > thresholds["fold_up"] == thresholds["swipe_left"]


def test_an_action_that_only_some_apps_have_names_them():
    bindings = load_default().profile().bindings
    assert would_run(bindings, None, "swipe_right") == "seek +10 s"
    assert would_run(bindings, "firefox", "swipe_right") == "keys ctrl+tab (in firefox)"
    assert would_run(bindings, None, "fold_up") == "keys page_down (in firefox and others)"
    assert would_run(bindings, None, "my_wave") == "nothing"
