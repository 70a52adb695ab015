"""The services that know whether the screen is locked."""

import math
import time
from collections.abc import Callable, Iterable

from dbus_fast import BusType, Message

from gestured.desktop.link import Link, NoAnswer
from gestured.desktop.linux.bus import DAEMON, PROPERTIES, Address, Bus, BusError
from gestured.desktop.protocols import DesktopError

SCREEN_SAVERS = [
    Address(f"org.{maker}.ScreenSaver", f"/org/{maker}/ScreenSaver", f"org.{maker}.ScreenSaver")
    for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]
# `auto` is the caller's session or, for a service, the user's graphical one.
_LOGIN_SESSION = Address(
    "org.freedesktop.login1", "/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session"
)
_SHELF_LIFE = 10.0  # seconds; a bus that was absent or has gone sends no signal


class LockSource:
    """Asks again only after a signal of change: asking twice a second would cost most of a percent of a core."""

    def __init__(self, name: str, kind: BusType, services: Iterable[Address], ask: Callable[[Bus], bool]) -> None:
        self.name = name
        self._kind = kind
        self._services = services
        self._ask = ask
        self._link = Link(name, self._connect)
        self._answer: bool | None = None
        self._good_until = -math.inf

    def is_locked(self) -> bool | None:
        """None where the service does not exist."""
        if time.monotonic() > self._good_until:
            self._good_until = time.monotonic() + _SHELF_LIFE
            try:
                self._answer = self._link.call(self._ask)
            except NoAnswer:
                self._good_until = -math.inf  # hanging does not unlock a screen, so the last answer stands
            except DesktopError:
                self._answer = None
        return self._answer

    def close(self) -> None:
        self._link.close()

    def _connect(self) -> Bus:
        bus = Bus(self._kind)
        for service in self._services:
            bus.listen(DAEMON.interface, "NameOwnerChanged", self._expire, about=service.service)
            bus.listen(PROPERTIES, "PropertiesChanged", self._expire, about=service.interface)
            bus.listen(service.interface, "ActiveChanged", self._expire)
        return bus

    def _expire(self, _signal: Message) -> None:
        self._good_until = -math.inf


def lock_sources() -> list[LockSource]:
    return [
        LockSource("logind", BusType.SYSTEM, [_LOGIN_SESSION], lambda bus: bus.get(_LOGIN_SESSION, "LockedHint")),
        LockSource("the screen saver", BusType.SESSION, SCREEN_SAVERS, _is_saver_active),
    ]


def ask_savers(bus: Bus, method: str) -> list[list[bool]]:
    """The replies of those that run and know the method."""
    calls = [bus.send(saver, method) for saver in SCREEN_SAVERS]
    return [call.result() for call in calls if not isinstance(call.exception(), BusError)]


def _is_saver_active(bus: Bus) -> bool:
    if replies := ask_savers(bus, "GetActive"):
        return any(active for (active,) in replies)
    raise BusError("no screen saver is running")
