"""The user's Run key in the Windows registry."""

import subprocess
import sys
import winreg
from collections.abc import Sequence
from contextlib import suppress

from gestured.desktop.launcher import start_detached

assert sys.platform == "win32"

_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "gestured"


class RunKey:
    def describe(self) -> str:
        return rf"HKEY_CURRENT_USER\{_KEY}\{_NAME}"

    def is_enabled(self) -> bool:
        return bool(_command_line())

    def runs(self, command: Sequence[str]) -> bool:
        return _command_line() == subprocess.list2cmdline(command)

    def enable(self, command: Sequence[str]) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _KEY) as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, subprocess.list2cmdline(command))

    def disable(self) -> None:
        with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _KEY) as key:
            winreg.DeleteValue(key, _NAME)

    def start(self, command: Sequence[str]) -> None:
        start_detached(command)


def _command_line() -> str:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _KEY) as key:
        return winreg.QueryValueEx(key, _NAME)[0]
    return ""
