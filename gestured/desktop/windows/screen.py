"""The lock screen and the idle timer."""

import ctypes
from ctypes.wintypes import DWORD

from gestured.desktop.values import Absence
from gestured.desktop.windows.api import kernel32, user32, wtsapi32
from gestured.desktop.windows.focus import program_of

_READ_OBJECTS = 0x1
_OBJECT_NAME = 2
_MOUSE_MOVE = 0x1
_THIS_SESSION, _SESSION_INFO_EX = 0xFFFFFFFF, 25
_SESSION_FLAGS = 4  # its place among the 32-bit words of WTSINFOEXW, after the level, padding, the id and the state
_IS_LOCKED = {0: True, 1: False}  # by those flags


class WindowsScreen:
    def finds(self, absence: Absence) -> bool:
        """Switching to another user locks the session."""
        return (absence == "locked" and _is_locked()) or (absence == "on_battery" and _is_on_battery())

    def delay_sleep(self, wanted: bool) -> None:
        """The system turns the camera off by itself."""

    def describe_locks(self) -> str:
        return "told by Windows"

    def reset_idle_timer(self) -> None:
        user32.mouse_event(_MOUSE_MOVE, 0, 0, 0, 0)

    def close(self) -> None:
        """It holds nothing open."""


def _is_locked() -> bool:
    """The password field and the administrator's prompt are on another desktop, and count too."""
    is_locked = _is_session_locked()
    if is_locked is None:  # the lock screen's picture is a program on the user's own desktop
        is_locked = program_of(user32.GetForegroundWindow()) == "LockApp"
    return is_locked or _input_desktop() != "default"


def _is_session_locked() -> bool | None:
    info = ctypes.POINTER(DWORD)()
    if not wtsapi32.WTSQuerySessionInformationW(None, _THIS_SESSION, _SESSION_INFO_EX, ctypes.byref(info), DWORD()):
        return None
    flags = info[_SESSION_FLAGS]
    wtsapi32.WTSFreeMemory(info)
    return _IS_LOCKED.get(flags)


def _is_on_battery() -> bool:
    status = (ctypes.c_ubyte * 12)()  # SYSTEM_POWER_STATUS; it begins with the mains: 0 off, 1 on, 255 unknown
    return bool(kernel32.GetSystemPowerStatus(status)) and status[0] == 0


def _input_desktop() -> str:
    name = ctypes.create_unicode_buffer(64)
    if desktop := user32.OpenInputDesktop(0, False, _READ_OBJECTS):
        user32.GetUserObjectInformationW(desktop, _OBJECT_NAME, name, ctypes.sizeof(name), None)
        user32.CloseDesktop(desktop)
    return name.value.lower()
