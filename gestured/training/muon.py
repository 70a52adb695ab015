"""The Muon optimiser (Jordan et al., 2024), which reaches a lower loss than AdamW here in far fewer steps.

torch's own always works in bfloat16, which many CPUs only emulate, and takes no convolutions.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from gestured.training.precision import has_bfloat16

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.775, 2.0315)  # drives every singular value toward 1
_ROUNDS = 5
_ADAM_STEP_SIZE = 0.2  # the usual size of an AdamW update, so that the two can share a learning rate


class Muon(torch.optim.Optimizer):
    """Momentum, with each weight matrix's update made orthogonal."""

    def __init__(self, weights: Iterable[Tensor], learning_rate: float, weight_decay: float) -> None:
        super().__init__(weights, {"lr": learning_rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                update = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(
                    update.reshape(weight.shape), alpha=group["lr"] * _ADAM_STEP_SIZE * max(update.shape) ** 0.5
                )


def is_matrix(weight: Tensor) -> bool:
    """Biases, norms, depthwise kernels and classifiers are better left to AdamW."""
    return weight.ndim > 1 and min(weight.flatten(1).shape) >= 16


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = _QUINTIC
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if has_bfloat16(matrix.device) else torch.float32)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
