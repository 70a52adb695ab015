"""Asks the system's own commands."""

import os
import subprocess

from gestured.desktop import link
from gestured.desktop.values import DesktopError


def output_of(*command: str, patience: float = 0) -> str:
    """What it prints, in English. Raises if it is missing, fails or hangs."""
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=patience or link.PATIENCE,
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"},
        )
    except subprocess.TimeoutExpired:
        raise link.NoAnswer(f"{command[0]} does not answer") from None
    except OSError as error:
        raise DesktopError(f"{command[0]}: {error.strerror}") from error
    if done.returncode:
        raise DesktopError(f"{command[0]}: {' '.join(done.stderr.split())}")
    return done.stdout
