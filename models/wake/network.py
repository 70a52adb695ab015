"""WakeNet, and how it learns."""

import math
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from gestured.recognition.spotter import CELL, SHRINKING, USUAL_SIDE, evenly_lit
from gestured.simulation.dice import Dice
from gestured.training.batches import Draw, Examples, Streamed, picked
from gestured.training.cameras import tone_curve, toned
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.roles import Learner, export
from gestured.training.precision import has_bfloat16

from .examples import ANGLE, CROP_SIDE, IS_PALM, SIDE, X, Y, examples, photos

_NAME, _PEOPLE, _STEPS = "WakeNet", 8000, 16_000
_LAYERS = ((16, 2), (32, 2), (32, 1), (48, 2), (48, 1), (48, 1))  # channels and stride
_SHOWN = 64  # pixels
_OWN_CELLS = 0.7  # a cell answers for a palm that is within so many cells of it
_PRIOR = -4  # the logit before any learning


class WakeNet(Learner):
    """From [N, 6, height, width], now and earlier, to [N, 5, rows, columns]: each cell's logit, and its palm's crop."""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        channels = 6
        for width, stride in _LAYERS:
            layers += [nn.Conv2d(channels, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU()]
            channels = width
        self.body, self.head = nn.Sequential(*layers), nn.Conv2d(channels, 5, 1)
        nn.init.zeros_(self.head.weight)
        self.head.bias = nn.Parameter(torch.tensor([_PRIOR, 0.0, 0, 0, 0]))

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.body(_with_change(pictures)))

    def answers(self, pictures: Tensor) -> tuple[Tensor, ...]:
        means = torch.eye(6)[..., None, None].repeat(1, 1, SHRINKING, SHRINKING) / SHRINKING**2
        return self(pictures), self(nn.functional.conv2d(pictures, means, stride=SHRINKING))  # quicker than pooling

    def losses(self, pictures: Tensor, labels: Tensor) -> Tensor:
        with torch.autocast(pictures.device.type, torch.bfloat16, has_bfloat16(pictures.device)):
            maps = self.body(_with_change(pictures).contiguous(memory_format=torch.channels_last))
        logits, *guesses = self.head(maps.float()).unbind(dim=1)
        label, cells = labels.T[..., None, None], torch.arange(_SHOWN // CELL, device=labels.device)
        across, down = label[X] / CELL - cells, label[Y] / CELL - cells[:, None]
        away = torch.maximum(across.abs(), down.abs())
        is_own = (away < _OWN_CELLS) & (label[IS_PALM] == 1)
        is_free = (away < 1 + label[CROP_SIDE] / CELL / 4) & (label[IS_PALM] != 0) & ~is_own
        whether = nn.functional.binary_cross_entropy_with_logits(logits, is_own.float(), reduction="none")
        scale = CELL / label[CROP_SIDE] * 3  # an error in the place counts by the hand's size
        wanted = (across, down, (label[CROP_SIDE] / USUAL_SIDE).log(), label[ANGLE])
        errors = [(guess - truth).abs() for guess, truth in zip(guesses, wanted, strict=True)]
        where = (errors[0] + errors[1]) * scale + 2 * errors[2] + errors[3]
        return (whether * ~is_free + where * is_own / 2).sum(dim=(1, 2))


def train_wake_net(trainer: Trainer, pictures: Iterable[Path], out: Path, effort: float = 1) -> None:
    """Writes the ONNX file `out`. Some of the real pictures must show an open palm."""
    real = [photo for path in pictures for photo in photos(path)]
    people = (examples(real, f"train/{trainer.seed}/{number}") for number in range(math.ceil(_PEOPLE * effort)))
    pairs, labels = map(np.concatenate, zip(*people, strict=True))
    torch.manual_seed(trainer.seed)
    network, draw = WakeNet(), partial(_varied, partial(picked, (pairs, labels)))
    batches = partial(Streamed, draw, trainer.seed, trainer.processes)
    trainer.fit(_NAME, network, batches, Schedule(math.ceil(_STEPS * effort), 64, 0.006, 0.05))
    export(network, torch.zeros(6, _SHOWN, _SHOWN), out, input_names=["pictures"], dynamic_axes={"pictures": [2, 3]})


def _with_change(pictures: Tensor) -> Tensor:
    now, earlier = pictures[:, :3], pictures[:, 3:]
    return torch.cat([now - 1, (now - earlier).abs() * 2], dim=1)


def _varied(draw: Draw, dice: Dice, size: int, done: float) -> Examples:
    """Each as another camera would show it, in a part of it, and perhaps flipped."""
    pairs, labels = draw(dice, size, done)
    pictures = np.empty((size, 2, 3, _SHOWN, _SHOWN), np.float32)
    for index, (pair, label) in enumerate(zip(pairs, labels, strict=True)):
        left, top = dice.count(0, SIDE - _SHOWN), dice.count(0, SIDE - _SHOWN)
        label[[X, Y]] -= left, top
        now, earlier = pair
        if dice.chance(0.04):  # a poster
            earlier[:], label[IS_PALM] = cv2.add(now, dice.arrays.integers(0, dice.count(1, 4), now.shape, np.uint8)), 0
        elif dice.chance(0.08):  # it has been there all along, but sways
            middle = [(SIDE - 1) / 2 + dice.side() * dice.scale(0.2, 1.5) for _ in "xy"]
            earlier[:] = cv2.getRectSubPix(now, (SIDE, SIDE), middle)
        elif dice.chance(0.04):  # the first glance
            earlier[:] = now.mean()
        elif dice.chance(0.4):  # it has begun to fade into the usual picture
            cv2.addWeighted(now, share := dice.between(0, 0.75), earlier, 1 - share, 0, earlier)
        both = pair[:, top : top + _SHOWN, left : left + _SHOWN].reshape(-1, _SHOWN, 3)
        if dice.chance(0.5):
            both, label[X], label[ANGLE] = cv2.flip(both, 1), _SHOWN - label[X], -label[ANGLE]
        colours = np.eye(3) + dice.between(-0.7, 0.9) * (1 / 3 - np.eye(3)) + dice.arrays.normal(0, 0.07, (3, 3))
        both = cv2.transform(toned(cv2.GaussianBlur(both, (3, 3), dice.between(0.1, 0.8)), tone_curve(dice)), colours)
        if dice.chance(0.3):  # a harsh light
            both = cv2.addWeighted(both, 1.5, both, 0, -dice.between(0.3, 0.9) * cv2.mean(both)[1])
        gain = dice.scale(0.75, 1.4)  # the rest of the picture is brighter or darker than this part
        for which, picture in enumerate(both.reshape(2, _SHOWN, _SHOWN, 3)):
            pictures[index, which] = evenly_lit(picture) * gain
    return pictures.reshape(size, 6, _SHOWN, _SHOWN), labels
