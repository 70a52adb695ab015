"""Trains WakeNet on simulated people and on real pictures: videos, and folders of numbered stills."""

import argparse
import tempfile
from pathlib import Path

import torch

from gestured.cli.progress import progress
from gestured.training.fitting import Trainer
from gestured.training.processes import Processes

from .network import train_wake_net


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m models.wake.train", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT.onnx")
    parser.add_argument("pictures", type=Path, nargs="+", metavar="PICTURES")
    parser.add_argument("--effort", type=float, default=1, help="scales the length of the training")
    arguments = parser.parse_args(words)
    with tempfile.TemporaryDirectory() as folder:
        train_wake_net(Trainer(Processes(), 0, Path(folder), progress, print), **vars(arguments))


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    main()
