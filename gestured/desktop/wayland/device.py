"""The keyboard and pointer behind the RemoteDesktop portal, on GNOME and KDE."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gestured.actions import Button, Direction
from gestured.desktop.linux.bus import Bus
from gestured.desktop.linux.keycodes import BUTTONS, NAMED, WHEEL, keysym_of
from gestured.desktop.linux.layout import US_LAYOUT, Layout, Position
from gestured.desktop.parts import Step, tap
from gestured.desktop.protocols import DesktopError
from gestured.desktop.wayland.keymap import read_keymap
from gestured.desktop.wayland.portal import Portal
from gestured.desktop.wayland.wire import Wire
from gestured.keys import Chord

_BY_CODE, _BY_KEYSYM = "NotifyKeyboardKeycode", "NotifyKeyboardKeysym"


class PortalDevice:
    def __init__(self, portal: Portal, active_group: Callable[[Bus], int], *, trust_keysyms: bool) -> None:
        """Wayland tells only the focused window which layout is in force, so `active_group` asks the desktop.

        With `trust_keysyms` the desktop finds the key for a character itself, so that a wrong answer there
        cannot press a wrong key.
        """
        self._portal = portal
        self._active_group = active_group
        self._trust_keysyms = trust_keysyms
        self._bus = Bus()

    def ping(self) -> None:
        Wire().close()

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        self._portal.require_session()
        keymap, native_keysyms = read_keymap()
        layout = Layout(keymap, self._active_group(self._bus))
        steps: list[Step] = []
        for chord in chords:
            position = _place(chord, layout, as_text)
            # A shortcut that is the same key on all the user's layouts is right whichever is in force.
            is_certain = chord.key in NAMED or (not as_text and layout.has_one_place(chord.key))
            if self._trust_keysyms and not is_certain and position.group == layout.group:
                *modifiers, _ = layout.codes(chord, replace(position, level=0))
                keys = [*((_BY_CODE, code) for code in modifiers), (_BY_KEYSYM, native_keysyms[keysym_of(chord.key)])]
            else:
                keys = [(_BY_CODE, code) for code in layout.codes(chord, position)]
            steps.append(partial(tap, keys, self._set_down))
        return steps

    def click(self, button: Button, count: int) -> None:
        for _ in range(count):
            tap([("NotifyPointerButton", BUTTONS[button])], self._set_down)

    def scroll(self, direction: Direction, notches: int) -> None:
        axis, sign = WHEEL[direction]
        self._portal.notify("NotifyPointerAxisDiscrete", "ui", axis, sign * notches)

    def move(self, x: int, y: int) -> None:
        self._portal.notify("NotifyPointerMotion", "dd", float(x), float(y))

    def show_activity(self) -> None:
        if self._portal.is_open:
            self.move(0, 0)

    def close(self) -> None:
        self._bus.close()

    def _set_down(self, key: tuple[str, int], down: bool) -> None:
        method, number = key
        self._portal.notify(method, "iu", number, int(down))


def _place(chord: Chord, layout: Layout, as_text: bool) -> Position:
    """On a layout without Latin letters, a shortcut is the key that has the letter on a Latin one, as for a person."""
    position = layout.find(chord.key)
    if position and position.group == layout.group:
        return position
    is_shortcut = not as_text and (chord.key in NAMED or "a" <= chord.key <= "z")
    if is_shortcut and (usual := position or US_LAYOUT.find(chord.key)):
        return usual
    raise DesktopError(f'the keyboard layout in force has no "{chord.key}", and this desktop can send only what it has')
