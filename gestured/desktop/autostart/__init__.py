"""Starts gestured at login, in the way that suits this system."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from gestured.desktop.autostart.files import DesktopEntry, LaunchAgent
from gestured.desktop.autostart.systemd import UserUnit
from gestured.desktop.protocols import DesktopError


class Entry(Protocol):
    def describe(self) -> str: ...

    def is_enabled(self) -> bool: ...

    def runs(self, command: Sequence[str]) -> bool:
        """Whether that is what the enabled entry starts."""

    def enable(self, command: Sequence[str]) -> None: ...

    def disable(self) -> None: ...

    def start(self, command: Sequence[str]) -> None:
        """Now, as a login would."""


def login_command() -> list[str]:
    """Through Python itself: a login's PATH often lacks the folder of the `gestured` script."""
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # has no console window
    return [str(python), "-P", "-m", "gestured", "run", "--at-login"]


def enabled_entry() -> Entry | None:
    return next((entry for entry in _entries() if entry.is_enabled()), None)


def is_enabled() -> bool:
    return enabled_entry() is not None


def enable() -> Entry:
    chosen, *others = _entries()
    if isinstance(chosen, UserUnit) and not chosen.is_usable():
        chosen, others = others[0], [chosen]
    with _explained():
        chosen.enable(login_command())
        for entry in others:
            entry.disable()
    return chosen


def disable() -> None:
    """A running gestured runs on."""
    with _explained():
        for entry in _entries():
            entry.disable()


def _entries() -> list[Entry]:
    if sys.platform == "win32":
        from gestured.desktop.autostart.run_key import RunKey

        return [RunKey()]
    return [LaunchAgent()] if sys.platform == "darwin" else [UserUnit(), DesktopEntry()]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DesktopError(f"cannot change the start at login: {error}") from None
