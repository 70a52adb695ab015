"""The tray icon on Linux: a StatusNotifierItem."""

import functools
from collections.abc import Callable

import numpy as np
from dbus_fast import Message, Variant

from gestured.desktop.linux.bus import DAEMON, Address, Bus, BusError
from gestured.ui import dbus_menu
from gestured.ui.icons import icon
from gestured.ui.menu import TrayContent

WATCHER = Address("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher")
_PATH, _INTERFACE = "/StatusNotifierItem", "org.kde.StatusNotifierItem"
_SIZES = (22, 32, 64)
_PIXMAPS = "a(iiay)"
_CONSTANTS = {
    "Category": Variant("s", "ApplicationStatus"),
    "Id": Variant("s", "gestured"),
    "Status": Variant("s", "Active"),
    "ItemIsMenu": Variant("b", True),
    "Menu": Variant("o", dbus_menu.PATH),
    # GNOME shows no icon unless these exist.
    "WindowId": Variant("i", 0),
    **dict.fromkeys(("OverlayIconPixmap", "AttentionIconPixmap"), Variant(_PIXMAPS, [])),
    **dict.fromkeys(
        ("IconName", "IconThemePath", "OverlayIconName", "AttentionIconName", "AttentionMovieName"), Variant("s", "")
    ),
}


class StatusNotifier:
    def __init__(self, on_outdated: Callable[[], None]) -> None:
        self._on_outdated = on_outdated
        self._bus = Bus()
        self._menu = dbus_menu.DBusMenu(self._bus, on_opening=on_outdated)
        self._shown = ("", "")
        self._properties = _CONSTANTS
        self._is_registered = False
        self._bus.export(_PATH, _INTERFACE, lambda: self._properties, {})
        self._bus.listen(DAEMON.interface, "NameOwnerChanged", self._forget_panel, about=WATCHER.service)
        self._bus.listen(WATCHER.interface, "StatusNotifierHostRegistered", lambda _: on_outdated())

    def show(self, content: TrayContent) -> bool:
        """Whether there is a panel to show it."""
        self._menu.show(content.items)
        if (content.look, content.title) != self._shown:
            self._shown = content.look, content.title
            self._properties = _CONSTANTS | {
                "Title": Variant("s", content.title),
                "ToolTip": Variant(f"(s{_PIXMAPS}ss)", ["", [], content.title, ""]),
                "IconPixmap": Variant(_PIXMAPS, [[size, size, _argb(content.look, size)] for size in _SIZES]),
            }
            for signal in ("NewTitle", "NewToolTip", "NewIcon"):
                self._bus.emit(_PATH, _INTERFACE, signal)
        if not self._is_registered and self._is_panel_ready():
            self._is_registered = True  # first, since the panel may go again during the call
            try:
                self._bus.call(WATCHER, "RegisterStatusNotifierItem", "s", self._bus.name)
            except BusError:
                self._is_registered = False
        return self._is_registered

    def close(self) -> None:
        self._bus.close()

    def _is_panel_ready(self) -> bool:
        """waybar accepts an icon that comes while it is still starting, and never shows it."""
        try:
            return self._bus.get(WATCHER, "IsStatusNotifierHostRegistered")
        except BusError:
            return True  # the registration will tell

    def _forget_panel(self, _signal: Message) -> None:
        self._is_registered = False
        self._on_outdated()


@functools.cache
def _argb(look: str, size: int) -> bytes:
    return np.roll(icon(look, size), 1, axis=2).tobytes()
