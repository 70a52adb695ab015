"""What the options and questions that several commands share mean."""

import argparse
import re
from pathlib import Path

from gestured.daemon.dry_run import dry_run
from gestured.desktop import Desktop, choose_desktop


def is_video(camera: str | None) -> bool:
    """A file, or what was surely meant as one: it has a folder or an extension, and is no device."""
    if not camera or camera.isdecimal() or camera.startswith("/dev/"):
        return False
    return bool(re.search(r"[/\\]|\.([a-z]\w{1,3}|3gp)$", camera, re.IGNORECASE)) or Path(camera).is_file()


def open_desktop(arguments: argparse.Namespace) -> Desktop:
    desktop = choose_desktop(arguments.desktop)
    return dry_run(desktop) if arguments.dry_run else desktop


def agrees(question: str, by_default: bool) -> bool:
    try:
        answer = input(f"{question} {'[Y/n]' if by_default else '[y/N]'} ").strip().casefold()
    except EOFError:  # nobody is there to agree
        print("no")
        return False
    return answer in ("y", "yes") if answer else by_default
