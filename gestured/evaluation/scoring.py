"""Events against the truth: Levenshtein accuracy, false activations, confusions, and how sure each figure is."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_Z = 1.96  # 95% intervals

Pair = tuple[str | None, str | None]  # what was expected and what fired; None is nothing


def align(expected: Sequence[str], fired: Sequence[str]) -> list[Pair]:
    """Pairs the two up with the fewest edits; of equally short ways, the one with the most matches."""
    # Each cell is (edits, minus the matches, pairs).
    row: list[tuple[int, int, list[Pair]]] = [(n, 0, [(None, f) for f in fired[:n]]) for n in range(len(fired) + 1)]
    for wanted in expected:
        above, row = row, [_extended(row[0], (wanted, None))]
        for n, got in enumerate(fired):
            ways = (
                _extended(above[n], (wanted, got)),
                _extended(above[n + 1], (wanted, None)),
                _extended(row[n], (None, got)),
            )
            row.append(min(ways, key=lambda way: way[:2]))
    return row[-1][2]


def _extended(cell: tuple[int, int, list[Pair]], pair: Pair) -> tuple[int, int, list[Pair]]:
    match = pair[0] == pair[1]
    return cell[0] + (not match), cell[1] - match, [*cell[2], pair]


@dataclass
class Tally:
    """The score of some clips."""

    clips: int = 0
    seconds: float = 0
    tolerated: int = 0
    pairs: Counter[Pair] = field(default_factory=Counter)

    def add(self, expected: Sequence[str], fired: Sequence[str], seconds: float, tolerated: Sequence[str] = ()) -> None:
        counted = [gesture for gesture in fired if gesture not in tolerated]
        self.clips += 1
        self.seconds += seconds
        self.tolerated += len(fired) - len(counted)
        self.pairs.update(align(expected, counted))

    @property
    def expected(self) -> int:
        return sum(count for (wanted, _), count in self.pairs.items() if wanted)

    @property
    def confusions(self) -> Counter[Pair]:
        return Counter({pair: count for pair, count in self.pairs.items() if pair[0] != pair[1]})

    @property
    def errors(self) -> int:
        return self.confusions.total()

    @property
    def accuracy(self) -> float:
        """The paper's equation 4. Extra events count as errors, so it can fall below 0."""
        return 1 - self.errors / self.expected

    @property
    def accuracy_interval(self) -> tuple[float, float]:
        """Wilson's, taking each expected gesture as one trial."""
        share, weight = max(self.accuracy, 0), _Z**2 / self.expected
        spread = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
        return (share + weight / 2 - spread) / (1 + weight), (share + weight / 2 + spread) / (1 + weight)

    @property
    def false_per_hour(self) -> float:
        return self.errors * 3600 / self.seconds

    @property
    def false_per_hour_interval(self) -> tuple[float, float]:
        """Byar's approximation to the exact Poisson interval."""

        def limit(count: int, z: float) -> float:
            return count * (1 - 1 / (9 * count) + z / (3 * math.sqrt(count))) ** 3 * 3600 / self.seconds if count else 0

        return limit(self.errors, -_Z), limit(self.errors + 1, _Z)
