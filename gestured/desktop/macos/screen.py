"""The lock screen and the idle timer."""

import Quartz

from gestured.actions import Run
from gestured.desktop.launcher import launch
from gestured.desktop.values import Absence


class MacScreen:
    def finds(self, absence: Absence) -> bool:
        session = Quartz.CGSessionCopyCurrentDictionary() or {}
        if absence == "other_session":
            return not session.get("kCGSSessionOnConsoleKey", True)
        return absence == "locked" and bool(session.get("CGSSessionScreenIsLocked"))

    def delay_sleep(self, wanted: bool) -> None:
        """The system turns the camera off by itself."""

    def describe_locks(self) -> str:
        return "told by macOS"

    def reset_idle_timer(self) -> None:
        launch(Run(("/usr/bin/caffeinate", "-u", "-t", "1")))

    def close(self) -> None:
        """It holds nothing open."""
