"""How the shipped model is made, from nothing but a seed."""

import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from gestured.errors import GesturedError
from gestured.evaluation.workers import in_parallel
from gestured.gestures import Sensitivity
from gestured.recognition.model import GESTURE_FILE, MOTION_FILE, Description
from gestured.training import gesture_examples, motion_examples
from gestured.training.fitting import Classifier, Schedule, export, fit
from gestured.training.gesture_net import GestureNet
from gestured.training.motion_net import MotionNet

Progress = Callable[[str, float], AbstractContextManager[Callable[[float], None]]]
Examples = Callable[[str], tuple[np.ndarray, np.ndarray]]

THRESHOLDS: dict[Sensitivity, float] = {"low": 0.93, "medium": 0.7, "high": 0.6}  # set on recordings of real people
_HELD_OUT = 0.02  # people, as a part of those trained on


@dataclass(frozen=True)
class Stage:
    name: str
    file: str
    network: Callable[[], Classifier]
    examples: Examples
    people: int
    schedule: Schedule


STAGES = (
    Stage("MotionNet", MOTION_FILE, MotionNet, motion_examples.examples, 12_000, Schedule(2600, 96, 4e-3, 0.05)),
    Stage(
        "GestureNet",
        GESTURE_FILE,
        lambda: GestureNet(gesture_examples.CLASSES),
        gesture_examples.examples,
        26_000,
        Schedule(5000, 1024, 3e-3, 0.1),
    ),
)


def train(folder: Path, seed: int, effort: float, progress: Progress) -> dict[str, float]:
    """Writes a new model folder, whole or not at all. Gives each network's accuracy on held-out people."""
    try:
        if folder.exists():
            raise GesturedError(f"{folder}: it exists already, and a model is never overwritten; name another --out")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".training-") as scratch:
            draft = Path(scratch, "model")
            draft.mkdir()
            accuracies = {stage.name: train_stage(stage, draft, seed, effort, progress) for stage in STAGES}
            Description(gesture_examples.CLASSES, THRESHOLDS).write(draft)
            draft.rename(folder)
    except OSError as error:
        raise GesturedError(f"{folder}: {error.strerror}") from None
    return accuracies


def train_stage(stage: Stage, folder: Path, seed: int, effort: float, progress: Progress) -> float:
    people = max(8, round(stage.people * effort))
    with progress(f"{stage.name}: simulating", people) as advance:
        inputs, labels = _simulate(stage.examples, [f"train/{seed}/{n}" for n in range(people)], advance)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    network, schedule = stage.network(), replace(stage.schedule, steps=max(2, round(stage.schedule.steps * effort)))
    with progress(f"{stage.name}: training", schedule.steps) as advance:
        fit(network, inputs, labels, schedule, lambda: advance(1))

    held_out = [f"held-out/{n}" for n in range(max(4, round(people * _HELD_OUT)))]
    inputs, labels = _simulate(stage.examples, held_out, lambda _: None)
    export(network, inputs[0].float() if inputs.is_floating_point() else inputs[0], folder / stage.file)
    with torch.no_grad():
        guesses = torch.cat([network(batch).argmax(dim=1) for batch in inputs.split(schedule.batch)])
    return float(network.is_right(guesses, labels).float().mean())


def _simulate(examples: Examples, seeds: list[str], advance: Callable[[float], None]) -> tuple[Tensor, Tensor]:
    people = []
    for person in in_parallel(examples, seeds, chunk=32):
        people.append(person)
        advance(1)
    inputs, labels = (torch.from_numpy(np.concatenate(part)) for part in zip(*people, strict=True))
    return inputs, labels
