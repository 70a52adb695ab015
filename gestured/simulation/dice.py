"""The simulator's only source of chance."""

import math
import random
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Dice:
    """Seeded draws. Different seeds give unrelated people, so a name keeps training and scoring apart."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)  # several times quicker than numpy for single numbers
        self.arrays = np.random.default_rng(self._random.getrandbits(64))

    def between(self, low: float, high: float) -> float:
        return self._random.uniform(low, high)

    def around(self, mean: float, deviation: float) -> float:
        return self._random.gauss(mean, deviation)

    def pick(self, weights: Mapping[T, float]) -> T:
        return self._random.choices(list(weights), list(weights.values()))[0]

    def scale(self, low: float, high: float) -> float:
        """Even in ratio, as sizes and durations are."""
        return math.exp(self.between(math.log(low), math.log(high)))

    def chance(self, probability: float) -> bool:
        return self.between(0, 1) < probability

    def side(self) -> int:
        return 1 if self.chance(0.5) else -1

    def count(self, least: int, most: int) -> int:
        return min(int(self.between(least, most + 1)), most)

    def drift(self, time: np.ndarray, hertz: float, channels: int) -> np.ndarray:
        """[T, channels] of smooth noise with about unit deviation, changing `hertz` times a second."""
        position = (time - time[0]) * hertz + self.arrays.random()
        knots = self.arrays.standard_normal((int(position[-1]) + 2, channels), np.float32)
        index = position.astype(int)
        part = (position - index).astype(np.float32)[:, None]
        return knots[index] + (knots[index + 1] - knots[index]) * part * part * (3 - 2 * part)


class TypicalDice(Dice):
    """Always the middle of the range and the likeliest choice: the textbook performance."""

    def between(self, low: float, high: float) -> float:
        return (low + high) / 2

    def around(self, mean: float, deviation: float) -> float:
        return mean

    def pick(self, weights: Mapping[T, float]) -> T:
        return max(weights, key=weights.__getitem__)
