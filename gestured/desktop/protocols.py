"""What the rest of gestured may ask of a desktop."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from gestured.actions import Action, DesktopAction
from gestured.errors import GesturedError

# Reasons to keep the camera closed.
Absence = Literal["suspended", "locked", "other_session", "lid_closed", "on_battery"]


class DesktopError(GesturedError):
    """The desktop could not do what was asked. The message says why, and how to mend it."""


@dataclass(frozen=True)
class App:
    """The focused application. Both fields are empty when no window has the focus.

    `name` is the platform's own: the X11 class (`Chromium`), the Wayland app id (`org.mozilla.firefox`),
    the Windows program without `.exe` (`msedge`), or the macOS name (`Google Chrome`).
    """

    name: str = ""
    title: str = ""


@dataclass(frozen=True)
class UnknownApp:
    """This desktop does not tell which application has the focus."""

    reason: str


class Desktop(Protocol):
    """Connects when first used, and again after a failure.

    Any thread may call any method. When a compositor or a player hangs, a call gives up after about two seconds,
    so the thread that recognises gestures should make none.
    """

    name: str

    def obstacle(self, action: Action) -> str | None:
        """Why this desktop can never perform the action, if so. Quick: it connects to nothing."""

    def prepare(self, actions: Iterable[Action]) -> None:
        """Gets ready for these actions; call it whenever the bindings change, and after an unlock.

        It may ask the user for permission and wait up to two minutes for the answer. Raises DesktopError
        when some of the actions will not work; the others still do.
        """

    def perform(self, action: DesktopAction, gesture: str = "", app: str = "") -> None:
        """Does it, or raises DesktopError. Commands get `gesture` and `app` as GESTURED_GESTURE and GESTURED_APP."""

    def focused_app(self) -> App | UnknownApp:
        """Never raises."""

    def finds(self, absence: Absence) -> bool:
        """Whether that is the case now. Never raises, and is cheap enough to ask twice a second."""

    def delay_sleep(self, wanted: bool) -> None:
        """While this is on, a suspend waits, for a few seconds at most. Never raises."""

    def reset_idle_timer(self) -> None:
        """Tells the screen saver that someone is there. Never raises."""

    def release(self) -> None:
        """Cuts short any typing in progress, and returns once no key or button is down. Never raises."""

    def close(self) -> None:
        """Releases, and ends every connection. Never raises."""
