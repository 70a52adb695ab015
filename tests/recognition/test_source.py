"""The hand source alone: what it hands out, which hand it follows, and how it catches up."""

from functools import cache

import numpy as np
import pytest

from gestured.hand import FINGERTIPS, palm_centre
from gestured.recognition.followed_hand import Hand
from gestured.recognition.hand_networks import PalmDetector, Sighting
from gestured.recognition.model import Model
from gestured.recognition.scene import observations_of
from gestured.recognition.scheduler import Attention
from gestured.recognition.source import HandSource
from gestured.simulation import skeleton
from gestured.simulation.demo import demo_film
from gestured.simulation.dice import Dice

HAND = Sighting(skeleton.Hand.random(Dice("identity")).points(np.array([skeleton.Pose()]))[0], 1, rightness=0.9)


def source(attention=Attention.STILL_HAND):
    return HandSource(Model().motion, attention)


@cache
def raised():
    film = demo_film(["push"])
    return film.frame(np.searchsorted(film.recording.time, film.recording.strokes[0].start))


def at(*places):
    """Frames of a raised hand, so many pixels to the right."""
    return [(number / 15, np.roll(raised(), place, axis=1)) for number, place in enumerate(places)]


@pytest.mark.parametrize(
    ("palms", "seconds", "rightness", "is_same"),
    [
        (5, 0.07, 0.9, False),
        (5, 0.4, 0.9, True),  # a swipe that was too blurred to follow
        (5, 0.4, 0.1, False),
        (1.5, 0.01, 0.1, True),
        (0, 3, 0.9, False),
    ],
)
def test_a_hand_is_another_if_it_leapt_changed_sides_or_was_long_away(palms, seconds, rightness, is_same):
    found = Sighting(HAND.points + np.array([palms * HAND.palm_length, 0, 0]), 1, rightness)
    assert Hand.first_seen(0, HAND).at(seconds).could_be(found) == is_same


def test_a_hand_that_comes_closer_about_its_fingertips_has_moved():
    tips = HAND.points[FINGERTIPS].mean(axis=0)
    first = Hand.first_seen(0, HAND).at(1)
    assert first.seen(Sighting(tips + (HAND.points - tips) * 1.1, 1, 0.9)).rested == 1
    assert first.seen(Sighting(tips + (HAND.points - tips) * 1.6, 1, 0.9)).rested == 0


def test_no_path_leads_from_one_hand_to_the_other():
    one = np.roll(raised(), -110, axis=1)
    scenes = list(source().scenes((n / 15, one if n < 15 else one[:, ::-1]) for n in range(30)))
    first, second = scenes[14], scenes[-1]
    assert first.points[0, 0] < 0.5 < 0.8 < np.nanmin(second.observations.points[:, 0, 0])
    assert first.hand.identity != second.hand.identity


def test_catching_up_adds_to_later_scenes_and_leaves_earlier_ones_alone(monkeypatch):
    find, hands, scenes = PalmDetector.find, source(Attention.ALWAYS), []
    monkeypatch.setattr(PalmDetector, "find", lambda *given: find(*given) if len(scenes) >= 6 else [])
    for time, frame in at(*range(0, 112, 8)):
        scenes.append(hands.see(frame, time))
    assert all(scene.hand is None and np.isnan(scene.observations.points).all() for scene in scenes[:6])
    assert np.isnan(observations_of(scenes).points[:6]).all()
    across = palm_centre(scenes[-1].observations.points)[3:, 0] * 480
    assert np.diff(across) == pytest.approx(8, abs=3)


def test_a_moving_hand_takes_over_from_one_that_rests():
    x = int(palm_centre(source().see(raised(), 0).points)[0] * 480)
    patch, hands, scenes = raised()[:, x - 130 : x + 130], source(), []
    for number in range(100):
        frame = np.full((480, 854, 3), 150, np.uint8)
        frame[:, 20:280] = patch
        if number >= 75:
            left = 500 + round(60 * np.sin(number / 2))
            frame[:, left : left + 260] = patch[:, ::-1]
        scenes.append(hands.see(frame, number / 15))
    resting, moving = scenes[74], scenes[-1]
    assert palm_centre(resting.points)[0] < 0.5 < 1 < np.nanmin(palm_centre(moving.observations.points)[:, 0])
    assert resting.hand.identity != moving.hand.identity
