"""KDE Plasma on Wayland: input through the portal, the focused window from a KWin script."""

from gestured.desktop.kde.focus import ScriptFocus
from gestured.desktop.kde.layout import active_group
from gestured.desktop.link import Link
from gestured.desktop.linux.media import LinuxMedia
from gestured.desktop.linux.screen import LinuxScreen
from gestured.desktop.parts import Parts
from gestured.desktop.wayland.device import PortalDevice
from gestured.desktop.wayland.portal import Portal


def parts() -> Parts:
    portal = Portal()
    return Parts(
        Link("KWin", lambda: PortalDevice(portal, active_group, trust_keysyms=False)),
        Link("KWin", ScriptFocus),
        LinuxScreen(),
        LinuxMedia(),
        portal,
    )
