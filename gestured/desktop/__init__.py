"""Performs actions on the user's desktop, and tells which app has the focus and whether the screen is locked."""

from gestured.desktop.chooser import DESKTOP_NAMES, choose_desktop
from gestured.desktop.protocols import App, Desktop, DesktopError, UnknownApp

__all__ = ["DESKTOP_NAMES", "App", "Desktop", "DesktopError", "UnknownApp", "choose_desktop"]
