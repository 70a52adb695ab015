from filecmp import cmp

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the train extra")

import torch

from gestured.cli.main import main
from gestured.gestures import GESTURES
from gestured.model_folder import CONTEXT_FILE, built_in_model
from gestured.recognition.context_features import STEPS
from gestured.recognition.model import Model
from gestured.training.context import examples
from gestured.training.context.network import ContextNet
from gestured.training.context.stretches import Answer
from gestured.training.plan import Plan


@pytest.fixture(scope="module")
def stretches():
    return tuple(map(np.concatenate, zip(*(examples.made_up(str(n)) for n in range(6)), strict=True)))


def test_a_window_gets_the_answer_that_training_gives_to_its_last_step(stretches):
    network, steps = ContextNet(), torch.from_numpy(stretches[0][:2]).float()
    torch.testing.assert_close(network.answers(steps[:, 40 : 40 + STEPS])[0], network(steps)[:, 10], atol=1e-4, rtol=0)


def test_context_net_favours_no_side(stretches):
    network, steps = ContextNet(), torch.from_numpy(stretches[0][:2]).float()
    torch.testing.assert_close(network(steps * network.mirror_signs)[..., network.mirror_answers], network(steps))
    assert network.mirror_answers[len(GESTURES)] == len(GESTURES) + GESTURES.index("swipe_right")


def test_a_stroke_must_be_remembered_for_as_long_as_a_doubt_may_wait(stretches):
    now, in_hindsight = np.split(stretches[1][..., :-1], 2, axis=-1)
    begins = (now[:, 1:] == Answer.YES) & (now[:, :-1] != Answer.YES)
    found = [in_hindsight[n, step + 10 : step + 21, gesture] for n, step, gesture in np.argwhere(begins)]
    assert len(found) > 5 and (np.concatenate(found) == Answer.YES).all()


def test_training_it_anew_leaves_the_other_networks_as_they_are(tmp_path):
    assert main(["train", "--networks", "context", "--effort", "0.0002", "--out", str(tmp_path / "own")]) == 0
    changed = {each.name for each in built_in_model().iterdir() if not cmp(each, tmp_path / "own" / each.name, False)}
    assert changed == {CONTEXT_FILE, "model.json"} and Model(tmp_path / "own").context


def test_a_model_that_leaves_people_out_does_not_get_the_context_net_that_saw_them():
    assert Plan().has_context and not Plan(left_out=("ann",)).has_context
