"""Many simulated people's examples, in memory."""

from collections.abc import Callable, Sequence

import numpy as np

from gestured.evaluation.workers import in_parallel
from gestured.training.batches import Examples, InMemory
from gestured.training.fitting import Trainer
from gestured.training.plan import Plan

ExamplesOf = Callable[[str], Examples]  # one person's, given a seed
Source = tuple[str, ExamplesOf, int]  # its name, and how many of them are drawn at full effort


def in_memory(sources: Sequence[Source], plan: Plan, trainer: Trainer) -> InMemory:
    parts = [training_examples(name, each, plan.scaled(count), trainer) for name, each, count in sources]
    return InMemory(*map(np.concatenate, zip(*parts, strict=True)))


def training_examples(name: str, examples_of: ExamplesOf, people: int, trainer: Trainer) -> Examples:
    """This process's share of them."""
    seeds = [f"train/{trainer.seed}/{n}" for n in range(max(people, 8 * trainer.processes.size))]
    return simulate(name, examples_of, trainer.processes.share(seeds), trainer)


def simulate(name: str, examples_of: ExamplesOf, seeds: Sequence[str], trainer: Trainer) -> Examples:
    people = []
    with trainer.progress(f"{name}: simulating", len(seeds)) as advance:
        for person in in_parallel(examples_of, seeds, min(len(seeds) // 256 + 1, 32), trainer.processes.cores):
            people.append(person)
            advance(1)
    inputs, labels = (np.concatenate(part) for part in zip(*people, strict=True))
    return inputs, labels
