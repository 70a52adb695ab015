"""Fits a classifier to examples, and exports it."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

_LEAST_SHARE = 0.1  # of the well-learnt examples that an epoch still visits
_WARM_UP = 0.03  # part of the training


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int
    learning_rate: float
    weight_decay: float


class Classifier(nn.Module):
    """Called on inputs [N, ...], it gives the classes' logits."""

    def losses(self, inputs: Tensor, labels: Tensor) -> Tensor:
        """[N]."""
        raise NotImplementedError

    def truth(self, labels: Tensor) -> Tensor:
        """[N]: the class that each label stands for."""
        return labels


def fit(network: Classifier, inputs: Tensor, labels: Tensor, schedule: Schedule, advance: Callable[[], None]) -> None:
    """Most examples are soon learnt, so an epoch visits each by its last loss and weights it to make up for that."""
    optimiser = torch.optim.AdamW(
        network.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    rate = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _rate(step / schedule.steps))
    shares = torch.ones(len(labels))
    network.train()
    while rate.last_epoch < schedule.steps:
        chosen = (torch.rand(len(labels)) < shares).nonzero()[:, 0]
        batches = chosen[torch.randperm(len(chosen))].tensor_split(max(1, len(chosen) // schedule.batch))
        for batch in batches[: schedule.steps - rate.last_epoch]:
            losses = network.losses(inputs[batch], labels[batch])
            optimiser.zero_grad()
            (losses / shares[batch]).mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            rate.step()
            shares[batch] = torch.maximum(losses.detach() * 30, shares[batch] / 4).clamp(_LEAST_SHARE, 1)
            advance()
    network.eval()


def export(network: nn.Module, example: Tensor, path: Path) -> None:
    """The ONNX file takes one example at a time, and gives probabilities."""
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter is deprecated, but needs no other package
        torch.onnx.export(nn.Sequential(network, nn.Softmax(dim=1)).eval(), (example[None],), path, dynamo=False)


def _rate(progress: float) -> float:
    return min(progress / _WARM_UP + 0.01, (1 + math.cos(math.pi * progress)) / 2)
