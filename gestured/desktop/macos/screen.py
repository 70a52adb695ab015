"""The lock screen and the idle timer."""

import Quartz

from gestured.actions import Run
from gestured.desktop.launcher import launch


class MacScreen:
    def is_locked(self) -> bool:
        session = Quartz.CGSessionCopyCurrentDictionary() or {}
        return bool(session.get("CGSSessionScreenIsLocked"))

    def describe_locks(self) -> str:
        return "told by macOS"

    def reset_idle_timer(self) -> None:
        launch(Run(("/usr/bin/caffeinate", "-u", "-t", "1")), gesture="", app="")

    def close(self) -> None:
        """It holds nothing open."""
