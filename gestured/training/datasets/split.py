"""Holds some clips out of training, to score on."""

import random
from collections import Counter
from dataclasses import dataclass

from gestured.evaluation.corpus import grouped
from gestured.evaluation.labels import Clip

_HELD_OUT = 0.15  # of each class


@dataclass(frozen=True)
class Split:
    training: list[Clip]
    held_out: list[Clip]
    how: str  # what the held-out clips are, to follow "clips"


def split(clips: list[Clip]) -> Split:
    """The same for every seed, so that runs can be compared. Clips of unknown people may be anyone's."""
    if all(clip.person for clip in clips):
        people = grouped(clips, lambda clip: clip.person)
        if chosen := _chosen(people):
            how = f"of {len(chosen)} {'people' if len(chosen) > 1 else 'person'} that it was not trained on"
            return _parted(clips, [clip for person in chosen for clip in people[person]], how)
    singly = {str(number): [clip] for number, clip in enumerate(clips)}
    how = "that it was not trained on, though perhaps of the same people, which flatters it"
    return _parted(clips, [singly[number][0] for number in _chosen(singly)], how)


def _chosen(groups: dict[str, list[Clip]]) -> list[str]:
    """Groups that hold a class of which too little is held out yet, and leave half of every class to train on."""
    total, held, chosen = Counter(clip.gestures for clips in groups.values() for clip in clips), Counter[tuple](), []
    for name in random.Random(0).sample(sorted(groups), len(groups)):
        its = Counter(clip.gestures for clip in groups[name])
        is_wanted = any(held[label] < _HELD_OUT * total[label] for label in its)
        if is_wanted and all(held[label] + count <= total[label] / 2 for label, count in its.items()):
            held += its
            chosen.append(name)
    return chosen


def _parted(clips: list[Clip], held_out: list[Clip], how: str) -> Split:
    apart = set(held_out)
    return Split([clip for clip in clips if clip not in apart], held_out, how)
