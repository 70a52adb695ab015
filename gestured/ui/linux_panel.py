"""Finds a place for the icon on a Linux desktop, whose panel may come late, restart or not exist."""

import os
from collections.abc import Callable
from contextlib import closing, suppress

from gestured.desktop import DesktopError
from gestured.desktop.link import Link
from gestured.desktop.linux.bus import DAEMON, Bus
from gestured.ui.icon_process import IconProcess
from gestured.ui.menu import TrayContent
from gestured.ui.status_notifier import WATCHER, StatusNotifier


class LinuxPanel:
    def __init__(self, fallback: IconProcess, on_outdated: Callable[[], None]) -> None:
        self._fallback = fallback
        self._notifier = Link("the panel", lambda: StatusNotifier(on_outdated))

    def show(self, content: TrayContent) -> None:
        is_shown = False
        with suppress(DesktopError):
            is_shown = self._notifier.call(lambda notifier: notifier.show(content))
        if is_shown:
            self._fallback.close()
        elif _has_xembed_tray():
            self._fallback.show(content)

    def close(self) -> None:
        self._fallback.close()
        self._notifier.close()


def describe_tray() -> str:
    """Raises where there is none."""
    with suppress(DesktopError), closing(Link("the session bus", Bus)) as link:
        if link.call(lambda bus: bus.call(DAEMON, "NameHasOwner", "s", WATCHER.service)) == [True]:
            return "StatusNotifierItem, with a menu"
    if _has_xembed_tray():
        return "an X11 tray without menus; a click pauses and resumes"
    raise DesktopError(
        "no panel shows tray icons; on GNOME, enable the AppIndicator extension\nevery menu item is also a command"
    )


def _has_xembed_tray() -> bool:
    if os.environ.get("WAYLAND_DISPLAY") or not os.environ.get("DISPLAY"):  # asking could start Xwayland
        return False
    from Xlib.display import Display  # here, as Wayland has no other use for it
    from Xlib.error import ConnectionClosedError, DisplayError

    with suppress(DisplayError, ConnectionClosedError, OSError), closing(Display()) as display:
        return bool(
            display.get_selection_owner(display.intern_atom(f"_NET_SYSTEM_TRAY_S{display.get_default_screen()}"))
        )
    return False
