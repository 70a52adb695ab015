"""`gestured check` and `gestured schema`."""

import argparse
import sys

from gestured.config.listing import listing
from gestured.config.schema import json_schema
from gestured.config.warnings import dead_ends, impossible_actions
from gestured.desktop import choose_desktop
from gestured.user_files import gesture_names, load_bindings


def check(arguments: argparse.Namespace) -> None:
    config = load_bindings(arguments.file)
    desktop = choose_desktop(arguments.desktop)
    print(*listing(config), sep="\n", flush=True)
    for warning in (*dead_ends(config), *impossible_actions(config, desktop.obstacle)):
        print(warning, file=sys.stderr)


def schema(arguments: argparse.Namespace) -> None:
    print(json_schema(gesture_names()), end="")
