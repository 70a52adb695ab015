"""The focused window. GNOME tells only its own extensions."""

from contextlib import suppress

from gestured.desktop.linux.bus import Address, Bus, BusError
from gestured.desktop.values import App, DesktopError

EXTENSION = Address("org.gnome.Shell", "/org/gestured/Focus", "org.gestured.Focus")


class ExtensionFocus:
    def __init__(self) -> None:
        self._bus = Bus()

    def focused_app(self) -> App:
        with suppress(BusError):  # the Shell keeps an older extension, with only Get, until the next login
            name, title, fullscreen, window, process = self._bus.call(EXTENSION, "GetWindow")
            return App(name, title, fullscreen, window=window, process=process)
        try:
            return App(*self._bus.call(EXTENSION, "Get"))
        except BusError as error:
            raise DesktopError(
                "GNOME names the focused app only to an extension; "
                "run `gestured doctor --install-gnome-extension`, then log out and in"
            ) from error

    def close(self) -> None:
        self._bus.close()
