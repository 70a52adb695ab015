import itertools

import numpy as np
import pytest

from gestured.capture.video import read_video
from gestured.cli.main import main
from gestured.simulation.demo import demo_film
from gestured.training.datasets.reading import read_data_set
from gestured.ui.recording import READING_TIME, prompts, record

RATE = 15


def test_a_take_without_a_hand_is_asked_for_again_and_train_reads_the_rest(tmp_path):
    gesture = [frame for _, frame in demo_film(["swipe_left"])]
    room = np.full_like(gesture[0], 90)
    said, script = [], iter([[], gesture, []])
    showing = iter(())

    def say(line):
        nonlocal showing
        said.append(line)
        showing = iter(next(script) if "Go" in line else ())

    reused = np.empty_like(room)  # as by a camera
    frames = ((n / RATE, np.positive(next(showing, room), out=reused)) for n in itertools.count())
    earlier = tmp_path / "swipe_left/ann/001.mp4"
    earlier.parent.mkdir(parents=True)
    earlier.write_text("kept")
    saved = list(record(frames, prompts(["swipe_left", "no_gesture"], 1), lambda name: tmp_path / name / "ann", 3, say))

    assert [path.relative_to(tmp_path).as_posix() for path in saved] == [
        "swipe_left/ann/002.mp4",
        "no_gesture/ann/001.mp4",
    ]
    assert earlier.read_text() == "kept"
    assert sum("No hand was seen" in line for line in said) == 1
    assert [time for time, _ in read_video(saved[0])][-1] == pytest.approx(3, abs=0.1)
    clips = read_data_set(tmp_path, (), False, False, print)
    assert {(clip.gestures, clip.person) for clip in clips.training} == {(("swipe_left",), "ann"), ((), "ann")}


def test_a_take_that_the_frames_end_in_is_not_saved(tmp_path):
    frames = ((n / RATE, np.zeros((48, 64, 3), np.uint8)) for n in range(int((READING_TIME + 1) * RATE)))
    assert not list(record(frames, prompts(["no_gesture"], 1), tmp_path.joinpath, 3, print))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [["--person", "../up"], ["--takes", "0"], ["--seconds", "99"], ["../up"]])
def test_bad_options_are_refused_before_anything_is_stored(tmp_path, options):
    assert main(["record", str(tmp_path / "clips"), *options]) == 1
    assert not (tmp_path / "clips").exists()
