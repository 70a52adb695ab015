from dataclasses import replace

import numpy as np
import pytest

from gestured import Recognizer
from gestured.evaluation.playback import play_frames
from gestured.recognition.hand_networks import PalmDetector, Sighting
from gestured.simulation.dice import Dice, TypicalDice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging


def film(distance):
    recording = Episode(TypicalDice("search"), Setting(distance)).gesture("swipe_left").record()
    return Film(recording, Staging(), Dice("search"))


@pytest.mark.parametrize("distance", [0.6, 1.2, 2.4])
def test_the_searched_region_fits_the_hand_at_any_distance(distance, monkeypatch):
    filmed, sides = film(distance), []
    monkeypatch.setattr(PalmDetector, "find", lambda _, frame, region, least: sides.append(region.side) or [])
    list(play_frames(Recognizer(), filmed))
    hand = Sighting(filmed.recording.seen_points[-1], presence=1, rightness=1).crop.side
    assert 1.3 < np.median(sides) / hand < 3.5


def test_a_hand_is_found_from_a_palm_that_was_taken_for_too_small(monkeypatch):
    find = PalmDetector.find
    monkeypatch.setattr(PalmDetector, "find", lambda *given: [replace(c, side=c.side * 0.45) for c in find(*given)])
    events = [event.gesture for step in play_frames(Recognizer(), film(0.8)) for event in step.events]
    assert events == ["swipe_left"]
