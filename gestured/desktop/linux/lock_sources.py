"""The services that know whether the screen is locked, and whether the user is there at all."""

import math
import time
from collections.abc import Callable, Iterable, Mapping

from dbus_fast import BusType, Message

from gestured.desktop.link import Link, NoAnswer
from gestured.desktop.linux.bus import DAEMON, PROPERTIES, Address, Bus, BusError
from gestured.desktop.values import Absence, DesktopError

SCREEN_SAVERS = [
    Address(f"org.{maker}.ScreenSaver", f"/org/{maker}/ScreenSaver", f"org.{maker}.ScreenSaver")
    for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]
LOGIN_MANAGER = Address("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
# `auto` is the caller's session or, for a service, the user's graphical one.
_LOGIN_SESSION = Address(LOGIN_MANAGER.service, f"{LOGIN_MANAGER.path}/session/auto", "org.freedesktop.login1.Session")
_LOGIND_QUESTIONS: dict[Absence, Callable[[Bus], bool]] = {
    "locked": lambda bus: bus.get(_LOGIN_SESSION, "LockedHint"),
    "other_session": lambda bus: not bus.get(_LOGIN_SESSION, "Active"),
    "suspended": lambda bus: bus.get(LOGIN_MANAGER, "PreparingForSleep"),
    "lid_closed": lambda bus: bus.get(LOGIN_MANAGER, "LidClosed"),
    "on_battery": lambda bus: not bus.get(LOGIN_MANAGER, "OnExternalPower"),
}
_SHELF_LIFE = 60.0  # seconds; a bus that was absent or has gone sends no signal
# Shorter ones, for what logind may change silently. Each question wakes this process several times.
_UNSIGNALLED: dict[Absence, float] = {"lid_closed": 7.0, "on_battery": 10.0}


class LockSource:
    """Asks again only after a signal of change: asking twice a second would cost most of a percent of a core."""

    def __init__(
        self,
        name: str,
        kind: BusType,
        services: Iterable[Address],
        questions: Mapping[Absence, Callable[[Bus], bool]],
        on_change: Callable[[], None],
    ) -> None:
        self.name = name
        self._kind = kind
        self._on_change = on_change
        self._services = services
        self._questions = questions
        self._link = Link(name, self._connect)
        self._answers: dict[Absence, bool | None] = {}
        self._good_until: dict[Absence, float] = {}

    def finds(self, absence: Absence) -> bool | None:
        """None where the service does not exist, or does not know."""
        if absence in self._questions and time.monotonic() > self._good_until.get(absence, -math.inf):
            self._good_until[absence] = time.monotonic() + _UNSIGNALLED.get(absence, _SHELF_LIFE)
            try:
                self._answers[absence] = self._link.call(self._questions[absence])
            except NoAnswer:
                self._good_until[absence] = -math.inf  # hanging does not unlock a screen, so the last answer stands
            except DesktopError:
                self._answers[absence] = None
        return self._answers.get(absence)

    def close(self) -> None:
        self._link.close()

    def _connect(self) -> Bus:
        bus = Bus(self._kind)
        for service in self._services:
            bus.listen(DAEMON.interface, "NameOwnerChanged", self._expire, about=service.service)
            bus.listen(PROPERTIES, "PropertiesChanged", self._expire, about=service.interface)
            signal = "PrepareForSleep" if service == LOGIN_MANAGER else "ActiveChanged"
            bus.listen(service.interface, signal, self._expire)
        return bus

    def _expire(self, _signal: Message) -> None:
        self._good_until.clear()
        self._on_change()


def lock_sources(on_change: Callable[[], None]) -> list[LockSource]:
    return [
        LockSource("logind", BusType.SYSTEM, [_LOGIN_SESSION, LOGIN_MANAGER], _LOGIND_QUESTIONS, on_change),
        LockSource("the screen saver", BusType.SESSION, SCREEN_SAVERS, {"locked": _is_saver_active}, on_change),
    ]


def ask_savers(bus: Bus, method: str) -> list[list[bool]]:
    """The replies of those that run and know the method."""
    calls = [bus.send(saver, method) for saver in SCREEN_SAVERS]
    return [call.result() for call in calls if not isinstance(call.exception(), BusError)]


def _is_saver_active(bus: Bus) -> bool:
    if replies := ask_savers(bus, "GetActive"):
        return any(active for (active,) in replies)
    raise BusError("no screen saver is running")
