"""The foreground window, and the program that owns it."""

import ctypes
from ctypes.wintypes import DWORD, RECT
from pathlib import PureWindowsPath

from gestured.desktop.values import App
from gestured.desktop.windows.api import area_of, kernel32, monitors, user32

_QUERY_LIMITED_INFORMATION = 0x1000
_LONGEST_TEXT = 1024


class ForegroundFocus:
    def focused_app(self) -> App:
        window = user32.GetForegroundWindow()
        if not window:
            return App()
        title = ctypes.create_unicode_buffer(_LONGEST_TEXT)
        user32.GetWindowTextW(window, title, len(title))
        process = _process_of(window)
        return App(program_of(window), title.value, _is_fullscreen(window), window=str(window), process=process)

    def close(self) -> None:
        """It holds nothing open."""


def program_of(window: int | None) -> str:
    path = ctypes.create_unicode_buffer(_LONGEST_TEXT)
    if process := kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, _process_of(window)):
        kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(DWORD(len(path))))
        kernel32.CloseHandle(process)
    return PureWindowsPath(path.value).stem


def _process_of(window: int | None) -> int:
    process = DWORD()
    user32.GetWindowThreadProcessId(window, ctypes.byref(process))
    return process.value


def _is_fullscreen(window: int) -> bool:
    """A maximised window is no match: its frame reaches past the screen."""
    frame = RECT()
    user32.GetWindowRect(window, ctypes.byref(frame))
    return window != user32.GetShellWindow() and area_of(frame) in monitors()
