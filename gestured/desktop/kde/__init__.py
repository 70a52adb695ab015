"""KDE Plasma on Wayland: input through the portal, the focused window from a KWin script."""

from gestured.desktop.kde.focus import ScriptFocus
from gestured.desktop.kde.layout import active_group
from gestured.desktop.parts import Parts
from gestured.desktop.wayland.parts import portal_parts


def parts() -> Parts:
    return portal_parts("KWin", ScriptFocus, active_group, trust_keysyms=False)
