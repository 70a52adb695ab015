"""What the Wayland rigs share."""

import contextlib

from gestured.desktop.wayland.keymap import read_keymap
from tests.rigs.rig import Rig, until
from tests.rigs.windows import Wev

_ON_Y_AND_Q = {"us": "yq", "de": "zq", "fr": "ya", "ru": "нй"}  # two keys that tell the layouts apart


class WaylandRig(Rig):
    @contextlib.contextmanager
    def window(self):
        """A focused window under the pointer that records the input it gets."""
        with self.running("stdbuf", "-oL", "wev") as process:
            until(lambda: "wl_keyboard] enter" in process.log.read_text(errors="replace"), "wev to get the focus")
            self.point_at_window()
            yield Wev(process.log, "wev")

    def point_at_window(self):
        pass

    def wait_for_layouts(self, layouts):
        wanted = [_ON_Y_AND_Q[name] for name in layouts]

        def loaded():
            keymap, _ = read_keymap()
            letters = [chr(y[0] & 0xFFFF) + chr(q[0] & 0xFFFF) for y, q in zip(keymap[21], keymap[16], strict=True)]
            return letters in (wanted, [*wanted, "yq"])  # GNOME adds a US layout

        until(loaded, f"the layouts {layouts}")
