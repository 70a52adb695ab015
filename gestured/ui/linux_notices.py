"""Shows notices through org.freedesktop.Notifications."""

import html
from contextlib import suppress

from dbus_fast import Variant

from gestured.desktop import DesktopError
from gestured.desktop.link import Link
from gestured.desktop.linux.bus import Address, Bus
from gestured.ui.notices import Notice

_SERVER = Address(
    "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications", activate=True
)
_BRIEF, _SERVERS_CHOICE = 1500, -1  # milliseconds


class LinuxNotices:
    def __init__(self) -> None:
        self._link = Link("the notification service", Bus)
        self._shown = {False: 0, True: 0}  # the ids to replace: the last news, and the last problem

    def show(self, notice: Notice) -> None:
        with suppress(DesktopError):  # many desktops have no such service
            self._link.call(lambda bus: self._send(bus, notice))

    def close(self) -> None:
        self._link.close()

    def _send(self, bus: Bus, notice: Notice) -> None:
        (capabilities,) = bus.call(_SERVER, "GetCapabilities")
        body = html.escape(notice.body, quote=False) if "body-markup" in capabilities else notice.body
        hints = {"transient": Variant("b", not notice.is_problem), "suppress-sound": Variant("b", True)}
        (self._shown[notice.is_problem],) = bus.call(
            _SERVER,
            "Notify",
            "susssasa{sv}i",
            *("gestured", self._shown[notice.is_problem], "camera-web", notice.title, body, [], hints),
            _SERVERS_CHOICE if notice.is_problem else _BRIEF,
        )
