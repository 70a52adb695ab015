"""What a desktop can never do. Connects to nothing and loads no library, so that `gestured check` stays quick."""

import os
import shutil
import sys

from gestured.actions import Action, InputAction, Keys, Media, Run, Type, Volume
from gestured.desktop.launcher import program_of
from gestured.desktop.sender import chords_of
from gestured.desktop.values import DesktopError
from gestured.keys import is_x_only

_DISPLAY_VARIABLE = {
    "x11": "DISPLAY",
    "gnome": "WAYLAND_DISPLAY",
    "kde": "WAYLAND_DISPLAY",
    "wlroots": "WAYLAND_DISPLAY",
}
_PLATFORM = {"windows": "win32", "macos": "darwin"}
_ABSENT_FROM_MACS = {
    "insert",
    "menu",
    "num_lock",
    "pause",
    "print_screen",
    "scroll_lock",
    "media_stop",
    "f21",
    "f22",
    "f23",
    "f24",
}


def belongs_here(desktop: str) -> bool:
    return sys.platform == _PLATFORM.get(desktop, "linux")


def display_obstacle(desktop: str) -> str | None:
    variable = _DISPLAY_VARIABLE.get(desktop)
    if variable and not os.environ.get(variable):
        return f"there is no display ({variable} is not set); start gestured from inside your desktop session"
    return None


def obstacle(desktop: str, action: Action) -> str | None:
    match action:
        case Run() if not shutil.which(program_of(action)):
            return f'there is no program "{action.program}"; install it, or give its full path'
        case Media("play" | "pause") if desktop == "macos":
            return "this desktop can only toggle playback; use play_pause"
        case Volume() | Media("mute") if not (desktop in _PLATFORM or shutil.which("pactl") or shutil.which("wpctl")):
            return "setting the volume needs pactl or wpctl; install pulseaudio-utils or wireplumber"
        case Keys(chords) if desktop == "macos" and (absent := _ABSENT_FROM_MACS & {chord.key for chord in chords}):
            return f"a Mac has no {min(absent)} key"
        case Keys(chords) if desktop in _PLATFORM and (names := [each.key for each in chords if is_x_only(each.key)]):
            return f"only Linux has the key {names[0]}"
        case Type(text):
            try:
                chords_of(text)
            except DesktopError as error:
                return str(error)
    return display_obstacle(desktop) if isinstance(action, InputAction) else None
