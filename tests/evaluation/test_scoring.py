from pathlib import Path

import pytest

from gestured.evaluation.corpus import share_out
from gestured.evaluation.labels import Clip
from gestured.evaluation.scoring import Tally, align
from gestured.gestures import Event


@pytest.mark.parametrize(
    ("expected", "fired", "distance"), [("kitten", "sitting", 3), ("flaw", "lawn", 2), ("", "ab", 2), ("ab", "", 2)]
)
def test_the_alignment_has_the_levenshtein_distance(expected, fired, distance):
    assert sum(wanted != got for wanted, got in align(expected, fired)) == distance


def test_an_extra_event_is_not_taken_for_a_confusion():
    assert align("ab", "bc") == [("a", None), ("b", "b"), (None, "c")]


def test_accuracy_counts_extra_events_but_not_tolerated_ones():
    tally = Tally()
    tally.add(["push", "push"], ["push", "fold_up", "push"], 2)
    tally.add(["fist_to_palm"] * 2, ["fist_to_palm", "palm_to_fist", "fist_to_palm"], 2, ["palm_to_fist"])
    assert (tally.accuracy, tally.tolerated, tally.confusions) == (0.75, 1, {(None, "fold_up"): 1})


def test_the_intervals_are_those_of_the_tables():
    eight_of_ten, silent, ten_an_hour = Tally(), Tally(), Tally()
    eight_of_ten.add(["push"] * 10, ["push"] * 8, 1)
    silent.add([], [], 1200)
    ten_an_hour.add([], ["push"] * 10, 3600)
    assert eight_of_ten.accuracy_interval == pytest.approx((0.490, 0.943), abs=0.001)
    assert silent.false_per_hour_interval == pytest.approx((0, 3.689 * 3), abs=0.1)
    assert ten_an_hour.false_per_hour_interval == pytest.approx((4.795, 18.39), abs=0.02)


def test_an_event_belongs_to_the_last_clip_that_started_before_it():
    clips = [Clip("a", Path(), start, start + 1, (), ()) for start in (5, 1)]
    outcomes = share_out(clips, [Event(time, "push", 1) for time in (0.5, 1.5, 4.9, 9)])
    assert [[event.time for event in outcome.events] for outcome in outcomes] == [[1.5, 4.9], [9]]
