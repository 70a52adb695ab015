"""From a plan to a model folder."""

import shutil
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import torch

from gestured.errors import GesturedError
from gestured.gestures import Sensitivity
from gestured.model_folder import GESTURE_FILE, MOTION_FILE, Description, built_in_model
from gestured.training.fitting import Progress, Trainer
from gestured.training.plan import Plan
from gestured.training.recorded.course import RecordedCourse
from gestured.training.simulated.course import SimulatedCourse
from gestured.training.team import joined
from gestured.training.workspace import Workspace

THRESHOLDS: dict[Sensitivity, float] = {"low": 0.85, "medium": 0.7, "high": 0.6}  # set on recordings of real people


def train(plan: Plan, out: Path, cache: Path | None, progress: Progress, tell: Callable[[str], None]) -> list[str]:
    """Writes a new model folder, whole or not at all, and gives the report. Run again, it goes on where it stopped."""
    work = Workspace(out)
    try:
        with joined() as team:
            if not team.leads:
                progress, tell = (lambda *_: nullcontext(lambda _: None)), (lambda _: None)
            work.require_free()
            trainer = Trainer(team, plan.seed, work.folder, progress, tell)
            course = RecordedCourse(plan, trainer, cache) if plan.data else SimulatedCourse(plan, trainer)
            work.require_same(plan, course.identity)
            team.meet()
            if team.leads:
                work.open(plan, course.identity)
            team.meet()
            tell(f"Training on {team.device.type} in {team.size} {'process' if team.size == 1 else 'processes'}")

            report = []
            for is_trained, teach, file in (
                (plan.trains_motion_net, course.train_motion_net, MOTION_FILE),
                (plan.trains_gesture_net, course.train_gesture_net, GESTURE_FILE),
            ):
                if is_trained:
                    torch.manual_seed(plan.seed)
                    report += teach(work.draft)
                elif team.leads:
                    shutil.copyfile(built_in_model() / file, work.draft / file)
            team.meet()
            if not team.leads:
                return []
            classes = course.classes if plan.trains_gesture_net else Description.read(built_in_model()).classes
            Description(classes, THRESHOLDS, plan.encoder).write(work.draft)
            work.deliver()
    except OSError as error:
        raise GesturedError(f"{error.filename or out}: {error.strerror}") from None
    return [*report, f"Wrote {out}; use it with --model, or with `model:` in the bindings file."]
