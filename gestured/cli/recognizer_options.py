"""The options that choose a recognizer."""

import argparse
from pathlib import Path

from gestured.gestures import SENSITIVITIES


def add_recognizer_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sensitivity", type=str.lower, choices=SENSITIVITIES, default="medium")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a folder written by `gestured train`")
