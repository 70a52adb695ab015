import numpy as np
import pytest

from gestured.gestures import GESTURES
from gestured.hand import FINGERS, FINGERTIPS, MIDDLE, THUMB, WRIST, palm_centre, palm_length
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import Manner
from gestured.simulation.skeleton import Hand, Pose


def core(gesture, left_handed):
    """The hand in the picture, as its core starts and ends."""
    recording = Episode(TypicalDice(""), Setting(left_handed=left_handed)).gesture(gesture).record()
    (stroke,) = recording.strokes
    assert stroke.gesture == gesture
    return recording.seen_points[np.searchsorted(recording.time, [stroke.start, stroke.end])]


def across(points):
    return palm_centre(points)[0] / palm_length(points)


def down(points):
    return (palm_centre(points)[1] - 0.5) / palm_length(points)


def tilt(points):
    x, y, _ = points[MIDDLE[0]] - points[WRIST]
    return np.arctan2(x, -y)


def openness(points):
    return np.linalg.norm((points[FINGERTIPS] - points[WRIST])[:, :2], axis=1).mean() / palm_length(points)


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize(
    ("gesture", "measure", "change"),
    [
        ("swipe_left", across, 2),
        ("swipe_right", across, -2),
        ("swipe_up", down, -2),
        ("swipe_down", down, 1.5),
        ("turn_clockwise", tilt, -1),
        ("turn_counterclockwise", tilt, 1),
        ("push", lambda points: np.log(palm_length(points)), 0.4),
        ("palm_to_fist", openness, -0.8),
        ("fist_to_palm", openness, 0.8),
        ("fold_up", lambda points: -points[FINGERTIPS, 1].mean(), 0.05),
    ],
)
def test_gestures_are_named_from_the_performers_side(gesture, measure, change, left_handed):
    start, end = core(gesture, left_handed)
    assert (measure(end) - measure(start)) / change > 1


def test_a_right_palm_facing_an_unmirrored_camera_has_its_thumb_toward_plus_x():
    points = Hand.random(Dice("")).points(np.array([Pose()]))[0]
    assert points[THUMB[-1], 0] > points[WRIST, 0]


def test_bones_keep_their_length_and_the_palm_its_measured_size():
    dice = Dice("bones")
    hand, poses = Hand.random(TypicalDice("")), Episode(dice, Setting()).improvise(6, 0.5).record().poses
    points = hand.points(poses)
    bones = np.linalg.norm(np.diff(points[:, FINGERS], axis=2), axis=-1)
    assert bones.std(axis=0).max() < 0.001
    assert palm_length(points) == pytest.approx(hand.palm_length, rel=0.05)


def test_a_seed_gives_the_same_video_and_another_seed_does_not():
    def frame(seed):
        dice = Dice(seed)
        return Film(Episode(dice, Setting()).improvise(1, 1).record(), Staging(height=120), dice).frame(12)

    assert np.array_equal(frame("a"), frame("a"))
    assert not np.array_equal(frame("a"), frame("b"))


@pytest.mark.parametrize("gesture", GESTURES)
def test_only_cores_are_labelled_and_repeats_keep_their_period(gesture):
    manner = Manner(pace=0.7, wind_up=True, repeats=3, period=1, goes_back=True)
    strokes = Episode(TypicalDice(""), Setting()).gesture(gesture, manner).rest().record().strokes
    assert np.diff([stroke.start for stroke in strokes]) == pytest.approx([1, 1])
