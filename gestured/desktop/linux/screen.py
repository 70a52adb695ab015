"""The lock screen, the user's other absences, and the idle timer."""

import contextlib
import shutil
import threading
from collections.abc import Callable
from typing import Protocol

from gestured.desktop.link import Link
from gestured.desktop.linux.bus import Bus
from gestured.desktop.linux.lock_sources import SCREEN_SAVERS, ask_savers, lock_sources
from gestured.desktop.linux.lockers import LOCKERS, Lockers
from gestured.desktop.linux.sleep import SleepDelay
from gestured.desktop.values import Absence, DesktopError

_HEAD_START = 0.05  # seconds for the gesture's own action, which should not wait for a screen saver
_INHIBITION = 1.0  # seconds; long enough for the session manager to pass it on


class DisplayLock(Protocol):
    """A display that shows for itself whether any locker is at work."""

    def is_locked(self) -> bool: ...

    def close(self) -> None: ...


class LinuxScreen:
    def __init__(self, on_change: Callable[[], None], display: Link[DisplayLock] | None = None) -> None:
        self._display = display
        self._sources = lock_sources(on_change)
        self._lockers = Lockers()
        self._sleep_delay = SleepDelay()
        self._asking = threading.Lock()
        self._session_bus = Link("the session bus", Bus)

    def finds(self, absence: Absence) -> bool:
        with self._asking:
            if absence == "locked" and (self._lockers.any_running() or self._display_is_locked()):
                return True
            return any(source.finds(absence) for source in self._sources)

    def delay_sleep(self, wanted: bool) -> None:
        self._sleep_delay.set(wanted)

    def describe_locks(self) -> str:
        services = [source.name for source in self._sources if source.finds("locked") is not None]
        if self._display_is_locked() is not None:
            return f"watching {', '.join([*services, 'any locker that covers the screen'])}"
        if names := [*services, *filter(shutil.which, LOCKERS)]:
            return f"watching {', '.join(names)}"
        raise DesktopError(
            "neither logind nor a screen saver answers, so gestures would go on behind a lock screen; "
            "use a locker such as swaylock or i3lock, or run `gestured pause` when yours starts"
        )

    def reset_idle_timer(self) -> None:
        _later(_HEAD_START, lambda: self._session_bus.call(_show_activity))

    def close(self) -> None:
        for source in self._sources:
            source.close()
        self._sleep_delay.set(False)
        self._session_bus.close()
        if self._display:
            self._display.close()

    def _display_is_locked(self) -> bool | None:
        with contextlib.suppress(DesktopError):
            return self._display.call(lambda display: display.is_locked()) if self._display else None
        return None


def _show_activity(bus: Bus) -> None:
    if ask_savers(bus, "SimulateUserActivity"):
        return
    # GNOME has no such method, but restarts its timer when an inhibition ends.
    (cookie,) = bus.call(SCREEN_SAVERS[0], "Inhibit", "ss", "gestured", "A gesture was made")
    _later(_INHIBITION, lambda: bus.call(SCREEN_SAVERS[0], "UnInhibit", "u", cookie))


def _later(seconds: float, work: Callable[[], object]) -> None:
    def attempt() -> None:
        with contextlib.suppress(DesktopError, OSError, EOFError):  # many desktops have no screen saver on the bus
            work()

    timer = threading.Timer(seconds, attempt)
    timer.daemon = True
    timer.start()
