"""Trains on a data set of recorded clips, and scores on those that are held out."""

import hashlib
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from gestured.errors import GesturedError
from gestured.evaluation.corpus import grouped
from gestured.evaluation.labels import Clip
from gestured.evaluation.playback import is_track
from gestured.evaluation.workers import in_parallel
from gestured.model_folder import ENCODER_FILE, GESTURE_FILE, MOTION_FILE
from gestured.recognition.features import AGES, FEATURE_COUNT
from gestured.recognition.gate import WINDOW_FRAMES
from gestured.recognition.pixels import ENCODED_WIDTH, PICTURE_SIDE
from gestured.training.batches import Streamed
from gestured.training.datasets.names import classes_of
from gestured.training.datasets.reading import read_data_set
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.motion_net import MotionNet
from gestured.training.networks.roles import Learner, export
from gestured.training.plan import MOTION_FORMS, Plan
from gestured.training.recorded.examples import ClipSampler, motion_example
from gestured.training.recorded.hand_stages import hand_scores, train_hand_net
from gestured.training.recorded.pixel_stages import pixel_scores, train_pixel_net
from gestured.training.recorded.preparation import prepare
from gestured.training.recorded.prepared_clip import PreparedClip, read_prepared
from gestured.training.recorded.ranking import rank_of_the_label, ranking_report

T = TypeVar("T")

_NOTHING_HELD_OUT = "not scored, as there are too few clips to hold any out"


class RecordedStages:
    def __init__(self, plan: Plan, trainer: Trainer, cache: Path | None) -> None:
        assert plan.data
        self._plan, self._trainer, self._processes = plan, trainer, trainer.processes
        self._cache = cache or trainer.folder / "clips"
        self._split = split = read_data_set(
            plan.data, plan.classes, plan.private, plan.encoder == "pixels", trainer.tell
        )
        clips = [*split.training, *split.held_out]
        self.classes = classes_of({name for clip in clips for name in clip.gestures})
        labels = [(clip.file.resolve(), clip.start, clip.gestures) for clip in split.training]
        self.identity = hashlib.sha256(repr((labels, self.classes)).encode()).hexdigest()
        if plan.trains_motion_net and all(is_track(clip.file) for clip in split.training):
            raise GesturedError(f"{plan.data}: MotionNet learns from video, and these are all hand tracks")

    def train_motion_net(self, folder: Path) -> list[str]:
        plan, side = self._plan, self._plan.motion_side
        training, held_out = ([path for path in part if read_prepared(path).has_pictures] for part in self._prepared)
        network, prepared = MotionNet(MOTION_FORMS[plan.motion_form]), ClipSampler(training, self.classes)
        schedule = Schedule(plan.scaled(max(2600, len(training) / 4)), 96, 4e-3, 0.05)
        batches = Streamed(partial(prepared.motion_batch, side), plan.seed, self._processes)
        self._trainer.fit("MotionNet", network, lambda: batches, schedule)
        self._export(network, torch.zeros(WINDOW_FRAMES, side, side, 3, dtype=torch.uint8), folder / MOTION_FILE)
        right = [each for clip in self._scored(held_out, partial(self._motion_is_right, network)) for each in clip]
        if not right:
            return [f"MotionNet: {_NOTHING_HELD_OUT}"]
        return [f"MotionNet: top-1 {np.mean(right):.1%}, on {len(right)} windows of clips {self._split.how}"]

    def train_gesture_net(self, folder: Path) -> list[str]:
        plan, (training, held_out) = self._plan, self._prepared
        prepared = ClipSampler(training, self.classes)
        if plan.encoder == "pixels":
            pixel_net = train_pixel_net(plan, self._trainer, prepared)
            picture = torch.zeros(PICTURE_SIDE, PICTURE_SIDE, 3, dtype=torch.uint8)
            self._export(pixel_net.encoder, picture, folder / ENCODER_FILE)
            self._export(pixel_net.head, torch.zeros(len(AGES), ENCODED_WIDTH), folder / GESTURE_FILE)
            scores = partial(pixel_scores, pixel_net)
        else:
            network = train_hand_net(plan, self._trainer, prepared)
            self._export(network, torch.zeros(len(AGES), FEATURE_COUNT), folder / GESTURE_FILE)
            scores = partial(hand_scores, network)
        ranks = self._scored(held_out, lambda clip: rank_of_the_label(clip, scores(clip), self.classes))
        return ranking_report(ranks, self._split.how) if ranks else [f"GestureNet: {_NOTHING_HELD_OUT}"]

    @cached_property
    def _prepared(self) -> tuple[list[Path], list[Path]]:
        """Those to train on, and those held out."""
        split, processes, tell = self._split, self._processes, self._trainer.tell
        files = list(grouped([*split.training, *split.held_out], lambda clip: clip.file).values())
        work = partial(prepare, self._cache, self._plan.encoder == "pixels" or self._plan.trains_motion_net)
        self._cache.mkdir(0o700, parents=True, exist_ok=True)  # it may hold pictures
        preparations = []
        with self._trainer.progress("Reading clips", len(processes.share(files))) as advance:
            for each in in_parallel(work, processes.share(files), 4, processes.cores):
                preparations.append(each)
                advance(1)
        prepared: dict[Clip, list[Path]] = {}
        for clips, each in zip(files, processes.pooled(preparations), strict=True):
            for problem in each.problems:
                tell(f"Skipped {problem}")
            for number, name in each.prepared:
                prepared.setdefault(clips[number], []).append(self._cache / name)
        usable, held_out = ([clip for clip in part if clip in prepared] for part in (split.training, split.held_out))
        skipped = len(split.training) + len(split.held_out) - len(prepared)
        tell(f"{len(usable)} clips to train on, {len(held_out)} held out, {skipped} skipped")
        if not any(clip.gestures for clip in usable):
            raise GesturedError(f"{self._plan.data}: none of the clips of gestures can be used")
        return [path for clip in usable for path in prepared[clip]], [
            path for clip in held_out for path in prepared[clip]
        ]

    def _export(self, network: Learner, example: torch.Tensor, path: Path) -> None:
        if self._processes.leads:
            export(network, example, path)

    def _scored(self, paths: list[Path], score: Callable[[PreparedClip], T]) -> list[T]:
        results = []
        with self._trainer.progress("Scoring", len(self._processes.share(paths))) as advance, torch.no_grad():
            for path in self._processes.share(paths):
                results.append(score(read_prepared(path)))
                advance(1)
        return self._processes.pooled(results)

    def _motion_is_right(self, network: MotionNet, clip: PreparedClip) -> list[bool]:
        firsts = range(0, len(clip) - WINDOW_FRAMES + 1, WINDOW_FRAMES)
        if not (examples := list(filter(None, (motion_example(clip, n, self._plan.motion_side) for n in firsts)))):
            return []
        pictures, cells = (
            torch.from_numpy(np.array(part)).to(self._processes.device) for part in zip(*examples, strict=True)
        )
        return network.is_right(network(pictures).argmax(dim=1), cells).tolist()
