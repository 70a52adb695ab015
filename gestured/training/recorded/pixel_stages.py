"""Trains the pixel GestureNet in three parts, so that even a CPU gets somewhere: the encoder, the head, then both."""

import ctypes
import math
import sys
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch

from gestured.atomic_write import open_atomically
from gestured.recognition.pixels import sampled_frames
from gestured.simulation.dice import Dice
from gestured.training.batches import Streamed
from gestured.training.cameras import OtherCamera
from gestured.training.fitting import Schedule, Trainer
from gestured.training.networks.pixel_net import PixelEncoder, PixelGestureNet, PixelHead
from gestured.training.networks.pretraining import Pretraining
from gestured.training.plan import Plan
from gestured.training.recorded.examples import ClipSampler, EncodedClip, may_flip
from gestured.training.recorded.prepared_clip import PreparedClip, read_prepared

_USUAL_CLIPS = 4000  # fewer are shown more often, as if they were this many
_MOST_ENCODINGS = 8  # of one clip
_FRAMES_AT_ONCE = 16
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from malloc.h


def train_pixel_net(plan: Plan, trainer: Trainer, clips: ClipSampler) -> PixelGestureNet:
    _keep_freed_memory()
    encoder, head = PixelEncoder(), PixelHead(len(clips.classes), plan.scales)
    count, streamed = (
        max(len(clips.paths), _USUAL_CLIPS),
        partial(Streamed, seed=plan.seed, processes=trainer.processes),
    )

    pretraining = Schedule(plan.scaled(2.5 * count), 48, 8e-3, 0.05)
    trainer.fit("GestureNet: hands", Pretraining(encoder), lambda: streamed(clips.pretraining_batch), pretraining)

    def encoded() -> Streamed:
        return streamed(partial(clips.encoded_batch, encode_clips(plan, trainer, clips, encoder)))

    trainer.fit("GestureNet: relations", head, encoded, Schedule(plan.scaled(0.5 * count), 256, 3e-3, 0.1))

    network = PixelGestureNet(encoder, head)
    together = Schedule(plan.scaled(0.03 * count), 16, 2e-4, 0)
    trainer.fit("GestureNet: together", network, lambda: streamed(clips.pixel_batch), together)
    return network


@torch.no_grad()
def pixel_scores(network: PixelGestureNet, clip: PreparedClip) -> np.ndarray:
    """[T, classes]."""
    encoded = _encoded(network.encoder, clip, lambda picture: picture)
    return network.head(encoded[sampled_frames(clip.seen.time, np.arange(len(clip)))]).softmax(dim=1).cpu().numpy()


def _keep_freed_memory() -> None:
    """glibc would ask the kernel afresh for each large tensor, which takes a CPU nearly as long as the training."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, -1)


def encode_clips(plan: Plan, trainer: Trainer, clips: ClipSampler, encoder: PixelEncoder) -> list[EncodedClip]:
    """Each frame is encoded once and kept on disk, so that a window costs the head next to nothing."""
    weights = zlib.crc32(encoder.place.weight.detach().cpu().numpy().tobytes())  # encodings of other weights are stale
    folder = trainer.folder / f"encoded-{weights:08x}"
    folder.mkdir(exist_ok=True)
    rounds = math.ceil(min(plan.effort * _USUAL_CLIPS / len(clips.paths), _MOST_ENCODINGS))
    jobs = trainer.processes.share([(path, turn) for turn in range(rounds) for path in clips.paths])
    encodings = []
    with trainer.progress("GestureNet: encoding", len(jobs)) as advance:
        for path, turn in jobs:
            clip, dice = read_prepared(path), Dice(f"{plan.seed}/{path.name}/{turn}")
            encoding = EncodedClip(path, _is_flipped(path, turn) and may_flip(clip), folder / f"{path.name}-{turn}.npy")
            if not encoding.encoded.exists():
                with open_atomically(encoding.encoded) as file:
                    np.save(file, _encoded(encoder, clip, OtherCamera.random(dice, encoding.flipped).view).half().cpu())
            encodings.append(encoding)
            advance(1)
    return trainer.processes.pooled(encodings)


def _is_flipped(clip: Path, turn: int) -> bool:
    """A clip's encodings alternate. The first goes by chance, as the order of the clips may follow their classes."""
    return (zlib.crc32(clip.name.encode()) + turn) % 2 == 1


@torch.no_grad()
def _encoded(encoder: PixelEncoder, clip: PreparedClip, view: Callable[[np.ndarray], np.ndarray]) -> torch.Tensor:
    """[T, ENCODED_WIDTH]."""
    batches = np.array_split(np.arange(len(clip)), math.ceil(len(clip) / _FRAMES_AT_ONCE))
    pictures = (torch.from_numpy(np.array([view(clip.picture(frame)) for frame in batch])) for batch in batches)
    return torch.cat([encoder(batch.to(encoder.place.weight.device)) for batch in pictures])
