"""X11: input by XTEST, the focused window by EWMH."""

from gestured.desktop.link import Link
from gestured.desktop.linux.media import LinuxMedia
from gestured.desktop.linux.screen import LinuxScreen
from gestured.desktop.parts import Parts
from gestured.desktop.x11.device import XTestDevice
from gestured.desktop.x11.focus import EwmhFocus


def parts() -> Parts:
    return Parts(Link("the X server", XTestDevice), Link("the X server", EwmhFocus), LinuxScreen(), LinuxMedia())
