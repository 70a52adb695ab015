"""Asleep, on video: which hands are found and count as a held palm, and what that costs."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from gestured import Recognizer
from gestured.capture.video import write_video
from gestured.evaluation.playback import play_frames
from gestured.frames import as_frame
from gestured.recognition import spotter
from gestured.recognition.hand_networks import Landmarker
from gestured.recognition.runtime import Network
from gestured.simulation.dice import Dice
from gestured.simulation.film import Film, Staging
from gestured.simulation.postures import fist, open_palm
from tests.recognition.test_waking import Person, counted


def film_of(person, **staging):
    return list(Film(person.episode.record(), Staging(**{"height": 240} | staging), Dice("waking")))


def results_of(frames):
    return [step.result for step in play_frames(Recognizer(wake="hold_palm"), frames)]


@pytest.fixture(scope="module")
def raising():
    return film_of(Person().lowers().waits(0.5).shows(seconds=4))


@pytest.mark.parametrize(("distance", "height"), [(0.35, 240), (1.2, 360), (3, 720)])
def test_a_palm_is_spotted_where_it_is_at_any_distance(distance, height):
    recording = Person(distance=distance, aspect=16 / 9).lowers().shows().episode.record()
    film, glance = Film(recording, Staging(height), Dice("waking")), spotter.Spotter().glance
    glance(as_frame(film.frame(0)), 0)
    crop = glance(as_frame(film.frame(len(film) - 1)), 0.5).crop
    assert (np.abs(crop.from_picture(recording.seen_points[-1, :, :2]) - 0.5) < 0.6).all()
    assert crop.side < 3 * np.ptp(recording.seen_points[-1, :, 1])


def test_a_palm_that_stays_wakes_it_though_the_first_looks_failed(raising, monkeypatch):
    look, recognizer, until = Landmarker.look, Recognizer(wake="hold_palm"), raising[-1][0] - 2
    monkeypatch.setattr(Landmarker, "look", lambda *given: replace(look(*given), presence=0))
    events = []
    for time, frame in raising:
        if time > until:
            monkeypatch.undo()
        events += recognizer.feed(frame, time)
    assert [(event.gesture, event.time > until) for event in events] == [("hold_palm", True)]


def test_a_palm_that_is_up_from_the_start_wakes_it(raising):
    assert counted(results_of(raising[-15:])) == ["hold_palm"]


def test_a_picture_of_a_palm_is_spotted_only_at_first(raising):
    glance, poster = spotter.Spotter().glance, raising[-1][1]
    noisy = (cv2.add(poster, np.random.default_rng(n).normal(0, 2, poster.shape), dtype=cv2.CV_8U) for n in range(20))
    assert [bool(glance(as_frame(frame), n / 2)) for n, frame in enumerate(noisy)] == [True] + [False] * 19


@pytest.mark.parametrize("shape", [(1, 1), (2, 5000), (5000, 2), (2160, 3840)])
def test_a_picture_of_any_shape_is_glanced_at_in_few_pixels(shape, monkeypatch):
    run, sizes = Network.__call__, []
    monkeypatch.setattr(Network, "__call__", lambda *given: sizes.append(given[1][0].size) or run(*given))
    spotter.Spotter().glance(as_frame(np.zeros((*shape, 3), np.uint8)), 0)
    assert 0 < sizes[0] <= 135 * 240


def test_a_restless_place_is_mostly_left_out_and_a_palm_beside_it_is_not(raising, monkeypatch):
    run, runs, glance = Network.__call__, [], spotter.Spotter().glance
    monkeypatch.setattr(Network, "__call__", lambda *given: runs.append(given) or run(*given))

    def with_a_fan(frame, number):
        return as_frame(cv2.circle(frame.copy(), (20, 20), 12, (90 + 80 * (number % 2),) * 3, -1))

    for number in range(41):
        glance(with_a_fan(raising[0][1], number), number / 2)
    assert len(runs) < 25
    assert glance(with_a_fan(raising[-1][1], 41), 20.5).is_sure


def test_the_back_of_a_hand_does_not_wake_it(raising, monkeypatch):
    """A drawn hand looks the same from both sides. The landmark network reads a real back as the other hand's shape."""
    look = Landmarker.look
    monkeypatch.setattr(Landmarker, "look", lambda *given: replace(look(*given), rightness=0.02))
    assert counted(results_of(raising)) == []


@pytest.mark.parametrize(("wrist", "expected"), [(1.0, ["hold_palm"]), (1.1, [])])
def test_fingers_that_only_reach_up_into_the_picture_do_not_wake_it(wrist, expected):
    palm, recognizer = Person().shows().episode.record().seen_points[-1] * (1, 1, 0), Recognizer(wake="hold_palm")
    palm[:, 1] += wrist - palm[0, 1]
    assert counted(recognizer.see_points(palm, number / 14, 4 / 3) for number in range(12)) == expected


def test_closing_a_palm_that_was_opened_from_a_fist_does_nothing_whenever_the_glances_fall():
    frames = film_of(Person().waits(0.5).shows(fist, seconds=0.5).changes_to(open_palm).changes_to(fist))
    assert [counted(results_of(frames[late:])) for late in (0, 2, 4, 6)] == [["hold_palm"]] * 4


def test_the_recipe_writes_a_network_for_pictures_of_any_size(raising, tmp_path):
    pytest.importorskip("torch")
    from models.wake.train import main

    write_video(tmp_path / "palm.mp4", [frame for _, frame in raising[-8:]], 15)
    main([str(tmp_path / "wake.onnx"), str(tmp_path / "palm.mp4"), "--effort", "0.0002"])
    maps = Network(tmp_path / "wake.onnx")(np.ones((6, 96, 168), np.float32))
    assert [each.shape for each in maps] == [(5, 12, 21), (5, 4, 7)]
