"""A gesture's examples, read together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.hand import Track
from gestured.recognition.taught import depth_of
from gestured.simulation.performance import Stroke
from gestured.teaching.example import Example
from gestured.teaching.outline import Outline, is_ordinary_shape

FEWEST_SIGHTINGS = 5
_SUBTLE = 0.9  # palm lengths
_TO_AND_FRO = 1.6  # passes


class Refusal(GesturedError):
    """These examples cannot be taught. The message says why, and what to try."""


ORDINARY = (
    "it would fire whenever you raise, rest or lower your hand; "
    "add a movement, or hold a shape with some fingers out and some folded"
)


@dataclass(frozen=True, eq=False)
class Demonstration:
    name: str
    is_pose: bool
    parts: tuple[tuple[Example, Stroke], ...]  # the examples in which the gesture was found
    examples: tuple[Example, ...]

    @classmethod
    def read(cls, name: str, tracks: Sequence[Track]) -> "Demonstration":
        examples = tuple(Example(track, name) for track in tracks)
        if any(example.has_hand.sum() < FEWEST_SIGHTINGS for example in examples):
            raise Refusal("no hand was found")
        held = [(each, each.hold) for each in examples if each.hold]
        moved = [(each, core) for each in examples if (core := each.stroke if name in GESTURES else each.movement)]
        is_pose = 2 * len(held) > len(examples)
        is_pose = is_pose and not is_ordinary_shape(np.concatenate([each.during(core) for each, core in held]))
        parts = held if is_pose else moved
        if 2 * len(parts) <= len(examples) or (not is_pose and name not in GESTURES and _are_merely_raised(examples)):
            raise Refusal(ORDINARY)
        return cls(name, is_pose, tuple(parts), examples)

    @cached_property
    def outlines(self) -> list[Outline]:
        return [Outline.of(example.during(core), self.is_pose) for example, core in self.parts]

    def distance(self, outlines: list[Outline]) -> float:
        """How far they typically are from the nearest of its own."""
        return float(np.median([min(map(outline.distance, self.outlines)) for outline in outlines]))

    @property
    def typical(self) -> Example:
        return self.parts[int(np.argmin([sum(map(each.distance, self.outlines)) for each in self.outlines]))][0]

    @cached_property
    def is_as_named(self) -> bool:
        """Does a built-in gesture do what its name says, or has the user put another movement in its place?"""
        return self.name in GESTURES and 2 * sum(bool(each.as_named) for each in self.examples) > len(self.examples)

    @property
    def is_subtle(self) -> bool:
        extents = [np.ptp(each.during(core)[..., :2], axis=0).max() / each.size for each, core in self.parts]
        return not self.is_pose and bool(np.median(extents) < _SUBTLE)

    @property
    def depth(self) -> float:
        return float(np.median(depth_of(np.concatenate([example.during(core) for example, core in self.parts]))))

    @cached_property
    def is_repetitive(self) -> bool:
        return bool(np.median([outline.passes for outline in self.outlines]) > _TO_AND_FRO)

    @cached_property
    def is_a_circle(self) -> bool:
        return 2 * sum(outline.is_a_circle for outline in self.outlines) > len(self.outlines)

    @property
    def is_to_and_fro(self) -> bool:
        return self.is_repetitive and not self.is_a_circle

    @cached_property
    def is_a_wave(self) -> bool:
        return self.is_to_and_fro and 2 * sum(each.is_mostly_sideways for each in self.outlines) > len(self.outlines)


def _are_merely_raised(examples: Sequence[Example]) -> bool:
    """An ordinary hand that, most times, does nothing between coming up and going down."""
    is_ordinary = is_ordinary_shape(np.concatenate([example.points for example in examples]))
    return is_ordinary and 2 * sum(example.is_idle for example in examples) > len(examples)
