"""The lock screen and the idle timer."""

import contextlib
import shutil
import threading
from collections.abc import Callable

from dbus_fast import BusType

from gestured.desktop.link import Link, NoAnswer
from gestured.desktop.linux.bus import Address, Bus, BusError
from gestured.desktop.linux.lockers import LOCKERS, Lockers
from gestured.desktop.protocols import DesktopError

# `auto` is the caller's session or, for a service, the user's graphical one.
_LOGIN_SESSION = Address(
    "org.freedesktop.login1", "/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session"
)
_SCREEN_SAVERS = [
    Address(f"org.{maker}.ScreenSaver", f"/org/{maker}/ScreenSaver", f"org.{maker}.ScreenSaver")
    for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]
_INHIBITION = 1.0  # seconds; long enough for the session manager to pass it on


class LinuxScreen:
    def __init__(self) -> None:
        self._system = Link("the system bus", lambda: Bus(BusType.SYSTEM))
        self._session = Link("the session bus", Bus)
        self._lockers = Lockers()
        self._answers: dict[str, bool] = {}

    def is_locked(self) -> bool:
        self._ask("logind", self._system, lambda bus: bus.get(_LOGIN_SESSION, "LockedHint"))
        self._ask("the screen saver", self._session, _is_saver_active)
        return self._lockers.any_running() or any(self._answers.copy().values())

    def describe_locks(self) -> str:
        self.is_locked()
        if sources := [*self._answers, *filter(shutil.which, LOCKERS)]:
            return f"told by {', '.join(sources)}"
        raise DesktopError(
            "neither logind nor a screen saver answers, so gestures would go on behind a lock screen; "
            "use a locker such as swaylock or i3lock, or run `gestured pause` when yours starts"
        )

    def reset_idle_timer(self) -> None:
        self._session.call(_show_activity)

    def close(self) -> None:
        self._system.close()
        self._session.close()

    def _ask(self, source: str, bus: Link[Bus], question: Callable[[Bus], bool]) -> None:
        try:
            self._answers[source] = bus.call(question)
        except NoAnswer:
            pass  # hanging does not unlock a screen, so its last answer stands
        except DesktopError:
            self._answers.pop(source, None)


def _ask_savers(bus: Bus, method: str) -> list[list[bool]]:
    """The replies of those that run and know the method."""
    calls = [bus.send(saver, method) for saver in _SCREEN_SAVERS]
    return [call.result() for call in calls if not isinstance(call.exception(), BusError)]


def _is_saver_active(bus: Bus) -> bool:
    if replies := _ask_savers(bus, "GetActive"):
        return any(active for (active,) in replies)
    raise BusError("no screen saver is running")


def _show_activity(bus: Bus) -> None:
    if _ask_savers(bus, "SimulateUserActivity"):
        return
    # GNOME has no such method, but restarts its timer when an inhibition ends.
    (cookie,) = bus.call(_SCREEN_SAVERS[0], "Inhibit", "ss", "gestured", "A gesture was made")

    def end() -> None:
        with contextlib.suppress(DesktopError, OSError, EOFError):  # it also ends with the connection
            bus.call(_SCREEN_SAVERS[0], "UnInhibit", "u", cookie)

    timer = threading.Timer(_INHIBITION, end)
    timer.daemon = True
    timer.start()
