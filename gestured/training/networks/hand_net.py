"""GestureNet with the `hand` encoder: a small MLP over each frame's hand points."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from gestured.recognition.features import FEATURE_COUNT, MIRROR_SIGNS
from gestured.recognition.pixels import ENCODED_WIDTH
from gestured.training.datasets.names import mirror_places
from gestured.training.networks.relations import Relations, surprise
from gestured.training.networks.roles import Classifier

_HIDDEN_WIDTH = 160
# Real people's ordinary movement passes for these more often than for all the rest, so their logits are held back.
_OFTEN_UNMEANT, _WARINESS = ("swipe_left", "swipe_right"), 0.45


class HandGestureNet(Classifier):
    """Windows [N, 8, features] to the classes' logits."""

    def __init__(self, classes: tuple[str, ...], scales: Sequence[int]) -> None:
        super().__init__()
        self.encoder = nn.Sequential(
            nn.Linear(FEATURE_COUNT, _HIDDEN_WIDTH),
            nn.SiLU(),
            nn.Linear(_HIDDEN_WIDTH, ENCODED_WIDTH),
            nn.LayerNorm(ENCODED_WIDTH),
        )
        self.relations = Relations(scales, len(classes))
        places, is_known = mirror_places(classes)
        self.mirror_signs = nn.Buffer(torch.from_numpy(MIRROR_SIGNS).clone())
        self.mirror_classes, self.unknown_in_a_mirror = (
            nn.Buffer(torch.tensor(places)),
            nn.Buffer(~torch.tensor(is_known)),
        )
        self.is_symmetric = all(is_known)
        self.wariness = nn.Buffer(_WARINESS * torch.tensor([name in _OFTEN_UNMEANT for name in classes]))

    def forward(self, windows: Tensor) -> Tensor:
        """Each window is judged with its mirror image, so neither hand nor side is favoured."""
        windows = windows.float()
        if not self.is_symmetric:
            return self._logits(windows) - self.wariness
        plain, flipped = self._logits(torch.cat([windows, windows * self.mirror_signs])).chunk(2)
        return (plain + flipped[:, self.mirror_classes]) / 2 - self.wariness

    def losses(self, windows: Tensor, right: Tensor) -> Tensor:
        """`right` [N, classes] marks the answers that count as right."""
        flip = (torch.rand(len(windows), device=windows.device) < 0.5) & ~(right & self.unknown_in_a_mirror).any(dim=1)
        logits = self._logits(windows.float() * torch.where(flip[:, None, None], self.mirror_signs, 1))
        return surprise(logits, torch.where(flip[:, None], right[:, self.mirror_classes], right))

    def is_right(self, guesses: Tensor, right: Tensor) -> Tensor:
        return right.gather(1, guesses[:, None])[:, 0]

    def _logits(self, windows: Tensor) -> Tensor:
        return self.relations(self.encoder(windows))
