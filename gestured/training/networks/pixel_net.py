"""GestureNet with the `pixels` encoder: the paper's Table 2 on each whole frame."""

from collections.abc import Sequence
from typing import Self

import torch
from torch import Tensor, nn

from gestured.recognition.pixels import ENCODED_WIDTH, PICTURE_SIDE
from gestured.training.networks.mobilenet import LAST_CHANNELS, Table, channels_last, evenly_exposed, mobilenet
from gestured.training.networks.relations import Relations, surprise
from gestured.training.networks.roles import Classifier, Learner
from gestured.training.precision import has_bfloat16

TABLE_2: Table = (
    (16, 1.0, (1,)),
    (24, 1.5, (2, 1)),
    (32, 1.5, (2, 1)),
    (64, 1.5, (1, 1, 1)),
    (96, 1.5, (2, 1)),
    (160, 1.5, (2, 1)),
    (320, 1.5, (1,)),
)
MIDDLE_DEPTH, MIDDLE_CHANNELS, MIDDLE_STRIDE = 11, 96, 16  # the last layer at 14 by 14
_LAST_STRIDE = 32
_FEATURE_NOISE = 0.1


class PixelEncoder(Learner):
    """Pictures [N, 224, 224, 3] uint8 to [N, ENCODED_WIDTH]. In training they may be smaller parts of a picture."""

    def __init__(self) -> None:
        super().__init__()
        self.body = mobilenet(3, TABLE_2)
        # Not in the table. Pooling forgets where the hand is, so each cell is told its own place before that.
        self.place = nn.Conv2d(2, TABLE_2[-1][0], 1, bias=False)
        self.narrowing = nn.Sequential(nn.Linear(LAST_CHANNELS, ENCODED_WIDTH), nn.LayerNorm(ENCODED_WIDTH))

    def forward(self, pictures: Tensor) -> Tensor:
        return self.middle_and_end(pictures)[1]

    def answers(self, pictures: Tensor) -> tuple[Tensor]:
        return (self.middle_and_end(pictures, is_exact=True)[1],)

    def middle_and_end(self, pictures: Tensor, is_exact: bool = False) -> tuple[Tensor, Tensor]:
        device = pictures.device
        with torch.autocast(device.type, torch.bfloat16, enabled=not is_exact and has_bfloat16(device)):
            middle = self.body[:MIDDLE_DEPTH](channels_last(evenly_exposed(pictures) - 1))
            late = self.body[MIDDLE_DEPTH:-1](middle)
            last = self.body[-1](late + self.place(_cell_places(int(late.shape[-1]), device)))
        return middle.float(), self.narrowing(last.float().mean(dim=(2, 3)))


class PixelHead(Classifier):
    """Windows of encoded frames [N, 8, ENCODED_WIDTH] to the classes' logits."""

    def __init__(self, class_count: int, scales: Sequence[int]) -> None:
        super().__init__()
        self.mixing = nn.Linear(3 * ENCODED_WIDTH, ENCODED_WIDTH)
        self.relations = Relations(scales, class_count)

    def forward(self, encoded: Tensor) -> Tensor:
        """The room is the same in every frame, so what differs between the frames is set before the relations."""
        steps = encoded - torch.cat([encoded[:, :1], encoded[:, :-1]], dim=1)
        apart = encoded - encoded.mean(dim=1, keepdim=True)
        return self.relations(self.mixing(torch.cat([encoded, 2 * apart, 3 * steps], dim=2)))

    def losses(self, encoded: Tensor, right: Tensor) -> Tensor:
        """An offset that all of a window's frames share stands for another room."""
        noise = torch.randn_like(encoded) + torch.randn_like(encoded[:, :1])
        return surprise(self(encoded + _FEATURE_NOISE * noise), right)


class PixelGestureNet(Classifier):
    """Windows of pictures [N, 8, 224, 224, 3] uint8 to the classes' logits."""

    def __init__(self, encoder: PixelEncoder, head: PixelHead) -> None:
        super().__init__()
        self.encoder, self.head = encoder, head

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.encoder(pictures.flatten(0, 1)).unflatten(0, pictures.shape[:2]))

    def losses(self, pictures: Tensor, right: Tensor) -> Tensor:
        return surprise(self(pictures), right)

    def train(self, mode: bool = True) -> Self:
        """Batch statistics stay as they are: those of a few rooms would give away each room's background."""
        super().train(mode)
        self.encoder.eval()
        return self


def _cell_places(cells: int, device: torch.device) -> Tensor:
    """[1, 2, cells, cells]: x and y from the middle, which are -2 and 2 at the edges of a whole picture."""
    steps = (torch.arange(cells, device=device) - (cells - 1) / 2) * _LAST_STRIDE * 4 / PICTURE_SIDE
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy"))[None]
