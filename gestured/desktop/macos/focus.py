"""The frontmost application."""

import Quartz
from AppKit import NSWorkspace

from gestured.desktop.protocols import App


class WorkspaceFocus:
    def focused_app(self) -> App:
        # Not frontmostApplication: that changes only while the main thread runs a Cocoa event loop.
        active = NSWorkspace.sharedWorkspace().activeApplication()
        if not active:
            return App()
        # Front to back. Titles are left out unless the user has allowed screen recording.
        windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID)
        titles = (
            window.get(Quartz.kCGWindowName, "")
            for window in windows or ()
            if window[Quartz.kCGWindowOwnerPID] == active["NSApplicationProcessIdentifier"]
            and window[Quartz.kCGWindowLayer] == 0
        )
        return App(str(active["NSApplicationName"]), str(next(titles, "")))

    def close(self) -> None:
        """It holds nothing open."""
