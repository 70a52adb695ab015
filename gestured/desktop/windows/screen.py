"""The lock screen and the idle timer."""

import ctypes

from gestured.desktop.windows.api import user32
from gestured.desktop.windows.focus import program_of

_READ_OBJECTS = 0x1
_OBJECT_NAME = 2
_MOUSE_MOVE = 0x1


class WindowsScreen:
    def is_locked(self) -> bool:
        # The lock screen's picture is a program on the user's desktop; its password field is on another desktop.
        is_covered = program_of(user32.GetForegroundWindow()) == "LockApp"
        return is_covered or _input_desktop() != "default"

    def describe_locks(self) -> str:
        return "told by Windows"

    def reset_idle_timer(self) -> None:
        user32.mouse_event(_MOUSE_MOVE, 0, 0, 0, 0)

    def close(self) -> None:
        """It holds nothing open."""


def _input_desktop() -> str:
    name = ctypes.create_unicode_buffer(64)
    if desktop := user32.OpenInputDesktop(0, False, _READ_OBJECTS):
        user32.GetUserObjectInformationW(desktop, _OBJECT_NAME, name, ctypes.sizeof(name), None)
        user32.CloseDesktop(desktop)
    return name.value.lower()
