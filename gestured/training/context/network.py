"""ContextNet, and the recipe that trains it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from gestured.gestures import GESTURES, mirrored
from gestured.model_folder import CONTEXT_FILE
from gestured.recognition.context_features import FEATURE_COUNT, MIRROR_SIGNS, STEPS
from gestured.training.context import examples
from gestured.training.context.stretches import ANSWERED, Answer
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.roles import Learner, export
from gestured.training.plan import Plan
from gestured.training.precision import has_bfloat16
from gestured.training.simulated.people import Source, in_memory
from gestured.training.simulated.real_examples import RealPeople

_NAME = "ContextNet"
_MADE_UP_PEOPLE, _FILMED_PEOPLE, _REAL_TAKES = 32_000, 3200, 14_000
_SCHEDULE = Schedule(22_000, 64, 3e-3, 0.1)

_LAYERS = ((1, 2), (1, 2), (1, 1), (2, 1), (4, 1))  # the spacing of each one's three taps, and its stride
_STRIDE = 4  # of them all: steps from one answer to the next
_NEVER_WEIGHT, _EVERY_STEP_WEIGHT = 7, 0.2


class Layer(nn.Module):
    """A convolution over time that looks only back. As a product of shifted copies, it is quickest on a CPU."""

    def __init__(self, width: int, spacing: int, stride: int) -> None:
        super().__init__()
        self.spacing, self.stride, self.norm = spacing, stride, nn.LayerNorm(width)
        self.mix = nn.Sequential(nn.Linear(3 * width, 3 * width // 2), nn.SiLU(), nn.Linear(3 * width // 2, width))

    def forward(self, steps: Tensor) -> Tensor:
        normed, gap, stride = self.norm(steps), self.spacing, self.stride
        taps = normed[:, : -2 * gap : stride], normed[:, gap:-gap:stride], normed[:, 2 * gap :: stride]
        return steps[:, 2 * gap :: stride] + self.mix(torch.cat(taps, dim=2))


class ContextNet(Learner):
    """Steps [N, T, features] to logits [N, answers in time, 21]: each gesture now, each in hindsight, and `point`."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        others = [GESTURES.index(mirrored(name)) for name in GESTURES]
        places = [*others, *(len(GESTURES) + other for other in others)]
        self.mirror_answers = nn.Buffer(torch.tensor([*places, len(places)]))
        self.mirror_signs = nn.Buffer(torch.from_numpy(MIRROR_SIGNS).clone())
        last = nn.Linear(width, len(self.mirror_answers))
        nn.init.constant_(last.bias, -5)  # nearly every answer is no
        self.layers = nn.Sequential(
            *(nn.Linear(FEATURE_COUNT, width), nn.SiLU(), nn.Linear(width, width)),
            *(Layer(width, *shape) for shape in _LAYERS),
            *(nn.LayerNorm(width), nn.Linear(width, width), nn.SiLU(), last),
        )

    def forward(self, steps: Tensor) -> Tensor:
        """Each stretch is judged with its mirror image, so neither hand nor side is favoured."""
        plain, flipped = self.layers(torch.cat([steps, steps * self.mirror_signs])).chunk(2)
        return (plain + flipped[..., self.mirror_answers]) / 2

    def answers(self, steps: Tensor) -> tuple[Tensor, ...]:
        return (self(steps)[:, -1],)

    def losses(self, steps: Tensor, right: Tensor) -> Tensor:
        """One high answer fires a gesture, so a stretch is judged mainly by its highest answers."""
        first = int(torch.randint(_STRIDE, ()))
        steps, right = steps[:, first : first + STEPS + ANSWERED - _STRIDE].float(), right[:, first::_STRIDE]
        flip = (torch.rand(len(steps), device=steps.device) < 0.5)[:, None, None]
        right = torch.where(flip, right[..., self.mirror_answers], right)
        with torch.autocast(steps.device.type, torch.bfloat16, enabled=has_bfloat16(steps.device)):
            logits = self.layers(steps * torch.where(flip, self.mirror_signs, 1)).float()

        def highest(marked: Tensor) -> Tensor:
            return logits.masked_fill(~marked, -30).amax(dim=1)

        yes, no, never = right == Answer.YES, right <= Answer.NO, right == Answer.NEVER
        fired = softplus(highest(no)) + _NEVER_WEIGHT * softplus(highest(never))
        missed = softplus(-highest(yes)) * yes.any(dim=1)
        every_step = (softplus(logits) * no + softplus(-logits) * yes).sum(dim=1)
        return (fired + missed + _EVERY_STEP_WEIGHT * every_step).sum(dim=1) / 2


def train_context_net(plan: Plan, trainer: Trainer, folder: Path) -> list[str]:
    sources: list[Source] = [
        (_NAME, examples.made_up, _MADE_UP_PEOPLE),
        (f"{_NAME}: filmed", examples.filmed, _FILMED_PEOPLE),
    ]
    if plan.real:
        real = RealPeople.read(plan.real, plan.left_out)
        sources.append((f"{_NAME}: real", partial(examples.real, real), _REAL_TAKES))
    network, schedule = ContextNet(), replace(_SCHEDULE, steps=plan.scaled(_SCHEDULE.steps))
    trainer.fit(_NAME, network, partial(in_memory, sources, plan, trainer), schedule)
    if trainer.processes.leads:
        export(network, torch.zeros(STEPS, FEATURE_COUNT), folder / CONTEXT_FILE)
    return []
