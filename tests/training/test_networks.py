"""The networks against the paper's tables, and their exports against torch."""

import numpy as np
import pytest

from gestured.gestures import GESTURES, NO_GESTURE
from gestured.recognition.features import FEATURE_COUNT
from gestured.recognition.runtime import Network
from gestured.training.plan import MOTION_FORMS

torch = pytest.importorskip("torch", reason="needs the train extra")

from torch.utils.flop_counter import FlopCounterMode  # noqa: E402

from gestured.training.networks.hand_net import HandGestureNet  # noqa: E402
from gestured.training.networks.motion_net import MotionNet  # noqa: E402
from gestured.training.networks.pixel_net import PixelEncoder, PixelHead  # noqa: E402
from gestured.training.networks.relations import subsets_of  # noqa: E402
from gestured.training.networks.roles import export  # noqa: E402

CLASSES = (NO_GESTURE, *GESTURES)


def pictures(*shape):
    return torch.randint(0, 256, (*shape, 3), dtype=torch.uint8, generator=torch.Generator().manual_seed(0))


def outputs_of(body, maps):
    """(side, channels) after each layer."""
    return [((maps := layer(maps)).shape[2], maps.shape[1]) for layer in body.eval()]


def gflops(network, inputs):
    with FlopCounterMode(display=False) as counter, torch.no_grad():
        network.eval()(inputs)
    return counter.get_total_flops() / 1e9


def test_motion_net_is_table_1():
    network = MotionNet()
    rows = [(28, 32), (28, 16), *[(14, 24)] * 2, *[(7, 32)] * 3, *[(7, 64)] * 4, *[(4, 96)] * 3, *[(2, 160)] * 3]
    assert outputs_of(network.body, torch.zeros(1, 12, 56, 56)) == [*rows, (2, 320), (2, 512)]
    assert sum(weights.numel() for weights in network.parameters()) == pytest.approx(0.62e6, abs=0.01e6)
    assert gflops(network, pictures(1, 4, 56, 56)) == pytest.approx(0.021, abs=0.0005)


def test_the_pixel_encoder_is_table_2():
    encoder = PixelEncoder()
    rows = [(112, 32), (112, 16), *[(56, 24)] * 2, *[(28, 32)] * 2, *[(28, 64)] * 3, *[(14, 96)] * 2, *[(7, 160)] * 2]
    assert outputs_of(encoder.body, torch.zeros(1, 3, 224, 224)) == [*rows, (7, 320), (7, 512)]
    assert gflops(encoder, pictures(1, 224, 224)) / 2 == pytest.approx(0.10, abs=0.005)  # multiply-adds
    assert gflops(encoder, pictures(3 + 7, 224, 224)) == pytest.approx(2.0, abs=0.1)  # Table 12


def test_convolutions_start_with_kaimings_variance():
    for layer in PixelEncoder().body.modules():
        if isinstance(layer, torch.nn.Conv2d) and layer.weight.numel() > 2000:
            assert float(layer.weight.detach().var()) * layer.weight[0].numel() == pytest.approx(
                2 / (1 + 2**2), rel=0.1
            )


@pytest.mark.parametrize(("form", "differences"), MOTION_FORMS.items())
def test_each_input_form_of_table_7_has_that_many_differences(form, differences):
    frozen = pictures(1, 1, 56, 56).expand(1, 4, 56, 56, 3)
    parts = MotionNet(differences).input_form(frozen)[0].split(3)
    assert [bool(part.std() == 0) for part in parts] == [False, *(n < differences for n in range(3))]
    assert form.startswith(f"{4 - differences}rgb")


@pytest.mark.parametrize("scale", range(2, 9))
def test_a_scale_relates_that_many_frames_in_order(scale):
    subsets = subsets_of(scale)
    assert len(set(subsets)) == len(subsets) > 0
    assert all(list(subset) == sorted({*subset}) and len(subset) == scale and subset[-1] < 8 for subset in subsets)


@pytest.mark.parametrize(
    ("make", "inputs"),
    [
        (MotionNet, pictures(4, 4, 56, 56)),
        (lambda: MotionNet(0), pictures(4, 4, 224, 224)),
        (lambda: HandGestureNet(CLASSES, (3, 7)), torch.randn(4, 8, FEATURE_COUNT)),
        (lambda: HandGestureNet((NO_GESTURE, "next"), (2, 8)), torch.randn(4, 8, FEATURE_COUNT)),
        (PixelEncoder, pictures(4, 224, 224)),
        (lambda: PixelHead(len(CLASSES), range(2, 9)), torch.randn(4, 8, 64)),
    ],
)
def test_the_export_agrees_with_torch(tmp_path, make, inputs):
    torch.manual_seed(0)
    network = make()
    with torch.no_grad():
        for layer in network.modules():
            if isinstance(layer, torch.nn.BatchNorm2d):  # as if trained, so that every layer counts
                layer.weight.uniform_(0.5, 1)
                layer.momentum = 1
        network.train()(inputs)
        expected = network.eval().answers(inputs)
    export(network, inputs[0], tmp_path / "network.onnx")
    exported = Network(tmp_path / "network.onnx")
    for got, wanted in zip(zip(*map(exported, inputs.numpy()), strict=True), expected, strict=True):
        assert wanted.std(dim=0).max() > 1e-3
        np.testing.assert_allclose(got, wanted, atol=1e-4, rtol=1e-3)
