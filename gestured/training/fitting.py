"""Fits a classifier to examples, and exports it."""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

import torch
from torch import Tensor, nn

from gestured.training.muon import Muon, is_matrix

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

    def is_right(self, guesses: Tensor, labels: Tensor) -> Tensor:
        """[N], for the classes guessed [N]."""
        raise NotImplementedError

    def answers(self, inputs: Tensor) -> tuple[Tensor, ...]:
        """What the exported file gives: the classes' probabilities first."""
        return (self(inputs).softmax(dim=1),)


class _Exported(nn.Module):
    def __init__(self, network: Classifier) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: Tensor) -> tuple[Tensor, ...]:
        return self.network.answers(inputs)


def fit(network: Classifier, inputs: Tensor, labels: Tensor, schedule: Schedule, advance: Callable[[], None]) -> None:
    """Most examples are soon learnt, so an epoch visits each by its last loss and weights it to make up for that."""
    weights = list(network.parameters())
    optimisers = (
        Muon(filter(is_matrix, weights), schedule.learning_rate, schedule.weight_decay),
        torch.optim.AdamW(filterfalse(is_matrix, weights), weight_decay=0, fused=True),
    )
    shares = torch.ones(len(labels))
    network.train()
    for step, batch in zip(range(schedule.steps), _batches(shares, schedule.batch), strict=False):
        losses = network.losses(inputs[batch], labels[batch])
        network.zero_grad()
        (losses / shares[batch]).mean().backward()
        nn.utils.clip_grad_norm_(weights, 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * _rate(step / schedule.steps)
            optimiser.step()
        shares[batch] = torch.maximum(losses.detach() * 30, shares[batch] / 4).clamp(_LEAST_SHARE, 1)
        advance()
    network.eval()


def _batches(shares: Tensor, size: int) -> Iterator[Tensor]:
    """Epoch after epoch, each drawn by the shares as they then stand."""
    while True:
        chosen = (torch.rand(len(shares)) < shares).nonzero()[:, 0]
        if len(chosen) > 1:  # batch normalisation needs two
            yield from chosen[torch.randperm(len(chosen))].tensor_split(max(1, len(chosen) // size))


def export(network: Classifier, example: Tensor, path: Path) -> None:
    """The ONNX file takes one example at a time."""
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter is deprecated, but needs no other package
        torch.onnx.export(_Exported(network).eval(), (example[None],), path, dynamo=False)


def _rate(progress: float) -> float:
    return min(progress / _WARM_UP + 0.01, (1 + math.cos(math.pi * progress)) / 2)
