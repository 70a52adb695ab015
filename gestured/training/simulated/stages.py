"""How the built-in model is made: from a seed, and from the few real people who may be trained on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from gestured.gestures import GESTURES
from gestured.model_folder import FINGER_FILE, GESTURE_FILE, MOTION_FILE, Odds
from gestured.training.fingers.network import train_finger_net
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.hand_net import HandGestureNet
from gestured.training.networks.motion_net import MotionNet
from gestured.training.networks.roles import Classifier, export
from gestured.training.plan import MOTION_FORMS, Plan
from gestured.training.simulated import filmed_examples, gesture_examples, motion_examples
from gestured.training.simulated.people import Source, in_memory, simulate
from gestured.training.simulated.real_examples import RealPeople

# The simulator has more ordinary movement for each gesture than life has, so most odds are raised: furthest for the
# gestures that real people's ordinary movement least often passes for.
_SELDOM_UNMEANT = dict.fromkeys(("turn_clockwise", "turn_counterclockwise", "swipe_down"), 4.0)
_OFTEN_UNMEANT = {"swipe_left": 0.8, "swipe_right": 0.8, "push": 1.5}
ODDS: Odds = {
    "strict": dict.fromkeys(GESTURES, 2.0) | _SELDOM_UNMEANT,
    "generous": dict.fromkeys(GESTURES, 2.5) | _SELDOM_UNMEANT | _OFTEN_UNMEANT,
}

_MOTION_PEOPLE, _MOTION_SCHEDULE = 12_000, Schedule(2600, 96, 4e-3, 0.05)
# Filming a person costs a hundred times as much as making up their points.
_MADE_UP_PEOPLE, _FILMED_PEOPLE, _REAL_TAKES = 18_000, 1600, 9000
_GESTURE_SCHEDULE = Schedule(5000, 512, 3e-3, 0.1)
_HELD_OUT = 0.02  # people, as a part of those trained on


class SimulatedStages:
    classes = gesture_examples.CLASSES
    identity = "simulated"

    def __init__(self, plan: Plan, trainer: Trainer) -> None:
        self._plan, self._trainer = plan, trainer
        self._real = RealPeople.read(plan.real, plan.left_out) if plan.real else None

    def train_motion_net(self, folder: Path) -> list[str]:
        network = MotionNet(MOTION_FORMS[self._plan.motion_form])
        sources = [("MotionNet", motion_examples.examples, _MOTION_PEOPLE)]
        return self._train(network, sources, _MOTION_SCHEDULE, folder / MOTION_FILE)

    def train_gesture_net(self, folder: Path) -> list[str]:
        """And FingerNet, which learns from the same kinds of people."""
        sources: list[Source] = [
            ("GestureNet", gesture_examples.examples, _MADE_UP_PEOPLE),
            ("GestureNet: filmed", filmed_examples.examples, _FILMED_PEOPLE),
        ]
        sources += [("GestureNet: real", self._real.examples, _REAL_TAKES)] if self._real else []
        network = HandGestureNet(self.classes, self._plan.scales)
        report = self._train(network, sources, _GESTURE_SCHEDULE, folder / GESTURE_FILE)
        train_finger_net(self._trainer, self._real.clips if self._real else (), folder / FINGER_FILE, self._plan.effort)
        return report

    def _train(self, network: Classifier, sources: Sequence[Source], schedule: Schedule, path: Path) -> list[str]:
        """It is named after the first source, and scored on more of its kind."""
        plan, trainer = self._plan, self._trainer
        name, examples, people = sources[0]
        batches = partial(in_memory, sources, plan, trainer)
        trainer.fit(name, network, batches, replace(schedule, steps=plan.scaled(schedule.steps)))
        if not trainer.processes.leads:
            return []
        held_out = [f"held-out/{n}" for n in range(max(4, round(plan.scaled(people) * _HELD_OUT)))]
        inputs, labels = map(torch.from_numpy, simulate(name, examples, held_out, trainer))
        export(network, inputs[0].float() if inputs.is_floating_point() else inputs[0], path)
        with torch.no_grad():
            logits = [network(batch.to(trainer.processes.device)).cpu() for batch in inputs.split(schedule.batch)]
        accuracy = network.is_right(torch.cat(logits).argmax(dim=1), labels).float().mean()
        return [f"{name}: {accuracy:.1%} of windows right, on simulated people that it was not trained on"]
