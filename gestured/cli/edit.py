"""`gestured edit`: opens the bindings file, after creating it if need be."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from gestured.config.action_syntax import split_command
from gestured.config.starter import prepare_user_file
from gestured.config.warnings import dead_ends
from gestured.desktop.launcher import text_editor
from gestured.errors import GesturedError
from gestured.user_files import gesture_names, load_bindings


def edit(arguments: argparse.Namespace) -> None:
    path = prepare_user_file(gesture_names())
    print(path, flush=True)
    try:
        command = _editor_command(path)
        status = subprocess.run(command, check=False).returncode
    except (OSError, ValueError) as error:
        raise GesturedError(f"cannot start an editor ({error}); set EDITOR, or open {path} yourself") from None
    if status:
        raise GesturedError(f"{command[0]} ended with status {status}; set EDITOR, or open {path} yourself")
    for warning in dead_ends(load_bindings(path)):  # so that mistakes show as soon as the editor closes
        print(warning, file=sys.stderr)


def _editor_command(path: Path) -> list[str]:
    if editor := os.environ.get("VISUAL") or os.environ.get("EDITOR"):
        return [*split_command(editor), str(path)]
    return [*text_editor(), str(path)]
