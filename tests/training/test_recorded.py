"""From recorded clips, through `gestured train`, to a model that the other commands use."""

import json
import subprocess
import sys
from functools import partial
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from benchmarks.simulated_jester import write_clip
from gestured import Recognizer
from gestured.capture import tracks
from gestured.cli.main import main
from gestured.evaluation.labels import Clip
from gestured.recognition.features import Observations
from gestured.simulation.demo import demo_film
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.performance import Stroke
from gestured.simulation.tracking_errors import tracked
from tests.filming import write_demo

torch = pytest.importorskip("torch", reason="needs the train extra")

from gestured.training import fitting  # noqa: E402
from gestured.training.batches import Streamed  # noqa: E402
from gestured.training.networks.hand_net import HandGestureNet  # noqa: E402
from gestured.training.networks.pixel_net import PixelEncoder  # noqa: E402
from gestured.training.plan import Plan  # noqa: E402
from gestured.training.recorded.examples import ClipSampler  # noqa: E402
from gestured.training.recorded.pixel_stages import encode_clips  # noqa: E402
from gestured.training.recorded.preparation import prepare  # noqa: E402
from gestured.training.recorded.prepared_clip import PreparedClip, compressed, read_prepared, write_prepared  # noqa: E402
from gestured.training.recorded.ranking import rank_of_the_label  # noqa: E402
from gestured.training.workspace import Workspace  # noqa: E402

SIDES = ("no_gesture", "swipe_left", "swipe_right")


def write_person(path, gesture, seed):
    dice = Dice(seed)
    while not (recording := Episode(dice, Setting(0.7)).gesture(gesture).rest().record()).shows_its_strokes:
        pass
    path.parent.mkdir(parents=True, exist_ok=True)
    tracks.write_track(path, tracked(recording, dice))


