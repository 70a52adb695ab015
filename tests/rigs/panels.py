"""Real panels whose only content is a tray, in the top left corner. What they show is read off the screen."""

import contextlib

import numpy as np
from Xlib import X

from gestured.ui.icons import icon
from tests.rigs.rig import require, until

_CORNER = 30  # pixels
_ICON = (10, 15)


class _Panel:
    def __init__(self, rig):
        self._rig = rig

    def __exit__(self, *error):
        self._rig.stop(self._process)

    def shows(self, state):
        colour = icon(state, 64)[32, 4, 2::-1].astype(int)
        return (abs(self._corner() - colour).max(axis=2) < 6).sum() > 20


class Waybar(_Panel):
    def __enter__(self):
        require("waybar", "grim")
        (config := self._rig.home / "waybar.json").write_text(
            '{"layer": "top", "height": 30, "modules-left": ["tray"]}'
        )
        (style := self._rig.home / "waybar.css").write_text("window#waybar {background: black;}")
        self._process = self._rig.start("waybar", "-c", str(config), "-s", str(style))
        return self

    def open_menu(self, reaching):
        """Returns once the menu, which is white, covers that point."""
        x, y = reaching

        def is_open():
            if self._rig.screenshot()[y - 8 : y + 8, x : x + 80].mean() > 150:
                return True
            return self._rig.click_at(*_ICON)

        until(is_open, "the menu", interval=1)

    def _corner(self):
        return self._rig.screenshot()[:_CORNER, :_CORNER]


class Trayer(_Panel):
    def __enter__(self):
        require("trayer")
        self._process = self._rig.start("trayer", "--edge", "top", "--align", "left", "--height", str(_CORNER))
        return self

    def click(self):
        self._rig.run("xdotool", "mousemove", *map(str, _ICON), "click", "1")

    def _corner(self):
        with contextlib.closing(self._rig.display()) as display:
            image = display.screen().root.get_image(0, 0, _CORNER, _CORNER, X.ZPixmap, 0xFFFFFFFF)
        return np.frombuffer(image.data, np.uint8).reshape(_CORNER, _CORNER, 4)[..., :3]
