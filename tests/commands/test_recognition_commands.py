"""demo, recognize and eval, run as a user runs them."""

import json
import subprocess
import sys
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from gestured.cli import demo
from gestured.cli.main import main
from gestured.gestures import GESTURES
from tests.filming import write_demo


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    write_demo(folder / "a [b] %d é.mp4", ["push", "swipe_left"])
    write_demo(folder / "whole.avi", ["push"])
    write_demo(folder / "woken.avi", ["hold_palm", "palm_to_fist"])
    still = {"time": np.arange(90) / 30, "points": np.full((90, 21, 3), np.nan), "aspect": 4 / 3}
    np.savez(folder / "nobody.npz", **still)
    np.savez(folder / "flat.npz", **still | {"points": np.zeros((90, 21, 2))})
    np.savez(folder / "backwards.npz", **still | {"time": -still["time"]})
    np.savez(folder / "other.npz", weights=[1])
    (folder / "empty.mp4").touch()
    for name in ("text.mp4", "text.npz"):
        (folder / name).write_text("This is no recording.\n" * 50)
    whole = (folder / "whole.avi").read_bytes()
    (folder / "cut.avi").write_bytes(whole[: len(whole) // 5])
    return folder


def gestured(folder, *arguments):
    command = [sys.executable, "-m", "gestured", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


def test_the_demo_finds_each_gesture_once_and_names_its_action(tmp_path):
    result = gestured(tmp_path, "demo")
    rows = {line.split()[2]: line for line in result.stdout.splitlines() if line.split()[1:2] == ["s"]}
    assert (result.returncode, next(iter(rows)), {*rows}) == (0, "hold_palm", {"hold_palm", *GESTURES})
    assert "ctrl+tab" in rows["swipe_right"]


@pytest.mark.parametrize(
    ("tries", "status", "words"),
    [
        ([["push"], ["fold_up"]], 0, "Missed fold_up. The person moves nearer"),
        ([["push"], []], 1, "fold_up was missed twice"),
        ([["fold_up", "swipe_up", "push"]], 1, "the person made fold_up, push"),
        ([["fold_up", "push", "push"]], 1, "the person made fold_up, push"),
    ],
)
def test_the_demo_forgives_one_miss_and_no_wrong_gesture(monkeypatch, capsys, tries, status, words):
    monkeypatch.setattr(demo, "_STROKES", ["fold_up", "push"])
    monkeypatch.setattr(demo, "_watch", Mock(side_effect=tries))
    assert main(["demo"]) == status
    assert words in "".join(capsys.readouterr())


def test_recognize_prints_a_json_line_an_event(folder):
    result = gestured(folder, "recognize", "--json", "./a [b] %d é.mp4", "nobody.npz")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(event["file"], event["gesture"]) for event in events] == [
        ("./a [b] %d é.mp4", "push"),
        ("./a [b] %d é.mp4", "swipe_left"),
    ]
    assert all(list(event) == ["file", "time", "gesture", "confidence"] for event in events)
    assert 0 < events[0]["time"] < events[1]["time"] < 8


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing.mp4", "No such file"),
        (".", "Is a directory"),
        ("empty.mp4", "the file is empty"),
        ("text.mp4", "not a video"),
        ("cut.avi", "damaged: it ends after"),
        ("text.npz", "not a hand track"),
        ("other.npz", 'no "time" array'),
        ("flat.npz", "[T, 21, 3]"),
        ("backwards.npz", "never go back"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_cause(folder, name, cause):
    result = gestured(folder, "recognize", name)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(f"{name}: ")
    assert cause in line


def test_a_bad_file_does_not_cost_the_others(folder):
    result = gestured(folder, "recognize", "missing.mp4", "whole.avi")
    assert (result.returncode, "push" in result.stdout) == (1, True)


def test_wake_reports_each_waking_and_eval_scores_it_only_in_a_set_that_names_it(folder):
    lines = gestured(folder, "recognize", "--wake", "hold_palm", "woken.avi").stdout.splitlines()
    assert [line.split()[3] for line in lines] == ["hold_palm", "palm_to_fist"]
    (folder / "waking.csv").write_text("set,file,start,end,gestures\nstrokes,woken.avi,0,5,palm_to_fist\n")
    assert (
        "accuracy 100.0% (21% to 100%); woke 1 time"
        in gestured(folder, "eval", "waking.csv", "--wake", "hold_palm").stdout
    )
    assert gestured(folder, "recognize", "--wake", "wave", "woken.avi").stderr.startswith("--wake must be hold_palm or")


def test_eval_scores_plots_and_draws_the_failures(folder):
    (folder / "labels.csv").write_text(
        "set,file,start,end,gestures,tolerated\n"
        "mixed,a [b] %d é.mp4,0,3.5,push,\n"
        "mixed,a [b] %d é.mp4,3.5,7,fold_up,\n"
        "quiet,whole.avi,0,3,,\n"
        "quiet,nobody.npz,0,3,,\n",
        encoding="utf-8",
    )
    result = gestured(folder, "eval", "labels.csv", "--plot", "plot.png", "--failures", "failures")
    assert result.returncode == 0, result.stderr
    assert "accuracy 50.0% (9% to 91%)" in result.stdout
    assert "false 600.0/h" in result.stdout
    assert "1 x fold_up -> swipe_left" in result.stdout
    strips = sorted((folder / "failures").iterdir())
    assert [strip.name.split("-")[0] for strip in strips] == ["mixed", "quiet"]
    assert all(cv2.imread(str(path)).std() > 10 for path in (*strips, folder / "plot.png"))
