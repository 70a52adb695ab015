"""Starts the user's commands without waiting for them."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Sequence

from gestured.actions import Run, Shell
from gestured.desktop.values import DesktopError

_log = logging.getLogger(__name__)


def program_of(action: Run) -> str:
    return os.path.expanduser(action.arguments[0])  # noqa: PTH111 (a Path would turn ./tool into tool)


def text_editor() -> list[str]:
    """The command that opens a file in the desktop's own editor."""
    return {"win32": ["notepad"], "darwin": ["open", "-t"]}.get(sys.platform, ["xdg-open"])


def launch(action: Run | Shell, gesture: str = "", app: str = "") -> None:
    command = action.command if isinstance(action, Shell) else [program_of(action), *action.arguments[1:]]
    variables = {"GESTURED_GESTURE": gesture, "GESTURED_APP": app}
    if os.environ.get("GESTURED_CONFINED"):
        command = _as_own_service(command, variables)
    try:
        process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C on gestured should not close what it opened
        )
    except (OSError, ValueError) as error:
        raise DesktopError(f"cannot {action}: {getattr(error, 'strerror', error)}") from error
    threading.Thread(target=_reap, args=(process, action, gesture), daemon=True).start()


def start_detached(command: Sequence[str]) -> None:
    """Starts a program that is to outlive this one and its terminal."""
    nowhere = subprocess.DEVNULL
    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)


def _as_own_service(command: str | list[str], variables: dict[str, str]) -> list[str]:
    """A child would share the limits of gestured's unit, and end with it. A scope would still share the limits."""
    script = [command] if isinstance(command, str) else ['exec "$@"', "sh", *command]
    return [
        *("systemd-run", "--user", "--quiet", "--collect", "--wait", "--same-dir", "--description=Started by gestured"),
        "--property=KillMode=process",  # or a window would end with the `xdg-open` that opened it
        *(f"--setenv={name}={value}" for name, value in variables.items()),
        *("/bin/sh", "-c", *(word.replace("$", "$$") for word in script)),  # systemd would expand variables
    ]


def _reap(process: "subprocess.Popen[bytes]", action: Run | Shell, gesture: str) -> None:
    if status := process.wait():
        _log.warning("%s: %s ended with status %d", gesture or "gestured", action, status)
