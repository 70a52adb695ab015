"""Performs actions on the user's desktop, and tells which app has the focus and whether the screen is locked."""

from gestured.desktop.chooser import DESKTOP_NAMES, choose_desktop
from gestured.desktop.protocols import Absence, App, Desktop, DesktopError, UnknownApp

__all__ = ["DESKTOP_NAMES", "Absence", "App", "Desktop", "DesktopError", "UnknownApp", "choose_desktop"]
