"""The pynput device, which Windows and macOS share, on Xvfb."""

import contextlib
import dataclasses
import importlib.util

import pytest

from gestured.desktop import x11
from gestured.desktop.desktop import Desktop
from gestured.desktop.link import Link
from gestured.desktop.portable.media import MediaKeys
from tests.rigs.x11 import X11Rig


class PynputRig(X11Rig):
    desktop = "pynput"

    def boot(self):
        if not importlib.util.find_spec("pynput"):
            pytest.skip("not installed: pynput (on Linux, pip install --no-deps pynput)")
        super().boot()
        with pytest.MonkeyPatch.context() as patch:
            self.enter(patch)
            from pynput import keyboard, mouse  # it needs a display as it loads

        # Collected after the server has gone, a controller would complain that it cannot close its display.
        keyboard.Controller.__del__ = mouse.Controller.__del__ = lambda self: None

    @contextlib.contextmanager
    def connected(self):
        from gestured.desktop.portable.device import PynputDevice

        device = Link("pynput", PynputDevice)
        parts = dataclasses.replace(x11.parts(), device=device, media=MediaKeys(device, percent_per_press=6.25))
        with contextlib.closing(Desktop("macos", lambda: parts)) as desktop:
            yield desktop
