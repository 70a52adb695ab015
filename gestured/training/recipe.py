"""From a plan to a model folder."""

import shutil
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import torch

from gestured.errors import GesturedError
from gestured.gestures import Sensitivity
from gestured.model_folder import CONTEXT_FILE, GESTURE_FILE, MOTION_FILE, Description, built_in_model
from gestured.training.context.network import train_context_net
from gestured.training.fitting import Progress, Trainer
from gestured.training.plan import Plan
from gestured.training.processes import joined
from gestured.training.recorded.stages import RecordedStages
from gestured.training.simulated.stages import ODDS, SimulatedStages
from gestured.training.workspace import Workspace

THRESHOLDS: dict[Sensitivity, float] = {"low": 0.85, "medium": 0.7, "high": 0.6}  # set on recordings of real people


def train(plan: Plan, out: Path, cache: Path | None, progress: Progress, tell: Callable[[str], None]) -> list[str]:
    """Writes a new model folder, whole or not at all, and gives the report. Run again, it goes on where it stopped."""
    work = Workspace(out)
    try:
        with joined() as processes:
            if not processes.leads:
                progress, tell = (lambda *_: nullcontext(lambda _: None)), (lambda _: None)
            work.require_free()
            trainer = Trainer(processes, plan.seed, work.folder, progress, tell)
            stages = RecordedStages(plan, trainer, cache) if plan.data else SimulatedStages(plan, trainer)
            work.require_same(plan, stages.identity)
            processes.meet()
            if processes.leads:
                work.open(plan, stages.identity)
            processes.meet()
            unit = "process" if processes.size == 1 else "processes"
            tell(f"Training on {processes.device.type} in {processes.size} {unit}")

            report = []
            networks = [
                (plan.trains_motion_net, stages.train_motion_net, MOTION_FILE),
                (plan.trains_gesture_net, stages.train_gesture_net, GESTURE_FILE),
            ]
            if plan.has_context:
                networks.append((plan.trains_context_net, partial(train_context_net, plan, trainer), CONTEXT_FILE))
            for is_trained, teach, file in networks:
                if is_trained:
                    torch.manual_seed(plan.seed)
                    report += teach(work.draft)
                elif processes.leads:
                    shutil.copyfile(built_in_model() / file, work.draft / file)
            processes.meet()
            if not processes.leads:
                return []
            trained = Description(stages.classes, THRESHOLDS, plan.encoder, {} if plan.data else ODDS, plan.has_context)
            (trained if plan.trains_gesture_net else Description.read(built_in_model())).write(work.draft)
            work.deliver()
    except OSError as error:
        raise GesturedError(f"{error.filename or out}: {error.strerror}") from None
    return [*report, f"Wrote {out}; use it with --model, or with `model:` in the bindings file."]
