"""The systemd user unit."""

import re
from collections.abc import Sequence
from contextlib import suppress

import platformdirs

from gestured.atomic_write import write_atomically
from gestured.desktop.autostart.xdg import env_arguments
from gestured.desktop.programs import output_of
from gestured.desktop.values import DesktopError
from gestured.resources import data_folder

_NAME = "gestured.service"
_TARGET = "graphical-session.target"
_PATIENCE = 90.0  # seconds; as long as systemd gives a service to start


class UserUnit:
    def __init__(self) -> None:
        self.path = platformdirs.user_config_path() / "systemd" / "user" / _NAME
        self._link = self.path.parent / f"{_TARGET}.wants" / _NAME

    def is_usable(self) -> bool:
        """Not every desktop on a systemd machine starts the target."""
        try:
            _systemctl("is-active", _TARGET)
        except DesktopError:
            return False
        return True

    def describe(self) -> str:
        return str(self.path)

    def is_enabled(self) -> bool:
        return self._link.exists()

    def runs(self, command: Sequence[str]) -> bool:
        return _start_line(command).encode() in self._link.read_bytes()

    def enable(self, command: Sequence[str]) -> None:
        template = (data_folder("systemd") / _NAME).read_text(encoding="utf-8")
        write_atomically(self.path, re.sub(r"(?m)^ExecStart=.*", lambda _: _start_line(command), template).encode())
        _systemctl("enable", _NAME)

    def disable(self) -> None:
        """By hand, so that it also works where no user manager runs."""
        self._link.unlink(missing_ok=True)
        with suppress(FileNotFoundError, DesktopError):
            self.path.unlink()
            _systemctl("daemon-reload")

    def start(self) -> None:
        _systemctl("start", _NAME)


def _systemctl(*arguments: str) -> None:
    output_of("systemctl", "--user", *arguments, patience=_PATIENCE)


def _start_line(command: Sequence[str]) -> str:
    """The colon turns $variables off. Behind `env`, because systemd refuses a program's path with a quote in it."""
    return " ".join(["ExecStart=:/usr/bin/env", *map(_quoted, env_arguments(command))])


def _quoted(argument: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", argument).replace("%", "%%")
    return '"' + re.sub(r"[\0-\x1f]", lambda control: rf"\x{ord(control[0]):02x}", escaped) + '"'
