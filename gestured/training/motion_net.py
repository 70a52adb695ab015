"""Stage 1: the paper's Table 1."""

import torch
from torch import Tensor, nn

from gestured.recognition.gate import WINDOW_FRAMES
from gestured.training.fitting import Classifier

# Channels, expansion ratio, and the stride of each repeat.
_BOTTLENECKS = (
    (16, 1.0, (1,)),
    (24, 1.5, (2, 1)),
    (32, 1.5, (2, 1, 1)),
    (64, 1.5, (1, 1, 1, 1)),
    (96, 1.5, (2, 1, 1)),
    (160, 1.5, (2, 1, 1)),
    (320, 1.5, (1,)),
)
_FIRST_CHANNELS, _LAST_CHANNELS = 32, 512
_LOCATOR_DEPTH, _LOCATOR_CHANNELS = 11, 64  # the last layer at 7 by 7
_LOCATOR_PRIOR = -3.0  # the logit of a hand moving in a cell


class Bottleneck(nn.Module):
    """MobileNetV2's inverted residual."""

    def __init__(self, inputs: int, outputs: int, expansion: float, stride: int) -> None:
        super().__init__()
        hidden = round(inputs * expansion)
        last_norm = nn.BatchNorm2d(outputs)
        self.layers = nn.Sequential(
            *([_convolution(inputs, hidden, size=1)] if hidden != inputs else []),
            _convolution(hidden, hidden, size=3, stride=stride, groups=hidden),
            nn.Conv2d(hidden, outputs, 1, bias=False),
            last_norm,
        )
        self.residual = stride == 1 and inputs == outputs
        if self.residual:  # each block starts as the identity, which a short training needs
            nn.init.zeros_(last_norm.weight)

    def forward(self, maps: Tensor) -> Tensor:
        return maps + self.layers(maps) if self.residual else self.layers(maps)


class MotionNet(Classifier):
    """Four thumbnails [N, 4, 56, 56, 3] uint8 to the logits of (no, yes): is a hand moving?"""

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = [_convolution(3 * WINDOW_FRAMES, _FIRST_CHANNELS, size=3, stride=2)]
        channels = _FIRST_CHANNELS
        for outputs, expansion, strides in _BOTTLENECKS:
            for stride in strides:
                layers.append(Bottleneck(channels, outputs, expansion, stride))
                channels = outputs
        self.body = nn.Sequential(*layers, _convolution(channels, _LAST_CHANNELS, size=1))
        self.classifier = nn.Linear(_LAST_CHANNELS, 2)
        self.locator = nn.Conv2d(_LOCATOR_CHANNELS, 1, 1)  # not in the table: says where the hand moves

    def forward(self, thumbnails: Tensor) -> Tensor:
        return self._whether_and_where(thumbnails)[0]

    def answers(self, thumbnails: Tensor) -> tuple[Tensor, Tensor]:
        logits, places = self._whether_and_where(thumbnails)
        return logits.softmax(dim=1), places.sigmoid()

    def losses(self, thumbnails: Tensor, movement: Tensor) -> Tensor:
        """Having to say where the hand moves [N, 7, 7], too, teaches far more from each example than yes or no."""
        if torch.rand(()) < 0.5:  # a moving hand is one played backwards too
            thumbnails = thumbnails.flip(1)
        if torch.rand(()) < 0.5:
            thumbnails, movement = thumbnails.flip(3), movement.flip(2)
        logits, places = self._whether_and_where(thumbnails)
        where = nn.functional.binary_cross_entropy_with_logits(places, movement.float(), reduction="none")
        return nn.functional.cross_entropy(logits, _moves(movement), reduction="none") + 8 * where.mean(dim=(1, 2))

    def is_right(self, guesses: Tensor, movement: Tensor) -> Tensor:
        return guesses == _moves(movement)

    def _whether_and_where(self, thumbnails: Tensor) -> tuple[Tensor, Tensor]:
        early = self.body[:_LOCATOR_DEPTH](_picture_and_differences(thumbnails))
        logits = self.classifier(self.body[_LOCATOR_DEPTH:](early).mean(dim=(2, 3)))
        return logits, self.locator(early)[:, 0] + _LOCATOR_PRIOR


def _moves(movement: Tensor) -> Tensor:
    return movement.flatten(1).any(dim=1).long()


def _picture_and_differences(thumbnails: Tensor) -> Tensor:
    """[N, 12, 56, 56]: the first frame, and how much each of the next three differs from it."""
    frames = thumbnails.permute(0, 1, 4, 2, 3).float()
    frames = frames / (frames.mean(dim=(2, 3, 4), keepdim=True) + 8)  # so exposure, and its changes, do not count
    first = frames[:, :1]
    differences = ((frames[:, 1:] - first).abs() * 8).sqrt()  # the root lets faint, far movement show
    return torch.cat([first - 1, differences - 0.3], dim=1).flatten(1, 2).contiguous(memory_format=torch.channels_last)


def _convolution(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=False)
    nn.init.kaiming_uniform_(convolution.weight, a=2)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU6(inplace=True))
