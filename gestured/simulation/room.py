"""A cluttered background: walls, furniture, windows and shelves, as shapes of any colour."""

import cv2
import numpy as np

from gestured.simulation.dice import Dice


def any_colour(dice: Dice) -> np.ndarray:
    """BGR. Mostly greyish or warm, as rooms and clothes are, so that much of it resembles skin."""
    tint = dice.arrays.normal(0, dice.pick({0.06: 3, 0.3: 2}), 3) + np.array([-1, 0, 1]) * dice.between(-0.1, 0.3)
    return (dice.between(20, 235) * (1 + tint)).clip(0, 255)


def paint_room(dice: Dice, width: int, height: int) -> np.ndarray:
    picture: np.ndarray = np.full((height, width, 3), any_colour(dice), np.uint8)
    for _ in range(int(dice.scale(2, 50))):
        centre = np.array([dice.between(0, width), dice.between(0, height)])
        size = np.array([dice.scale(0.02, 0.7), dice.scale(0.02, 0.7)]) * height
        angle = dice.pick({0.0: 4, dice.between(0, 180): 1})
        for row in range(dice.pick({1: 6, dice.count(3, 9): 1})):  # books, blinds
            box = (tuple(centre + size * np.eye(2)[size.argmin()] * 1.6 * row), tuple(size), angle)
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), any_colour(dice).tolist(), cv2.LINE_AA)
    for cells, depth in ((3, 0.2), (24, 0.04)):
        shade = dice.arrays.normal(1, depth, (cells, cells, 1)).repeat(3, axis=2).astype(np.float32)
        smooth = cv2.resize(shade, (width, height), interpolation=cv2.INTER_CUBIC)
        picture = cv2.multiply(picture, smooth, dtype=cv2.CV_8U)
    return picture
