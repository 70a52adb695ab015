"""Where the camera stands, and how the performer's space appears in its picture."""

import math
from dataclasses import dataclass

import numpy as np

from gestured.simulation.dice import Dice
from gestured.simulation.skeleton import rotation

_NEAREST = 0.08  # metres; keeps a hand that reaches past the lens finite


@dataclass(frozen=True)
class Viewpoint:
    aspect: float
    focal_length: float  # picture heights
    spot: np.ndarray  # [3]: the gesturing spot, from the camera
    turn: np.ndarray  # [3, 3]: the performer's axes, as the camera sees them; a reflection for a left hand

    @classmethod
    def random(cls, dice: Dice, distance: float, aspect: float, left_handed: bool, recline: float = 0) -> "Viewpoint":
        """`recline` is the performer's sideways lean, in degrees."""
        focal_length = max(aspect, 1) / 2 / math.tan(math.radians(dice.between(58, 80)) / 2)
        across, down = dice.between(-0.2, 0.12) * aspect, dice.between(-0.12, 0.2)
        spot = np.array([across, down, focal_length]) * distance / focal_length
        # People gesture toward the screen, so half their turn to the camera is taken as given.
        yaw = math.atan2(across, focal_length) / 2 + math.radians(dice.around(0, 11))
        tilt, lean = math.radians(dice.around(0, 12)), math.radians(dice.around(0, 4) + recline)
        turn = rotation(2, lean) @ rotation(1, yaw) @ rotation(0, tilt)
        side = np.array([-1 if left_handed else 1, 1, 1])
        return cls(aspect, focal_length, spot * side, side[:, None] * turn)

    def project(self, points: np.ndarray) -> np.ndarray:
        """[..., 3] in metres to x and y in picture heights from the top left, and depth in metres."""
        x, y, z = self.turn @ points.reshape(-1, 3).T + self.spot[:, None]
        depth = np.maximum(z, _NEAREST)
        scale = self.focal_length / depth
        return np.stack([x * scale + self.aspect / 2, y * scale + 0.5, depth], axis=-1).reshape(points.shape)

    def shows(self, projected: np.ndarray, margin: float = 0) -> np.ndarray:
        """[..., 2 or 3] to [...]: is it inside the picture, by at least the margin."""
        x, y = projected[..., 0], projected[..., 1]
        return (x > margin) & (x < self.aspect - margin) & (y > margin) & (y < 1 - margin)
