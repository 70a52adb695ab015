"""sway, Hyprland and their relatives: a virtual keyboard and pointer, and the foreign-toplevel list."""

from gestured.desktop.link import Link
from gestured.desktop.linux.media import LinuxMedia
from gestured.desktop.linux.screen import LinuxScreen
from gestured.desktop.parts import Parts
from gestured.desktop.wlroots.device import VirtualDevice
from gestured.desktop.wlroots.focus import ToplevelFocus


def parts() -> Parts:
    return Parts(
        Link("the compositor", VirtualDevice), Link("the compositor", ToplevelFocus), LinuxScreen(), LinuxMedia()
    )
