"""FingerNet, and the recipe that trains it."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gestured.capture.tracks import read_track
from gestured.evaluation.labels import Clip
from gestured.evaluation.playback import is_track
from gestured.hand import FINGERS, INDEX, LITTLE, MIDDLE, POINT_COUNT, THUMB, WRIST, palm_length
from gestured.recognition.continuous.finger_samples import AGES, ANSWERS, JUST_CLOSED, in_palm_lengths
from gestured.simulation.dice import Dice
from gestured.simulation.skeleton import rotation
from gestured.training.batches import Draw, Examples, Streamed, mixed, picked
from gestured.training.fingers import examples
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.roles import Learner, export
from gestured.training.simulated.people import training_examples

_NAME = "FingerNet"
_SIMULATED_PEOPLE, _FILMED_PEOPLE, _STEPS = 3000, 3500, 12000
_FILMED_SHARE, _RECORDED_SHARE = 0.55, 0.25
_CLOSING_SHARE = 0.12  # of each source's examples; left to chance, hardly any would show a pinch closing


_TIPS = [finger[-1] for finger in (THUMB, *FINGERS)]
_PAIRS = np.array(
    [(THUMB[-1], other) for other in (*INDEX[::-1], MIDDLE[1], *_TIPS[2:])]
    + [(WRIST, tip) for tip in _TIPS]
    + [(finger[0], finger[-1]) for finger in FINGERS]
    + [(INDEX[-1], MIDDLE[-1]), (WRIST, MIDDLE[0]), (INDEX[0], LITTLE[0])]
)


class FingerNet(Learner):
    """Reads hands [N, ages, 21, 3] `in_palm_lengths`: their shape and lengths now, and how those have changed.

    The features are a part of the network, where they cost far less than in numpy.
    """

    def __init__(self, width: int = 128) -> None:
        super().__init__()
        points, ages = torch.eye(POINT_COUNT), torch.eye(len(AGES))
        self.shape = nn.Buffer(points - points[MIDDLE[0]])
        self.shape[MIDDLE[0], MIDDLE[0]] = 0.5  # that knuckle itself tells how the hand has moved
        self.spans = nn.Buffer(points[_PAIRS[:, 0]] - points[_PAIRS[:, 1]])
        self.flat_and_deep = nn.Buffer(torch.tensor([[1.0, 1], [1, 1], [0, 1]]))  # in the picture, and with the depth
        self.now_and_changes = nn.Buffer(2 * torch.cat([ages[:1], ages[1:] - ages[0]]))
        features = len(AGES) * (3 * POINT_COUNT + 2 * len(_PAIRS))
        hidden = [nn.Linear(features, width), nn.SiLU(), nn.Linear(width, width), nn.SiLU()]
        self.layers = nn.Sequential(*hidden, nn.Linear(width, len(ANSWERS)))

    def forward(self, hands: Tensor) -> Tensor:
        spans = self.spans @ hands
        lengths = ((spans * spans) @ self.flat_and_deep + 0.04).log() / 2
        each_age = torch.cat([(self.shape @ hands).flatten(2), lengths.flatten(2)], dim=2)
        return self.layers((self.now_and_changes @ each_age).flatten(1).clip(-6, 6))

    def losses(self, inputs: Tensor, labels: Tensor) -> Tensor:
        losses = nn.functional.binary_cross_entropy_with_logits(self(inputs), labels.nan_to_num(), reduction="none")
        return (losses * ~labels.isnan()).sum(dim=1)

    def answers(self, inputs: Tensor) -> tuple[Tensor, ...]:
        return (self(inputs).sigmoid(),)


def train_finger_net(trainer: Trainer, clips: Iterable[Clip], out: Path, effort: float = 1) -> None:
    """Writes the ONNX file `out`. Of the clips it uses the trainable hand tracks; there may be none."""

    def people(name: str, examples_of: Callable[[str], Examples], count: int) -> Draw:
        return _balanced(training_examples(f"{_NAME}, {name}", examples_of, round(count * effort), trainer))

    def batches() -> Streamed:
        draw = people("hand points", examples.simulated, _SIMULATED_PEOPLE)
        draw = partial(mixed, people("video", examples.filmed, _FILMED_PEOPLE), _FILMED_SHARE, draw)
        read = cache(read_track)
        if real := [examples.recorded(c, read(c.file)) for c in clips if c.trainable and is_track(c.file)]:
            hands, answers = map(np.concatenate, zip(*real, strict=True))
            draw = partial(mixed, _balanced((hands, answers)), _RECORDED_SHARE, draw)
        return Streamed(partial(_varied, draw), trainer.seed, trainer.processes)

    torch.manual_seed(trainer.seed)
    network = FingerNet()
    trainer.fit(_NAME, network, batches, Schedule(max(2, round(_STEPS * effort)), 384, 0.004, 0.05))
    if trainer.processes.leads:
        export(network, torch.zeros(len(AGES), POINT_COUNT, 3), out)


def _balanced(source: Examples) -> Draw:
    hands, answers = source
    closing = answers[:, JUST_CLOSED] == 1
    if not closing.any():
        return partial(picked, source)
    return partial(mixed, partial(picked, (hands[closing], answers[closing])), _CLOSING_SHARE, partial(picked, source))


def _varied(draw: Draw, dice: Dice, size: int, done: float) -> Examples:
    """Mirrored, turned and reshaped, with more or less depth: the same fingers on another hand and tracker."""
    hands, answers = draw(dice, size, done)
    random, count = dice.arrays, len(hands)
    turn = rotation(2, random.normal(0, 0.45, count))
    turn = turn @ rotation(1, random.normal(0, 0.15, count)) @ rotation(0, random.normal(0, 0.15, count))
    stretch = np.exp(random.normal(0, (0.07, 0.07, 0.3), (count, 3)))
    stretch[:, 0] *= random.choice((-1, 1), count)
    hands = (hands - hands[:, :1, WRIST, None]) @ (turn * stretch[:, None])[:, None].astype(np.float32)
    length = palm_length(hands[:, :1])[..., None, None].astype(np.float32)
    build = random.standard_normal((count, 1, POINT_COUNT, 3), np.float32) * 0.02
    return in_palm_lengths(hands + build * length, length), answers
