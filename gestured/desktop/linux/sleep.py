"""Has logind wait with a suspend until the camera is closed."""

import os
from contextlib import closing, suppress

from dbus_fast import BusType

from gestured.desktop.linux.bus import Bus
from gestured.desktop.linux.lock_sources import LOGIN_MANAGER
from gestured.desktop.values import DesktopError


class SleepDelay:
    def __init__(self) -> None:
        self._wanted = False
        self._inhibitor: int | None = None  # logind waits for as long as this descriptor is open

    def set(self, wanted: bool) -> None:
        if wanted == self._wanted:
            return
        self._wanted = wanted
        if wanted:
            with suppress(DesktopError, OSError, EOFError, ValueError), closing(Bus(BusType.SYSTEM)) as bus:
                reason = ("sleep", "gestured", "Closing the camera", "delay")
                (self._inhibitor,) = bus.call(LOGIN_MANAGER, "Inhibit", "ssss", *reason)
        elif self._inhibitor is not None:
            os.close(self._inhibitor)
            self._inhibitor = None
