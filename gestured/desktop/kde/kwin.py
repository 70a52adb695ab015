"""What KWin tells about the keyboard and the pointer."""

import math
import time
from contextlib import suppress

from gestured.desktop.kde.scripts import Script
from gestured.desktop.link import NoAnswer
from gestured.desktop.linux.bus import Address, Bus, BusError

LAYOUTS = Address("org.kde.keyboard", "/Layouts", "org.kde.KeyboardLayouts")
_RENEWAL = 1.0  # seconds; half the life of the script that reports the pointer


class KWin:
    finds_keysyms = False

    def __init__(self) -> None:
        self._bus = Bus()
        self._pointer, self._renewed = Script(self._bus, "pointer.js"), -math.inf

    def active_group(self) -> int:
        try:
            return self._bus.call(LAYOUTS, "getLayout")[0]
        except BusError:  # the service exists only while there are several
            return 0

    def modifiers(self) -> int | None:
        """KWin keeps its key-state protocol for programs that are installed with leave to use it."""
        return None

    def pointer(self) -> tuple[float, float] | None:
        """Running a script for each step of the pointer would take too long, so one keeps reporting."""
        if time.monotonic() - self._renewed > _RENEWAL:
            with suppress(BusError, NoAnswer):
                self._pointer.run()
            self._renewed = time.monotonic()
        return self._pointer.latest and tuple(self._pointer.latest)

    def close(self) -> None:
        self._bus.close()
