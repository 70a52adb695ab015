"""Stage 1: the paper's Table 1, with the inputs of Table 7."""

import torch
from torch import Tensor, nn

from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.motion import MAP_SIDE
from gestured.training.networks.mobilenet import LAST_CHANNELS, Table, channels_last, evenly_exposed, mobilenet
from gestured.training.networks.roles import Classifier

TABLE_1: Table = (
    (16, 1.0, (1,)),
    (24, 1.5, (2, 1)),
    (32, 1.5, (2, 1, 1)),
    (64, 1.5, (1, 1, 1, 1)),
    (96, 1.5, (2, 1, 1)),
    (160, 1.5, (2, 1, 1)),
    (320, 1.5, (1,)),
)
_LOCATOR_DEPTH, _LOCATOR_CHANNELS = 11, 64  # the last layer at an eighth of the input's size
_LOCATOR_PRIOR = -3.0  # the logit of a hand moving in a cell


class MotionNet(Classifier):
    """Four thumbnails [N, 4, side, side, 3] uint8 to the logits of (no, yes): is a hand moving?"""

    def __init__(self, differences: int = WINDOW_FRAMES - 1) -> None:
        """That many frames after the first are given as their difference from it."""
        super().__init__()
        self.differences = differences
        self.body = mobilenet(3 * WINDOW_FRAMES, TABLE_1)
        self.classifier = nn.Linear(LAST_CHANNELS, 2)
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

    def input_form(self, thumbnails: Tensor) -> Tensor:
        """[N, 12, side, side]."""
        frames, pictures_from = evenly_exposed(thumbnails), 1 + self.differences
        first = frames[:, :1]
        differences = ((frames[:, 1:pictures_from] - first).abs() * 8).sqrt()  # the root lets faint, far movement show
        return torch.cat([first - 1, differences - 0.3, frames[:, pictures_from:] - 1], dim=1).flatten(1, 2)

    def _whether_and_where(self, thumbnails: Tensor) -> tuple[Tensor, Tensor]:
        early = self.body[:_LOCATOR_DEPTH](channels_last(self.input_form(thumbnails)))
        logits = self.classifier(self.body[_LOCATOR_DEPTH:](early).mean(dim=(2, 3)))
        places = nn.functional.max_pool2d(self.locator(early), int(early.shape[-1]) // MAP_SIDE)
        return logits, places[:, 0] + _LOCATOR_PRIOR


def _moves(movement: Tensor) -> Tensor:
    return movement.flatten(1).any(dim=1).long()
