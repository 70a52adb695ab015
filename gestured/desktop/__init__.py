"""Performs actions on the user's desktop, and tells which app has the focus and whether the screen is locked."""

from gestured.desktop.chooser import choose_desktop
from gestured.desktop.desktop import Desktop
from gestured.desktop.values import Absence, App, DesktopError, Monitor, Outcome, Playback, UnknownApp

__all__ = [
    "Absence",
    "App",
    "Desktop",
    "DesktopError",
    "Monitor",
    "Outcome",
    "Playback",
    "UnknownApp",
    "choose_desktop",
]
