"""Starts gestured at login, and from the desktop's list of apps, in the way that suits this system."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from gestured.desktop.autostart.macos import AppBundle, LaunchAgent
from gestured.desktop.autostart.systemd import UserUnit
from gestured.desktop.autostart.xdg import DesktopEntry, MenuEntry
from gestured.desktop.launcher import start_detached
from gestured.desktop.values import DesktopError


class Entry(Protocol):
    """One way to start at login."""

    def describe(self) -> str: ...

    def is_enabled(self) -> bool: ...

    def runs(self, command: Sequence[str]) -> bool:
        """Whether that is what the enabled entry starts."""

    def enable(self, command: Sequence[str]) -> None: ...

    def disable(self) -> None: ...


class Shortcut(Protocol):
    """gestured's place in the list of apps."""

    def add(self, command: Sequence[str]) -> None: ...

    def remove(self) -> None: ...


def login_command() -> list[str]:
    return _command("run", "--at-login")


def enabled_entry() -> Entry | None:
    return next((entry for entry in _entries() if entry.is_enabled()), None)


def is_enabled() -> bool:
    return enabled_entry() is not None


def enable() -> Entry:
    add_shortcut()
    chosen, *others = _entries()
    if isinstance(chosen, UserUnit) and not chosen.is_usable():
        chosen, others = others[0], [chosen]
    with _explained("the start at login"):
        chosen.enable(login_command())
        for entry in others:
            entry.disable()
    return chosen


def disable() -> None:
    """A running gestured runs on."""
    with _explained("the start at login"):
        for entry in _entries():
            entry.disable()


def add_shortcut() -> None:
    with _explained("the list of apps"):
        # On macOS the app must be the daemon's parent, since permissions go with that.
        _shortcut().add(login_command() if sys.platform == "darwin" else _command("start"))


def remove_shortcut() -> None:
    with _explained("the list of apps"):
        _shortcut().remove()


def start() -> None:
    """Starts the daemon now, as a login would, and does not wait for it."""
    if sys.platform == "darwin":
        add_shortcut()
        AppBundle().open()
    elif isinstance(entry := enabled_entry(), UserUnit) and entry.is_usable():
        entry.start()
    else:
        start_detached(login_command())


def _command(*arguments: str) -> list[str]:
    """Through Python itself: a login's PATH often lacks the folder of the `gestured` script."""
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # has no console window
    return [str(python), "-P", "-m", "gestured", *arguments]


def _entries() -> list[Entry]:
    if sys.platform == "win32":
        from gestured.desktop.autostart.windows import RunKey

        return [RunKey()]
    return [LaunchAgent()] if sys.platform == "darwin" else [UserUnit(), DesktopEntry()]


def _shortcut() -> Shortcut:
    if sys.platform == "win32":
        from gestured.desktop.autostart.windows import StartMenuLink

        return StartMenuLink()
    return AppBundle() if sys.platform == "darwin" else MenuEntry()


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DesktopError(f"cannot change {what}: {error}") from None
    except UnicodeEncodeError:
        raise DesktopError(f"cannot change {what}: the path of this installation is not UTF-8") from None