@pytest.fixture(scope="module")
def jester(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jester")
    rows = [write_clip(folder, number) for number in (0, 1, 4, 10, 12, 16)]
    (folder / "jester-v1-train.csv").write_text("".join(rows[:4]) + "777;Swiping Left\n778;Swiping Left\n")
    (folder / "jester-v1-validation.csv").write_text("".join(rows[4:]).replace(";", ","))
    (folder / "20bn-jester-v1/778").mkdir()
    (folder / "20bn-jester-v1/778/00001.jpg").write_text("not a picture")
    return folder


@pytest.mark.parametrize("label", ["swipe_left", "my_own"])
def test_the_core_is_found_between_preparation_and_retraction(tmp_path, label):
    write_demo(tmp_path / "clip.mp4", ["swipe_left"])
    ((_, name),) = prepare(tmp_path, False, [Clip("", tmp_path / "clip.mp4", 0, np.inf, (label,))]).prepared
    (found,), (true,) = read_prepared(tmp_path / name).strokes, demo_film(["swipe_left"]).recording.strokes
    assert found.gesture == label
    assert found.plain_at == pytest.approx(true.plain_at, abs=0.2)


def test_a_long_clip_of_no_gesture_is_cut_and_one_of_a_gesture_refused(tmp_path):
    time = np.arange(0, 70, 0.1)
    np.savez(tmp_path / "long.npz", time=time, points=np.full((len(time), 21, 3), np.nan), aspect=1)
    assert len(prepare(tmp_path, False, [Clip("", tmp_path / "long.npz", 0, np.inf, ())]).prepared) == 9
    refused = prepare(tmp_path, False, [Clip("", tmp_path / "long.npz", 0, np.inf, ("push",))])
    assert not refused.prepared and "60 s at most" in refused.problems[0]


def test_a_flipped_window_has_the_label_of_the_other_side(tmp_path):
    """In these pictures a white square moves right during the stroke."""
    time = np.arange(36) / 12
    lefts = np.interp(time, (1.2, 1.7), (40, 150)).astype(int)
    jpegs = [
        compressed(cv2.rectangle(np.zeros((224, 224, 3), np.uint8), (x, 90), (x + 30, 120), (255,) * 3, -1))
        for x in lefts
    ]
    seen = Observations(time, np.full((36, 21, 3), np.nan), None, 1)
    write_prepared(tmp_path / "take", seen, [Stroke("swipe_left", 1.2, 1.7, 1.6)], (), jpegs)
    windows, labels = ClipSampler([tmp_path / "take"], SIDES).pixel_batch(Dice("flips"), 60, 0)
    places = windows.sum(axis=(2, 4)).argmax(axis=-1)
    is_sure = ~labels[:, 0]
    assert 0 < labels[is_sure, 1].mean() < 1
    assert ((places[:, -1] > places[:, 0]) == labels[:, 1])[is_sure].all()


def test_a_clip_is_ranked_by_its_peaks_wherever_they_are():
    scores = np.array([[1, 0, 0]] * 5 + [[0.1, 0.2, 0.7]] * 3 + [[1, 0, 0]] * 5)
    ranks = [PreparedClip(None, None, [Stroke(name, 0, 0, 0)] * (name != SIDES[0]), (), None) for name in SIDES]
    assert [rank_of_the_label(take, scores, SIDES)[1] for take in ranks] == [2, 1, 0]


def test_a_training_that_is_stopped_goes_on_from_its_checkpoint(tmp_path, trainer, monkeypatch, capsys):
    write_person(tmp_path / "clip.npz", "swipe_left", "resume")
    ((_, name),) = prepare(tmp_path, False, [Clip("", tmp_path / "clip.npz", 0, np.inf, ("swipe_left",))]).prepared
    sampler, drawn = ClipSampler([tmp_path / name], SIDES), []
    monkeypatch.setattr(fitting, "_CHECKPOINT_INTERVAL", -1)

    def fit(name, stop_after=None):
        def draw(*arguments):
            if len(drawn) == stop_after:
                raise KeyboardInterrupt
            drawn.append(arguments)
            return sampler.hand_batch(*arguments)

        drawn.clear()
        torch.manual_seed(0)
        network = HandGestureNet(SIDES, (3,))
        trainer.fit(name, network, partial(Streamed, draw, 0, trainer.processes), fitting.Schedule(10, 8, 1e-3, 0))
        return network.state_dict()

    with pytest.raises(KeyboardInterrupt):
        fit("stopped", stop_after=6)
    resumed = fit("stopped")
    assert len(drawn) == 4 and "resumed at step 6 of 10" in capsys.readouterr().out
    torch.testing.assert_close(resumed, fit("whole"), rtol=0, atol=0)


def test_a_hand_model_learns_a_class_of_its_own_and_the_other_side_of_a_swipe(tmp_path, capsys):
    for person in range(14):
        for folder, gesture in (("Swipe Left", "swipe_left"), ("dial", "turn_clockwise")):
            write_person(tmp_path / f"data/{folder}/{person}/1.npz", gesture, f"{person}{gesture}")
    assert main(["train", str(tmp_path / "data"), "--out", str(tmp_path / "model"), "--effort", "0.08"]) == 0
    assert "on 6 clips of 3 people that it was not trained on" in capsys.readouterr().out
    film = list(demo_film(["swipe_right", "turn_clockwise"]))
    for mirrored in (False, True):
        recognizer = Recognizer(model=tmp_path / "model", mirrored=mirrored)
        events = [
            event for time, frame in film for event in recognizer.feed(cv2.flip(frame, 1) if mirrored else frame, time)
        ]
        assert [event.gesture for event in events] == ["swipe_right", "dial"]


def test_two_processes_train_a_pixel_model_that_the_commands_load(jester, tmp_path, capsys):
    model = tmp_path / "model"
    torchrun = "-m torch.distributed.run --standalone --local-addr=127.0.0.1 --nproc-per-node=2 -m gestured train"
    options = "--encoder pixels --relations 2,8 --motion-input 2rgb+2diff --motion-size 112 --effort 0.0003"
    command = [sys.executable, *torchrun.split(), jester, "--out", model, *options.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "in 2 processes" in done.stderr and "Warning" not in done.stderr
    assert "777: No such file" in done.stderr and "778/00001.jpg: not a picture" in done.stderr
    assert "4 clips to train on, 2 held out, 2 skipped" in done.stderr
    assert done.stdout.count("MotionNet: top-1") == done.stdout.count("top-5 100.0%, on 2 clips") == 1
    description = json.loads((model / "model.json").read_text())
    assert (description["format"], description["encoder"], description["classes"]) == (1, "pixels", [*SIDES, "push"])
    assert not list(tmp_path.glob("*.training"))

    assert Recognizer(model=model).model.motion.input_shape == (4, 112, 112, 3)
    write_demo(tmp_path / "clip.mp4", ["push"])
    write_person(tmp_path / "clip.npz", "push", "track")
    assert main(["recognize", "--model", str(model), str(tmp_path / "clip.mp4")]) == 0
    assert main(["recognize", "--model", str(model), str(tmp_path / "clip.npz")]) == 1
    assert "has no pictures" in capsys.readouterr().err


def test_unfinished_work_is_not_mixed_with_other_options_nor_a_strangers_folder_taken(
    jester, tmp_path, capsys, monkeypatch
):
    command = ["train", str(jester), "--out", str(tmp_path / "model"), "--effort", "0.002"]
    with monkeypatch.context() as patch:
        patch.setattr(Workspace, "deliver", Mock(side_effect=KeyboardInterrupt))
        assert main(command) == 130
    assert main([*command, "--seed", "1"]) == 1
    assert "unfinished training with other options" in capsys.readouterr().err
    assert main(command) == 0
    assert "resumed at step 6 of 6" in capsys.readouterr().err

    (tmp_path / "other.training").mkdir()
    (tmp_path / "other.training/notes.txt").write_text("mine")
    assert main(["train", "--out", str(tmp_path / "other")]) == 1
    assert "in the way" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--encoder pixels", "needs DATA"),
        ("data --networks gesture --motion-size 112", "is for MotionNet"),
        ("data --networks context", "without DATA"),
        ("--networks context --relations all", "has no part"),
        ("data --networks motion --relations all", "is for GestureNet"),
        ("--effort nan", "--effort must be"),
        ("no-such-folder", "No such file"),
    ],
)
def test_options_that_cannot_work_are_refused_at_once(tmp_path, capsys, options, cause):
    assert main(["train", "--out", str(tmp_path / "model"), *options.split()]) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_every_class_is_seen_both_ways_round_whatever_the_order_of_its_clips(tmp_path, trainer):
    time, jpegs = np.arange(4) / 12, [compressed(np.zeros((224, 224, 3), np.uint8))] * 4
    paths = [tmp_path / f"take{number}" for number in range(24)]
    for number, path in enumerate(paths):
        seen = Observations(time, np.full((4, 21, 3), np.nan), None, 1)
        write_prepared(path, seen, [Stroke(SIDES[1 + number % 2], 0, 0.2, 0.1)], (), jpegs)
    views = encode_clips(Plan(effort=0.001), trainer, ClipSampler(paths, SIDES), PixelEncoder().eval())
    assert {view.flipped for view in views[::2]} == {view.flipped for view in views[1::2]} == {False, True}
