"""Pointing, pinching and sliding, from simulated hand tracks to what the recognizer reports."""

from dataclasses import replace

import numpy as np
import pytest

from gestured import Recognizer
from gestured.evaluation.playback import play_track
from gestured.frames import as_frame
from gestured.gestures import PINCH, POINT, SLIDES, Event
from gestured.hand import palm_length
from gestured.recognition.continuous.finger_samples import pinch_gap
from gestured.recognition.continuous.fingers import FingerReader, Fingers
from gestured.recognition.continuous.palm_motion import Palm, PalmFollower
from gestured.recognition.continuous.pointer import AirPointer
from gestured.recognition.continuous.values import SteeringSettings
from gestured.recognition.hand_networks import Sighting
from gestured.simulation import pinching
from gestured.simulation.dice import Dice
from gestured.simulation.film import Film, Staging
from gestured.simulation.performance import shifted
from gestured.simulation.postures import gripping, lowered, raised, relaxed
from tests.steering import clicks, performed, point, recorded


@pytest.fixture(scope="module")
def awake():
    return Recognizer(awake=True)


@pytest.fixture
def play(awake):
    def play(track, settings=SteeringSettings()):  # noqa: B008 (frozen)
        awake.steering.configure(settings)
        return [step.result for step in play_track(awake, track)]

    return play


def gestures(results):
    return [event.gesture for result in results for event in result.events]


def last_position(results):
    return [result.steering.pointer.position for result in results if result.steering.pointer][-1]


def steer(hand, x=0.0, y=0.0, seconds=0.5):
    hand.move(shifted(hand.pose, x=x, y=y), seconds)
    hand.hold(0.4)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (point, [POINT]),
        (pinching.tap, [PINCH]),
        (lambda hand: pinching.slide(hand, 0, -0.12), ["slide_vertical"]),
        (lambda hand: pinching.slide(hand, 0.15, 0.03), ["slide_horizontal"]),
    ],
)
def test_each_is_reported_once_and_as_no_stroke(play, script, expected):
    people = [gestures(play(performed(script, person))) for person in range(5)]
    assert people.count(expected) >= 4, people


@pytest.mark.parametrize("script", [pinching.clench, pinching.dangle])
def test_a_fist_or_a_loose_hand_is_no_pinch(play, script):
    seen = [gesture for person in range(12) for gesture in gestures(play(performed(script, person)))]
    assert not {*SLIDES} & {*seen}
    assert seen.count(PINCH) <= 1  # a pointing finger that curls onto the thumb and out again can pass for one


@pytest.mark.parametrize("shape", [pinching.pointing, gripping])
def test_a_hand_that_shows_the_camera_its_back_neither_points_nor_pinches(play, shape):
    def script(hand):
        hand.move(raised(hand.dice, relaxed(hand.dice))._replace(twist=160), 0.5)
        hand.move(hand.pose._replace(**shape(hand.dice)), 0.3)
        hand.hold(1.3)
        steer(hand, y=0.1)

    for person in range(4):
        assert not {POINT, PINCH, *SLIDES} & {*gestures(play(performed(script, person)))}


def test_a_finger_that_passes_by_does_not_point(play):
    def script(hand):
        hand.move(raised(hand.dice, pinching.pointing(hand.dice)), 0.5)
        hand.hold(0.2)
        hand.move(shifted(hand.pose, x=0.2), 0.4)
        hand.move(lowered(hand.dice), 0.5)

    assert POINT not in gestures(play(performed(script)))


@pytest.mark.parametrize("finger", ["ring", "little"])
def test_a_sign_with_another_finger_out_does_not_point(play, finger):
    def script(hand):
        hand.move(raised(hand.dice, pinching.pointing(hand.dice) | {finger: 0.0}), 0.5)
        hand.hold(1.3)

    assert not any(POINT in gestures(play(performed(script, person))) for person in range(3))


@pytest.mark.parametrize("options", [{}, {"wake": "hold_palm"}])
def test_nothing_is_steered_unless_awake(options):
    track = performed(lambda hand: (point(hand), pinching.pinch(hand)))
    assert not any(step.result.steering.is_engaged for step in play_track(Recognizer(**options), track))


def test_the_pointer_goes_the_hands_way_and_further_when_quick(play):
    slow, quick = (
        last_position(play(performed(lambda hand, s=seconds: (point(hand), steer(hand, -0.08, -0.04, s)))))
        for seconds in (2.5, 0.35)
    )
    assert slow.real > 50 and slow.imag < -20
    assert abs(quick) > 2 * abs(slow)


