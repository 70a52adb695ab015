"""How the built-in model is made, from nothing but a seed."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch

from gestured.model_folder import GESTURE_FILE, MOTION_FILE
from gestured.training.batches import InMemory
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.hand_net import HandGestureNet
from gestured.training.networks.motion_net import MotionNet
from gestured.training.networks.roles import Classifier, export
from gestured.training.plan import MOTION_FORMS, Plan
from gestured.training.simulated import gesture_examples, motion_examples
from gestured.training.simulated.people import ExamplesOf, simulate, training_seeds

_HELD_OUT = 0.02  # people, as a part of those trained on


@dataclass(frozen=True)
class _Stage:
    name: str
    file: str
    examples: ExamplesOf
    people: int
    schedule: Schedule


_MOTION = _Stage("MotionNet", MOTION_FILE, motion_examples.examples, 12_000, Schedule(2600, 96, 4e-3, 0.05))
_GESTURE = _Stage("GestureNet", GESTURE_FILE, gesture_examples.examples, 26_000, Schedule(5000, 1024, 3e-3, 0.1))


@dataclass(frozen=True)
class SimulatedCourse:
    plan: Plan
    trainer: Trainer
    classes = gesture_examples.CLASSES
    identity = "simulated"

    def train_motion_net(self, folder: Path) -> list[str]:
        return self._train(_MOTION, MotionNet(MOTION_FORMS[self.plan.motion_form]), folder)

    def train_gesture_net(self, folder: Path) -> list[str]:
        return self._train(_GESTURE, HandGestureNet(self.classes, self.plan.scales), folder)

    def _train(self, stage: _Stage, network: Classifier, folder: Path) -> list[str]:
        plan, team = self.plan, self.trainer.team
        people, simulated = (
            plan.scaled(stage.people),
            partial(simulate, stage.name, stage.examples, trainer=self.trainer),
        )
        schedule = replace(stage.schedule, steps=plan.scaled(stage.schedule.steps))
        self.trainer.fit(
            stage.name, network, lambda: InMemory(*simulated(training_seeds(people, self.trainer))), schedule
        )
        if not team.leads:
            return []
        held_out = [f"held-out/{n}" for n in range(max(4, round(people * _HELD_OUT)))]
        inputs, labels = map(torch.from_numpy, simulated(held_out))
        export(network, inputs[0].float() if inputs.is_floating_point() else inputs[0], folder / stage.file)
        with torch.no_grad():
            logits = torch.cat([network(batch.to(team.device)).cpu() for batch in inputs.split(schedule.batch)])
        accuracy = network.is_right(logits.argmax(dim=1), labels).float().mean()
        return [f"{stage.name}: {accuracy:.1%} of windows right, on simulated people that it was not trained on"]
