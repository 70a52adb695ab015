"""Finds out which desktop this is."""

import importlib
import os
import sys

from gestured.desktop.desktop import Desktop
from gestured.desktop.limits import belongs_here
from gestured.desktop.values import DesktopError

DESKTOP_NAMES = ("auto", "x11", "gnome", "kde", "wlroots", "windows", "macos")


def choose_desktop(name: str = "auto") -> Desktop:
    """The named desktop, or the one in use. It connects to nothing yet, so it also succeeds with no display.

    Call it on the main thread.
    """
    if name not in DESKTOP_NAMES:
        raise DesktopError(f'unknown desktop "{name}"; choose one of {", ".join(DESKTOP_NAMES)}')
    if name == "auto":
        name = detect()
    if not belongs_here(name):
        raise DesktopError(f'the desktop "{name}" does not exist on this operating system')
    desktop = Desktop(name, lambda: importlib.import_module(f"gestured.desktop.{name}").parts())
    if name == "macos":
        desktop.parts()  # macOS lets only the main thread read the keyboard layout
    return desktop


def detect() -> str:
    if sys.platform in ("win32", "darwin"):
        return "windows" if sys.platform == "win32" else "macos"
    # Wayland sessions set DISPLAY too, but keys sent there reach only their few X11 windows.
    if not os.environ.get("WAYLAND_DISPLAY") and os.environ.get("XDG_SESSION_TYPE") != "wayland":
        return "x11"
    families = os.environ.get("XDG_CURRENT_DESKTOP", "").lower().split(":")
    return next((name for name in ("gnome", "kde") if name in families), "wlroots")
