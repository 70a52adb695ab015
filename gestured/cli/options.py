"""Options of the commands that read bindings and act on the desktop."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gestured.desktop import Desktop


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a bindings file in place of your own")


def add_camera(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="NAME|INDEX|VIDEO", help="which camera, or a video to play")


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="DIR", help="a folder written by `gestured train`")


def add_dry_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="print the actions, and send nothing to the desktop")


def add_desktop(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--desktop", default="auto", metavar="NAME", help="the kind of desktop, if it is misjudged")


def is_video(camera: str | None) -> bool:
    """A file, or what was surely meant as one: it has a folder or an extension, and is no device."""
    if not camera or camera.isdecimal() or camera.startswith("/dev/"):
        return False
    return bool(re.search(r"[/\\]|\.([a-z]\w{1,3}|3gp)$", camera, re.IGNORECASE)) or Path(camera).is_file()


def open_desktop(arguments: argparse.Namespace) -> "Desktop":
    from gestured.daemon.dry_run import DryRun
    from gestured.desktop import choose_desktop

    desktop = choose_desktop(arguments.desktop)
    return DryRun(desktop) if arguments.dry_run else desktop
