"""gestured train"""

import argparse
from importlib.util import find_spec
from pathlib import Path

from gestured.cli.parsing import Commands
from gestured.cli.progress import progress
from gestured.errors import GesturedError


def register(commands: Commands) -> None:
    parser = commands.add_parser("train", help="train MotionNet and GestureNet on simulated people")
    parser.add_argument("--out", type=Path, default=Path("gestured-model"), metavar="DIR", help="a new model folder")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1, help="scales the people and steps; 0.01 is a quick trial")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if not 0 < arguments.effort <= 10:
        raise GesturedError(f"--effort must be above 0 and at most 10, not {arguments.effort:g}")
    if not (find_spec("torch") and find_spec("onnx")):
        raise GesturedError("Training needs torch and onnx: install gestured with its [train] extra.")
    from gestured.training.recipe import train

    for name, accuracy in train(arguments.out, arguments.seed, arguments.effort, progress).items():
        print(f"{name}: {accuracy:.1%} of windows right, on simulated people that it was not trained on")
    print(f"Wrote {arguments.out}; use it with --model.")
