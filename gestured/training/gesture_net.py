"""Stage 2: the `hand` frame encoder under the paper's temporal relations."""

import torch
from torch import Tensor, nn

from gestured.gestures import mirrored
from gestured.recognition.features import FEATURE_COUNT, MIRROR_SIGNS
from gestured.training.fitting import Classifier

_FRAME_WIDTH, _RELATION_WIDTH = 64, 256

# A few fixed subsets of the 8 frames for each scale, oldest first.
_SUBSETS = (
    ((0, 3, 7), (1, 4, 6), (2, 5, 7), (4, 6, 7)),
    ((0, 1, 2, 3, 4, 5, 7), (1, 2, 3, 4, 5, 6, 7)),
)


class HandEncoder(nn.Module):
    """[N, 8, features] to [N, 8, 64], each frame alone."""

    def __init__(self, width: int = 160) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(FEATURE_COUNT, width), nn.SiLU(), nn.Linear(width, _FRAME_WIDTH))
        self.norm = nn.LayerNorm(_FRAME_WIDTH)

    def forward(self, frames: Tensor) -> Tensor:
        return self.norm(self.layers(frames))


class Relation(nn.Module):
    """One scale (equation 2): a two-layer MLP over each subset of frames, summed, then a linear classifier."""

    def __init__(self, subsets: tuple[tuple[int, ...], ...], class_count: int) -> None:
        super().__init__()
        self.subsets = torch.tensor(subsets)
        self.first = nn.Linear(len(subsets[0]) * _FRAME_WIDTH, _RELATION_WIDTH)
        self.subset_bias = nn.Parameter(torch.zeros(len(subsets), _RELATION_WIDTH))  # the subsets span unequal times
        self.second = nn.Linear(_RELATION_WIDTH, _RELATION_WIDTH)
        self.classifier = nn.Linear(_RELATION_WIDTH, class_count)

    def forward(self, encoded: Tensor) -> Tensor:
        related = encoded.index_select(1, self.subsets.flatten()).reshape(-1, len(self.subsets), self.first.in_features)
        hidden = self.second((self.first(related) + self.subset_bias).relu()).relu()
        return self.classifier(hidden.sum(dim=1))


class GestureNet(Classifier):
    """Windows [N, 8, features] to the classes' logits: the sum of the scales (equation 3)."""

    def __init__(self, classes: tuple[str, ...]) -> None:
        super().__init__()
        self.encoder = HandEncoder()
        self.relations = nn.ModuleList(Relation(subsets, len(classes)) for subsets in _SUBSETS)
        self.mirror_signs = torch.from_numpy(MIRROR_SIGNS)
        self.mirror_classes = torch.tensor([classes.index(mirrored(name)) for name in classes])

    def forward(self, windows: Tensor) -> Tensor:
        """Each window is judged with its mirror image, so neither hand nor side is favoured."""
        windows = windows.float()
        plain, flipped = self._logits(torch.cat([windows, windows * self.mirror_signs])).chunk(2)
        return (plain + flipped[:, self.mirror_classes]) / 2

    def losses(self, windows: Tensor, right: Tensor) -> Tensor:
        """`right` [N, classes] marks the answers that count as right."""
        flip = torch.rand(len(windows)) < 0.5
        logits = self._logits(windows.float() * torch.where(flip[:, None, None], self.mirror_signs, 1))
        right = torch.where(flip[:, None], right[:, self.mirror_classes], right)
        return -logits.log_softmax(dim=1).masked_fill(~right, -torch.inf).logsumexp(dim=1)

    def is_right(self, guesses: Tensor, right: Tensor) -> Tensor:
        return right[torch.arange(len(right)), guesses]

    def _logits(self, windows: Tensor) -> Tensor:
        encoded = self.encoder(windows)
        return torch.stack([relation(encoded) for relation in self.relations]).sum(dim=0)