def test_the_pointer_moves_alike_at_any_distance_and_by_its_speed_setting(play):
    def script(hand):
        point(hand)
        steer(hand, x=0.08)

    near, far = (performed(script, distance=metres) for metres in (0.5, 2.5))
    assert last_position(play(far)).real == pytest.approx(last_position(play(near)).real, rel=0.25)
    doubled = play(near, SteeringSettings(pointer_speed=2))
    assert last_position(doubled) == pytest.approx(2 * last_position(play(near)))


def test_every_frame_is_used_while_pointing(play):
    times = [result.time for result in play(performed(point)) if result.state == "pointing"]
    assert np.diff(times[:-1]) == pytest.approx(1 / 30)


def test_a_click_lands_where_the_pointer_was_though_the_pinch_jolts_the_hand(play):
    began = []

    def script(hand):
        point(hand)
        steer(hand, x=0.05)
        began.append(hand.now)
        apart = hand.pose
        hand.move(shifted(pinching.closed_on(hand.dice, apart), y=0.012), 0.2)
        hand.hold(0.1)
        hand.move(apart, 0.2)

    results = play(performed(script))
    (click,) = clicks(results)
    assert (click.kind, click.button) == ("click", "left")
    assert abs(click.position - last_position([result for result in results if result.time <= began[0]])) < 4


@pytest.mark.parametrize(
    ("pinches", "expected"),
    [
        ([(0.1,), (0.1,)], [("click", "left", 1), ("click", "left", 2)]),
        ([(1.2,)], [("click", "right", 1)]),
        ([(0.4, 0.08)], [("press", "left", 1), ("release", "left", 1)]),
    ],
)
def test_pinches_double_click_right_click_and_drag(play, pinches, expected):
    def script(hand):
        point(hand)
        for how in pinches:
            pinching.pinch(hand, *how)

    uses = clicks(play(performed(script)))
    assert [(use.kind, use.button, use.count) for use in uses] == expected
    dragged = abs(uses[-1].position - uses[0].position)
    assert dragged > 200 if expected[0][0] == "press" else dragged == 0


def test_fingers_that_seem_to_close_in_full_flight_do_not_click(play):
    def script(hand):
        point(hand)
        hand.move(shifted(hand.pose, x=0.15), 0.8)
        hand.hold(-0.5)
        pinching.pinch(hand)

    assert not clicks(play(performed(script)))


@pytest.mark.parametrize(("speed", "clicks"), [(0.3, 1), (1.4, 0)])
def test_a_hand_that_leaves_as_it_closes_does_not_click(speed, clicks):
    pointer = AirPointer(Palm(0, 0j, 0j))
    pointer.update(Palm(0.8, 0j, 0j), Fingers())
    pointer.update(Palm(1, 0.2j * speed, speed * 1j), Fingers())
    pointer.update(Palm(1.03, 0.2j * speed, speed * 1j), Fingers("closed", since=0.8))
    assert len(pointer.update(Palm(1.1, 0.2j * speed, 0j), Fingers("parted", since=1.1)).buttons) == clicks


def test_a_movement_that_sets_off_straight_after_a_click_loses_nothing():
    def after(*grips):
        pointer = AirPointer(Palm(0, 0j, 0j))
        for frame, grip in enumerate(grips, 1):
            pointer.update(Palm(frame / 30, 0j, 0j), Fingers(grip, since=0))
        return [pointer.update(Palm(0.1 + frame / 30, frame / 50, 1), Fingers()).position for frame in range(9)]

    clicked = after("closed", "parted")
    assert clicked[1] == 0 and clicked[-1] == after()[-1] != 0


@pytest.mark.parametrize(("answers", "is_firm"), [("99", False), ("9999999999", True), ("9929929929", False)])
def test_only_a_pinch_that_has_looked_like_one_for_a_moment_is_firm(answers, is_firm):
    tenths, hand = iter(answers), Sighting(performed(point).points[-1], 1, 0.5)
    reader = FingerReader(lambda _: (np.array([1, int(next(tenths)) / 10, 0, 0]),))
    assert [reader.update(frame / 30, hand) for frame in range(len(answers))][-1].is_firm is is_firm


def test_one_frame_that_looks_pinched_does_not_click(play):
    track = performed(lambda hand: (point(hand), hand.hold(0.5), pinching.pinch(hand, 0.2), hand.hold(0.5)))
    gaps = np.where(track.time > 2, pinch_gap(track.points), np.inf)
    closed, glitched = gaps.argmin(), track.points.copy()
    glitched[closed - 15 :] = track.points[closed - 15]
    glitched[closed] = track.points[closed]
    assert clicks(play(track)) and not clicks(play(replace(track, points=glitched)))


