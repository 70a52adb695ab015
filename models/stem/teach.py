"""Teaches the stem to give, from a picture of half the side, what the landmark network's first layers give.

usage: python -m models.stem.teach VIDEOS_AND_PHOTOS...
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from gestured.cli.progress import progress
from gestured.recognition.runtime import Network
from gestured.simulation.dice import Dice
from gestured.training.batches import Examples, InMemory
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.roles import Learner, export
from gestured.training.precision import has_bfloat16
from gestured.training.processes import Processes
from models.importer.graft import MAP_SHAPE, STEM_FILE, original_stem
from models.importer.hand_networks import original_landmark_network
from models.stem.pictures import Shot, real_shots, simulated_shots, varied_pair

_SIDE = 112
_SIMULATED_PEOPLE, _REAL_SHARE, _PAIRS = 400, 0.7, 40_000
_SCHEDULE = Schedule(10_000, 24, 1e-2, 0.02)
_HAND_WIDTH = 0.23  # of the crop's side; an error further from its middle moves the points less


class Stem(Learner):
    """Dense convolutions on few pixels, which a CPU does far faster than the original's depthwise ones on many."""

    def __init__(self) -> None:
        super().__init__()
        channels, side, _ = MAP_SHAPE
        self.shrinking = nn.Sequential(_layer(4, 32, 4, stride=2), _layer(32, 64, 3, stride=2))
        self.refining = _layer(64, 64, 3)
        self.ending = nn.Sequential(_layer(64, 96, 1), _layer(96, 96, 3, groups=96), nn.Conv2d(96, channels, 1))
        nearness = torch.exp(-((torch.linspace(-0.5, 0.5, side) / _HAND_WIDTH) ** 2) / 2)
        self.place_weights = nn.Buffer(nearness[:, None] * nearness / nearness.mean() ** 2)

    def forward(self, pictures: Tensor) -> Tensor:
        """[N, side, side, 4] BGRA uint8 to maps [N, *MAP_SHAPE]."""
        maps = self.shrinking(pictures.permute(0, 3, 1, 2).float())
        return self.ending(maps + self.refining(maps))

    def losses(self, pictures: Tensor, maps: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16(pictures.device)):
            guessed = self(pictures)
        errors = ((guessed.float() - maps).square().mean(dim=1) + 0.02).sqrt()
        return (errors * self.place_weights).mean(dim=(1, 2))


def _layer(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, groups=groups, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU6())


def _examples(teacher: Network, real: list[Shot]) -> Examples:
    dice, simulated = Dice("stem"), list(simulated_shots(_SIMULATED_PEOPLE))
    pictures, maps = np.empty((_PAIRS, _SIDE, _SIDE, 4), np.uint8), np.empty((_PAIRS, *MAP_SHAPE), np.float16)
    for index in range(_PAIRS):
        shots = real if dice.chance(_REAL_SHARE) else simulated
        clean, pictures[index] = varied_pair(shots[dice.count(0, len(shots) - 1)], dice, teacher.input_shape[0], _SIDE)
        (maps[index],) = teacher(clean)
    return pictures, maps


def main() -> None:
    if not (real := list(real_shots(map(Path, sys.argv[1:])))):
        sys.exit(__doc__)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    stem = Stem()
    with tempfile.TemporaryDirectory() as folder:
        onnx.save(original_stem(original_landmark_network()), teacher := Path(folder, "teacher.onnx"))
        trainer = Trainer(Processes(), 0, Path(folder), progress, print)
        trainer.fit("stem", stem, lambda: InMemory(*_examples(Network(teacher), real)), _SCHEDULE)
    export(stem, torch.zeros((_SIDE, _SIDE, 4), dtype=torch.uint8), STEM_FILE)


if __name__ == "__main__":
    main()
