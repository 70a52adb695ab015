"""When the camera is to be closed although no command has said so."""

import math
import time
from typing import Literal, get_args

from gestured.config import Settings
from gestured.config.profiles import CameraWhen
from gestured.desktop import Absence, App, Desktop

WhyClosed = Absence | Literal["idle"]

# Seconds.
_INTERVAL = 2.0  # between checks, for what the desktop does not announce; each action asks for itself about the lock
_SHORT_INTERVAL = 1.0  # the same while awake, or while `camera_when` lists apps: the focus is never announced
_AFTER_PLAYING = 600.0  # for which the camera stays open, so that a gesture can resume what a gesture paused
_AFTER_FOCUS = 30.0  # likewise, so that a glance at another window does not restart the camera


class ClosingRule:
    """Each call to `reason` asks the desktop, which may be slow."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._when: CameraWhen | None = None
        self._open_until = -math.inf
        self.problem: str | None = None
        self.interval = _INTERVAL  # after which to ask again

    def reason(self, settings: Settings, in_use: bool) -> WhyClosed | None:
        watches_focus = settings.camera_when and settings.camera_when.apps
        self.interval = _SHORT_INTERVAL if in_use or watches_focus else _INTERVAL
        tolerated = {"on_battery": settings.on_battery, "lid_closed": settings.with_lid_closed}
        absences = (each for each in get_args(Absence) if not tolerated.get(each))
        if absence := next(filter(self._desktop.finds, absences), None):
            return absence
        if settings.camera_when != self._when:
            self._when, self._open_until, self.problem = settings.camera_when, -math.inf, None
        return "idle" if self._when and not self._is_wanted(self._when) and not in_use else None

    def _is_wanted(self, when: CameraWhen) -> bool:
        plays = self._desktop.is_playing() if when.playing else None
        focus = self._desktop.focused_app() if when.apps else None
        if plays is None and not isinstance(focus, App):
            self.problem = "the camera stays open, because this desktop does not tell what camera_when asks about"
            return True
        self.problem, now = None, time.monotonic()
        if when.holds(focus.name if isinstance(focus, App) else "", bool(plays)):
            self._open_until = max(self._open_until, now + (_AFTER_PLAYING if plays else _AFTER_FOCUS))
        return now <= self._open_until
