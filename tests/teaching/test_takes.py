import numpy as np
import pytest

from gestured.teaching.lesson import Lesson
from gestured.teaching.takes import frames_of, takes
from tests.teaching import people


@pytest.mark.parametrize("rest_at", [people.LOWERED, people.LOWERED._replace(y=0.17)], ids=["hidden", "in view"])
@pytest.mark.parametrize("act", [people.horns, people.tap, people.trembling_tilt])
def test_each_performance_is_one_take_wherever_the_hand_rests(act, rest_at):
    found = list(takes(frames_of(people.track(*[act] * 5, rest_at=rest_at))))
    assert len(found) == 5
    assert Lesson.read("mine", found).is_pose == (act is people.horns)


def test_a_user_may_wait_long_before_the_gesture():
    def late_tap(hand):
        people.up(hand, people.OPEN, 5)
        hand.move(people.shifted(hand.pose, first=0.5), 0.3)
        hand.hold(0.5)

    found = list(takes(frames_of(people.track(late_tap, lambda hand: hand.hold(30), late_tap, late_tap))))
    assert len(found) == len(Lesson.read("mine", found).parts) == 3


def test_a_glimpse_is_no_performance():
    played = people.track(people.horns)
    played.points[np.flatnonzero(np.isfinite(played.points[:, 0, 0]))[4:]] = np.nan
    assert not list(takes(frames_of(played)))
