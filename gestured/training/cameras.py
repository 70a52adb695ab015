"""Varies pictures as cameras and rooms vary."""

from dataclasses import dataclass

import cv2
import numpy as np

from gestured.recognition.pixels import PICTURE_SIDE
from gestured.simulation.dice import Dice


def tone_curve(dice: Dice) -> np.ndarray:
    """[256, 3]: a camera's own gamma, exposure and white balance."""
    curve = (np.arange(256)[:, None] / 255) ** dice.scale(0.6, 1.6) * 255 * dice.scale(0.75, 1.6)
    return curve * dice.arrays.normal(1, 0.08, 3)


def toned(picture: np.ndarray, curve: np.ndarray) -> np.ndarray:
    return cv2.LUT(picture, curve.clip(0, 255).astype(np.uint8)[:, None])


@dataclass(frozen=True)
class OtherCamera:
    """Shows a take's pictures from a little nearer, further or aside, in other colours, and perhaps flipped."""

    matrix: np.ndarray  # [2, 3]: from pixels of the picture to those of the view
    curve: np.ndarray
    side: int = PICTURE_SIDE

    @classmethod
    def random(cls, dice: Dice, flipped: bool) -> "OtherCamera":
        middle = np.full(2, PICTURE_SIDE / 2)
        turn = cv2.getRotationMatrix2D((0, 0), dice.around(0, 4), dice.scale(0.85, 1.2))[:, :2]
        turn = turn * [[dice.scale(0.85, 1.1) * (-1 if flipped else 1)], [1]]  # a wider picture is squeezed more
        offset = middle - turn @ middle + dice.arrays.normal(0, 0.04 * PICTURE_SIDE, 2)
        return cls(np.column_stack([turn, offset]), tone_curve(dice))

    def part(self, centre: np.ndarray, side: int) -> "OtherCamera":
        """Only the square of its view that is nearest to `centre`."""
        corner = (centre - side / 2).clip(0, PICTURE_SIDE - side)
        return OtherCamera(self.matrix - np.column_stack([np.zeros((2, 2)), corner]), self.curve, side)

    def view(self, picture: np.ndarray) -> np.ndarray:
        size = self.side, self.side
        return toned(cv2.warpAffine(picture, self.matrix, size, borderMode=cv2.BORDER_REPLICATE), self.curve)

    def pixels_of(self, points: np.ndarray) -> np.ndarray:
        """[..., 2] in 0..1 of the picture to pixels of the view."""
        return points * PICTURE_SIDE @ self.matrix[:, :2].T + self.matrix[:, 2]
