"""What fitting and exporting ask of a network."""

import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn


class Learner(nn.Module):
    def losses(self, inputs: Tensor, labels: Tensor) -> Tensor:
        """[N]."""
        raise NotImplementedError

    def answers(self, inputs: Tensor) -> tuple[Tensor, ...]:
        """What the exported file gives."""
        return (self(inputs),)


class Classifier(Learner):
    """Called on inputs [N, ...], it gives the classes' logits. Its first answer is their probabilities."""

    def is_right(self, guesses: Tensor, labels: Tensor) -> Tensor:
        """[N], for the classes guessed [N]."""
        raise NotImplementedError

    def answers(self, inputs: Tensor) -> tuple[Tensor, ...]:
        return (self(inputs).softmax(dim=1),)


class Calling(nn.Module):
    """One method of a network as a module, which is all that the exporter and DistributedDataParallel will call."""

    def __init__(self, network: Learner, method: str) -> None:
        super().__init__()
        self.network, self.method = network, method

    def forward(self, *arguments: Tensor) -> Tensor | tuple[Tensor, ...]:
        return getattr(self.network, self.method)(*arguments)


def export(network: Learner, example: Tensor, path: Path, **options: Any) -> None:
    """The ONNX file takes one example at a time. The options are the exporter's."""
    example = example.to(next(network.parameters()).device)
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter is deprecated, but needs no other package
        torch.onnx.export(Calling(network, "answers").eval(), (example[None],), path, dynamo=False, **options)
