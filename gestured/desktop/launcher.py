"""Starts the user's commands without waiting for them."""

import logging
import os
import subprocess
import threading

from gestured.actions import Run, Shell
from gestured.desktop.protocols import DesktopError

_log = logging.getLogger(__name__)


def program_of(action: Run) -> str:
    return os.path.expanduser(action.arguments[0])  # noqa: PTH111 (a Path would turn ./tool into tool)


def launch(action: Run | Shell, gesture: str, app: str) -> None:
    try:
        process = subprocess.Popen(
            action.command if isinstance(action, Shell) else [program_of(action), *action.arguments[1:]],
            shell=isinstance(action, Shell),
            env=os.environ | {"GESTURED_GESTURE": gesture, "GESTURED_APP": app},
            stdin=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C on gestured should not close what it opened
        )
    except (OSError, ValueError) as error:
        raise DesktopError(f"cannot {action}: {getattr(error, 'strerror', error)}") from error
    threading.Thread(target=_reap, args=(process, action, gesture), daemon=True).start()


def _reap(process: "subprocess.Popen[bytes]", action: Run | Shell, gesture: str) -> None:
    if status := process.wait():
        _log.warning("%s: %s ended with status %d", gesture or "gestured", action, status)
