"""Which of the user's keyboard layouts is in force."""

from contextlib import suppress
from dataclasses import replace

from dbus_fast import unpack_variants

from gestured.desktop.gnome.focus import EXTENSION
from gestured.desktop.linux.bus import Bus, BusError
from gestured.desktop.wayland.portal import PORTAL

_SETTINGS = replace(PORTAL, interface="org.freedesktop.portal.Settings")
_SCHEMA = "org.gnome.desktop.input-sources"
_LAYOUTS_PER_KEYMAP = 3  # the Shell loads the user's layouts in threes, with a Latin one after them


def active_group(bus: Bus) -> int:
    for ask in (_ask_extension, _last_chosen):
        with suppress(BusError):
            return ask(bus) % _LAYOUTS_PER_KEYMAP
    return 0


def _ask_extension(bus: Bus) -> int:
    return bus.call(EXTENSION, "GetLayout")[0]


def _last_chosen(bus: Bus) -> int:
    """The Shell keeps this only while IBus runs, and not for layouts that change with the window."""
    settings = unpack_variants(bus.call(_SETTINGS, "ReadAll", "as", [_SCHEMA])[0]).get(_SCHEMA, {})
    sources = settings.get("sources", [])
    return next((sources.index(source) for source in settings.get("mru-sources", []) if source in sources), 0)
