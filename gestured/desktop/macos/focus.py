"""The frontmost application."""

from typing import Any

import objc
import Quartz
from AppKit import NSWorkspace
from ApplicationServices import (
    AXUIElementCopyAttributeValue,
    AXUIElementCreateApplication,
    AXUIElementSetMessagingTimeout,
)

from gestured.desktop.macos.pointer import monitors
from gestured.desktop.values import App, Monitor

_PATIENCE = 0.4  # seconds for each question to the app; one that hangs would take six


class WorkspaceFocus:
    def focused_app(self) -> App:
        with objc.autorelease_pool():  # this thread has no event loop to free what Cocoa makes for each answer
            return self._ask()

    def _ask(self) -> App:
        # Not frontmostApplication: that changes only while the main thread runs a Cocoa event loop.
        active = NSWorkspace.sharedWorkspace().activeApplication()
        if not active:
            return App()
        process = int(active["NSApplicationProcessIdentifier"])
        # Through Accessibility, which keys need anyway. The list of windows gives titles only with Screen Recording.
        focused = _attribute(AXUIElementCreateApplication(process), "AXFocusedWindow")
        windows = _windows_of(process)
        front = next((each for each in windows if each[Quartz.kCGWindowLayer] == 0), None)
        # Players and slide shows often cover a screen by themselves, without the system's full screen.
        covers = not set(map(_area_of, windows)).isdisjoint(monitors())
        return App(
            str(active["NSApplicationName"]),
            str(_attribute(focused, "AXTitle") or ""),
            fullscreen=covers or bool(_attribute(focused, "AXFullScreen")),
            window=str(front[Quartz.kCGWindowNumber]) if front else None,
            process=process,
        )

    def close(self) -> None:
        """It holds nothing open."""


def _attribute(element: Any, name: str) -> Any:
    """None if the app does not tell, or gestured may not ask."""
    if element is None:
        return None
    AXUIElementSetMessagingTimeout(element, _PATIENCE)
    error, value = AXUIElementCopyAttributeValue(element, name, None)
    return None if error else value


def _windows_of(process: int) -> list[Any]:
    """Front to back."""
    options = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    windows = Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or ()
    return [window for window in windows if window[Quartz.kCGWindowOwnerPID] == process]


def _area_of(window: Any) -> Monitor:
    bounds = window[Quartz.kCGWindowBounds]
    return Monitor(*(round(bounds[name]) for name in ("X", "Y", "Width", "Height")))
