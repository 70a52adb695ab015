"""Options of the commands that read bindings and act on the desktop."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gestured.desktop import Desktop


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a bindings file in place of your own")


def add_dry_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="print the actions, and send nothing to the desktop")


def add_desktop(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--desktop", default="auto", metavar="NAME", help="the kind of desktop, if it is misjudged")


def open_desktop(arguments: argparse.Namespace) -> "Desktop":
    from gestured.daemon.dry_run import DryRun
    from gestured.desktop import choose_desktop

    desktop = choose_desktop(arguments.desktop)
    return DryRun(desktop) if arguments.dry_run else desktop
