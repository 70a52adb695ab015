import numpy as np
import pytest

from gestured import Recognizer
from gestured.cli.main import main
from gestured.gestures import mirrored
from gestured.recognition.features import MIRROR_SIGNS
from gestured.recognition.runtime import Network
from gestured.training import gesture_examples, motion_examples

torch = pytest.importorskip("torch", reason="needs the train extra")

from gestured.training.fitting import Schedule, export, fit  # noqa: E402
from gestured.training.gesture_net import GestureNet  # noqa: E402
from gestured.training.motion_net import MotionNet  # noqa: E402

CLASSES = gesture_examples.CLASSES


def examples(module, people):
    return [
        torch.from_numpy(np.concatenate(part))
        for part in zip(*map(module.examples, map(str, range(people))), strict=True)
    ]


def test_motion_net_has_the_shapes_of_table_1():
    network, maps, shapes = MotionNet().eval(), torch.zeros(1, 12, 56, 56), []
    for layer in network.body:
        maps = layer(maps)
        shapes.append((maps.shape[2], maps.shape[1]))
    rows = [((28, 32), 1), ((28, 16), 1), ((14, 24), 2), ((7, 32), 3), ((7, 64), 4), ((4, 96), 3), ((2, 160), 3)]
    assert shapes == [shape for shape, repeats in rows for _ in range(repeats)] + [(2, 320), (2, 512)]
    assert sum(weights.numel() for weights in network.parameters()) == pytest.approx(0.62e6, rel=0.02)


def test_gesture_net_relates_3_and_7_frames_and_favours_no_side():
    network, windows = GestureNet(CLASSES).eval(), examples(gesture_examples, 1)[0].float()
    assert [relation.subsets.shape[1] for relation in network.relations] == [3, 7]
    other_side = [CLASSES.index(mirrored(name)) for name in CLASSES]
    torch.testing.assert_close(network(windows * torch.from_numpy(MIRROR_SIGNS))[:, other_side], network(windows))


def test_gesture_net_learns_what_carries_over_to_other_people():
    torch.manual_seed(0)
    windows, labels = examples(gesture_examples, 300)
    network, split = GestureNet(CLASSES), len(labels) * 4 // 5
    fit(network, windows[:split], labels[:split], Schedule(300, 128, 3e-3, 0.05), lambda: None)
    is_gesture = ~labels[split:, 0]
    guesses = network(windows[split:][is_gesture])[:, 1:].argmax(dim=1) + 1
    assert network.is_right(guesses, labels[split:][is_gesture]).float().mean() > 0.7


@pytest.mark.parametrize(
    ("make", "module"), [(MotionNet, motion_examples), (lambda: GestureNet(CLASSES), gesture_examples)]
)
def test_the_export_agrees_with_torch(tmp_path, make, module):
    network, (inputs, labels) = make(), examples(module, 4)
    inputs = inputs.float() if inputs.is_floating_point() else inputs
    fit(network, inputs, labels, Schedule(10, 8, 3e-3, 0), lambda: None)
    export(network, inputs[0], tmp_path / "network.onnx")
    exported = Network(tmp_path / "network.onnx")
    expected = network(inputs[:8]).softmax(dim=1).detach()
    np.testing.assert_allclose([exported(example.numpy())[0] for example in inputs[:8]], expected, atol=1e-4)


def test_train_writes_the_same_usable_model_from_the_same_seed_and_overwrites_nothing(tmp_path, capsys):
    first, second = tmp_path / "first", tmp_path / "second"
    assert [main(["train", "--effort", "0.001", "--out", str(folder)]) for folder in (first, second, first)] == [
        0,
        0,
        1,
    ]
    assert "never overwritten" in capsys.readouterr().err
    assert Recognizer(model=first).gestures == CLASSES[1:]
    assert all(path.read_bytes() == (second / path.name).read_bytes() for path in first.iterdir())
