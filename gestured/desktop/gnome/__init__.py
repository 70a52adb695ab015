"""GNOME on Wayland: input through the portal, the focused window from our Shell extension."""

from gestured.desktop.gnome.focus import ExtensionFocus
from gestured.desktop.gnome.layout import active_group
from gestured.desktop.link import Link
from gestured.desktop.linux.media import LinuxMedia
from gestured.desktop.linux.screen import LinuxScreen
from gestured.desktop.parts import Parts
from gestured.desktop.wayland.device import PortalDevice
from gestured.desktop.wayland.portal import Portal


def parts() -> Parts:
    portal = Portal()
    return Parts(
        Link("GNOME Shell", lambda: PortalDevice(portal, active_group, trust_keysyms=True)),
        Link("GNOME Shell", ExtensionFocus),
        LinuxScreen(),
        LinuxMedia(),
        portal,
    )