def test_a_rest_clicks_once_and_only_when_dwell_is_set(play):
    track = performed(lambda hand: (point(hand), hand.hold(1), steer(hand, x=0.06), hand.hold(2)))
    assert not clicks(play(track))
    assert len(clicks(play(track, SteeringSettings(dwell=0.8)))) == 1


def test_no_stroke_fires_while_pointing_or_as_the_hand_is_lowered(play):
    def script(hand):
        point(hand)
        steer(hand, x=0.22, seconds=0.35)
        steer(hand, y=0.35)
        hand.hold(0.5)

    results = play(performed(script, distance=1.5))
    assert gestures(results) == [POINT]
    assert results[-1].state == "awake" and results[-1].scene.points is not None


def test_a_moment_without_the_hand_keeps_the_pointer_and_a_long_one_ends_it(play):
    track = performed(lambda hand: (point(hand), steer(hand, x=0.05), hand.hold(2.5)))
    for seconds, states in ((0.2, {"pointing"}), (0.8, {"pointing", "awake"})):
        lost = (track.time > track.time[-1] - 1.6) & (track.time < track.time[-1] - 1.6 + seconds)
        results = play(replace(track, points=np.where(lost[:, None, None], np.nan, track.points)))
        assert {result.state for result in results if result.time > track.time[-1] - 1.8} == states


def steers_at_once(hand):
    pinching.point(hand, seconds=0)
    hand.hold(0.1)
    hand.move(shifted(hand.pose, x=0.2), 1.5)
    hand.hold(0.5)


def test_a_finger_that_steers_at_once_points_too(play):
    assert POINT in gestures(play(performed(steers_at_once)))


@pytest.mark.parametrize(("seconds_before", "counts"), [(0.2, False), (1.5, True)])
def test_a_swipe_of_a_finger_that_has_long_been_out_is_steering(awake, play, monkeypatch, seconds_before, counts):
    track = performed(steers_at_once)
    start = next(result.time for result in play(track) if result.state == "pointing")
    swipes, overrule = [Event(start - seconds_before, "swipe_left", 1.0)], awake.steering.overrule

    def with_a_swipe(strokes):
        is_due = swipes and strokes.time >= swipes[0].time
        return overrule(replace(strokes, events=(swipes.pop(),) if is_due else ()))

    monkeypatch.setattr(awake.steering, "overrule", with_a_swipe)
    assert ("swipe_left" in gestures(play(track))) is counts


def test_landmarks_that_jump_on_an_unchanged_picture_move_no_palm():
    film = Film(recorded(point), Staging(), Dice("jump"))
    frame, points = as_frame(film.frame(len(film) - 1)), film.recording.seen_points[-1]
    jumped = points + np.array([0.15 * palm_length(points), 0, 0])

    def moved(frame):
        follower = PalmFollower()
        follower.update(0, Sighting(points, 1, 1), frame)
        return abs(follower.update(1, Sighting(jumped, 1, 1), frame).place)

    assert moved(frame) < 0.02 < 0.1 < moved(None)


def test_a_pointer_that_is_never_moved_soon_ends(play):
    results = play(performed(lambda hand: (point(hand), hand.hold(5))))
    assert gestures(results) == [POINT]
    assert results[-1].state == "awake"


def test_a_slide_keeps_its_axis_and_tells_a_fling_from_a_stop(play):
    def script(hand, is_flung):
        pinching.prepare_to_pinch(hand)
        apart = hand.pose
        hand.move(pinching.closed_on(hand.dice, apart), 0.2)
        hand.hold(0.15)
        steer(hand, y=-0.06)
        steer(hand, x=0.12)
        hand.move(shifted(hand.pose, y=-0.12), 0.4)
        hand.hold(-0.22 if is_flung else 0.4)
        hand.move(apart._replace(x=hand.pose.x, y=hand.pose.y), 0.12)

    stopped, flung = (
        [
            result.steering.slide
            for result in play(performed(lambda hand, f=f: script(hand, f)))
            if result.steering.slide
        ]
        for f in (False, True)
    )
    assert {slide.gesture for slide in stopped} == {"slide_vertical"}
    assert stopped[-1].travel == pytest.approx(1.6, abs=0.5)
    assert abs(stopped[-1].fling) < 0.5 and flung[-1].fling > 2


@pytest.mark.parametrize("script", [point, lambda hand: pinching.slide(hand, 0.2, 0, 0.35)])
def test_what_is_not_bound_leaves_the_hand_to_the_strokes(play, script):
    results = play(performed(script), SteeringSettings(frozenset({"slide_vertical"})))
    assert not any(result.steering.pointer or result.steering.slide for result in results)
    assert not {POINT, PINCH, *SLIDES} & {*gestures(results)}
    strokes_alone = play(performed(script), SteeringSettings(frozenset()))
    assert gestures(results) == gestures(strokes_alone)
