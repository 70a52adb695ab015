"""The foreground window, and the program that owns it."""

import ctypes
from ctypes.wintypes import DWORD
from pathlib import PureWindowsPath

from gestured.desktop.protocols import App
from gestured.desktop.windows.api import kernel32, user32

_QUERY_LIMITED_INFORMATION = 0x1000
_LONGEST_TEXT = 1024


class ForegroundFocus:
    def focused_app(self) -> App:
        window = user32.GetForegroundWindow()
        if not window:
            return App()
        title = ctypes.create_unicode_buffer(_LONGEST_TEXT)
        user32.GetWindowTextW(window, title, len(title))
        return App(program_of(window), title.value)

    def close(self) -> None:
        """It holds nothing open."""


def program_of(window: int | None) -> str:
    process_id = DWORD()
    user32.GetWindowThreadProcessId(window, ctypes.byref(process_id))
    path = ctypes.create_unicode_buffer(_LONGEST_TEXT)
    if process := kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process_id):
        kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(DWORD(len(path))))
        kernel32.CloseHandle(process)
    return PureWindowsPath(path.value).stem
