"""Puts together a desktop that takes its input through the portal."""

from collections.abc import Callable

from gestured.desktop.link import Link
from gestured.desktop.linux.bus import Bus
from gestured.desktop.linux.media import LinuxMedia
from gestured.desktop.linux.screen import LinuxScreen
from gestured.desktop.parts import Focus, Parts
from gestured.desktop.wayland.device import PortalDevice
from gestured.desktop.wayland.portal import Portal


def portal_parts(
    compositor: str, focus: Callable[[], Focus], active_group: Callable[[Bus], int], *, trust_keysyms: bool
) -> Parts:
    portal = Portal()
    return Parts(
        Link(compositor, lambda: PortalDevice(portal, active_group, trust_keysyms=trust_keysyms)),
        Link(compositor, focus),
        LinuxScreen(),
        LinuxMedia(),
        portal,
    )
