"""The slim MobileNetV2 that Tables 1 and 2 both describe."""

import torch
from torch import Tensor, nn

from gestured.training.precision import FullPrecisionOnCpu

FIRST_CHANNELS, LAST_CHANNELS = 32, 512

Table = tuple[tuple[int, float, tuple[int, ...]], ...]  # channels, expansion ratio, and the stride of each repeat


class Bottleneck(nn.Module):
    """MobileNetV2's inverted residual."""

    def __init__(self, inputs: int, outputs: int, expansion: float, stride: int) -> None:
        super().__init__()
        hidden = round(inputs * expansion)
        last_norm = nn.BatchNorm2d(outputs)
        self.layers = nn.Sequential(
            *([convolution(inputs, hidden, size=1)] if hidden != inputs else []),
            convolution(hidden, hidden, size=3, stride=stride, groups=hidden),
            _kaiming(nn.Conv2d(hidden, outputs, 1, bias=False)),
            last_norm,
        )
        self.residual = stride == 1 and inputs == outputs
        if self.residual:  # each block starts as the identity, which a short training needs
            nn.init.zeros_(last_norm.weight)

    def forward(self, maps: Tensor) -> Tensor:
        return maps + self.layers(maps) if self.residual else self.layers(maps)


def mobilenet(inputs: int, table: Table) -> nn.Sequential:
    """Every row up to the pooling."""
    layers: list[nn.Module] = [convolution(inputs, FIRST_CHANNELS, size=3, stride=2)]
    channels = FIRST_CHANNELS
    for outputs, expansion, strides in table:
        for stride in strides:
            layers.append(Bottleneck(channels, outputs, expansion, stride))
            channels = outputs
    return nn.Sequential(*layers, convolution(channels, LAST_CHANNELS, size=1))


def convolution(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Sequential:
    kind = FullPrecisionOnCpu if groups > 1 and stride > 1 else nn.Conv2d
    weights = _kaiming(kind(inputs, outputs, size, stride, size // 2, groups=groups, bias=False))
    return nn.Sequential(weights, nn.BatchNorm2d(outputs), nn.ReLU6(inplace=True))


def evenly_exposed(pictures: Tensor) -> Tensor:
    """[..., height, width, 3] uint8 to [..., 3, height, width] about 1, so that exposure does not count."""
    pictures = pictures.movedim(pictures.ndim - 1, pictures.ndim - 3).float()
    return pictures / (pictures.mean(dim=(-3, -2, -1), keepdim=True) + 8)


def channels_last(maps: Tensor) -> Tensor:
    return maps.contiguous(memory_format=torch.channels_last)


def _kaiming(layer: nn.Conv2d) -> nn.Conv2d:
    nn.init.kaiming_uniform_(layer.weight, a=2)  # a normalisation follows, so the gain only sets how fast it learns
    return layer
