"""The options that choose a recognizer."""

import argparse

from gestured.cli.options import add_model
from gestured.gestures import SENSITIVITIES


def add_recognizer_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sensitivity", type=str.lower, choices=SENSITIVITIES, default="medium")
    add_model(parser)
