import shutil
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("torch")

from gestured.capture.tracks import write_track
from gestured.evaluation.labels import Clip
from gestured.hand import palm_length
from gestured.model_folder import FINGER_FILE, built_in_model
from gestured.recognition.continuous.finger_samples import JUST_CLOSED, POINTING, in_palm_lengths, pinch_gap
from gestured.recognition.continuous.fingers import finger_net
from gestured.simulation.pinching import tap
from gestured.training.fingers import examples, network
from tests.steering import performed


def test_only_the_closed_frames_of_a_recorded_pinch_are_a_pinch():
    hands, answers = examples.recorded(Clip("set", Path(), 0, 9, ("pinch",)), performed(tap))
    gaps, closed = pinch_gap(hands[:, 0]), answers[:, JUST_CLOSED]
    assert gaps[closed == 1].max() < gaps[closed == 0].min()


def test_a_short_training_learns_to_point_and_its_model_folder_uses_it(trainer, tmp_path, monkeypatch):
    def in_this_process(name, examples_of, people, trainer):
        return tuple(map(np.concatenate, zip(*(examples_of(str(n)) for n in range(people)), strict=True)))

    monkeypatch.setattr(network, "training_examples", in_this_process)
    monkeypatch.setattr(network, "_STEPS", 30_000)
    write_track(tmp_path / "tap.npz", performed(tap))
    clips = [Clip("a", tmp_path / "tap.npz", 0, 9, ("pinch",)), Clip("a", Path("x.npz"), 0, 9, (), trainable=False)]
    folder = shutil.copytree(built_in_model(), tmp_path / "model")
    network.train_finger_net(trainer, clips, folder / FINGER_FILE, effort=0.006)

    hands, answers = map(np.concatenate, zip(*(examples.simulated(f"unseen/{n}") for n in range(4)), strict=True))
    inputs = in_palm_lengths(hands, palm_length(hands[:, :1])[..., None, None])
    own, built_in = ([net(row)[0][POINTING] for row in inputs] for net in map(finger_net, (folder, None)))
    assert own != built_in
    assert np.mean(own, where=answers[:, POINTING] == 1) > np.mean(own, where=answers[:, POINTING] == 0) + 0.3
