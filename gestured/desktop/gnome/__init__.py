"""GNOME on Wayland: input through the portal, the focused window from our Shell extension."""

from gestured.desktop.gnome.focus import ExtensionFocus
from gestured.desktop.gnome.layout import active_group
from gestured.desktop.parts import Parts
from gestured.desktop.wayland.parts import portal_parts


def parts() -> Parts:
    return portal_parts("GNOME Shell", ExtensionFocus, active_group, trust_keysyms=True)
