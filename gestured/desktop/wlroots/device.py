"""A virtual keyboard and pointer. Each step reaches the compositor in one write, so even a kill leaves no key down."""

import os
import time
from collections.abc import Mapping, Sequence
from functools import partial

from gestured.actions import Button, Direction
from gestured.desktop.linux.borrowed_keys import BorrowedKeys
from gestured.desktop.linux.janitor import Janitor
from gestured.desktop.linux.keycodes import BUTTONS, NAMED, PIXELS_PER_AXIS_UNIT, WHEEL
from gestured.desktop.linux.layout import Layout, Position, one_group
from gestured.desktop.parts import SCROLL_ENDS, Remainder, Step, tap
from gestured.desktop.values import DesktopError, Monitor
from gestured.desktop.wayland.monitors import read_monitors
from gestured.desktop.wayland.wire import Wire
from gestured.desktop.wlroots.keymap import MODIFIER_MASKS, SPARE_PLACES, keymap_text, keys_with
from gestured.keys import Chord

_KEYBOARDS, _POINTERS = "zwp_virtual_keyboard_manager_v1", "zwlr_virtual_pointer_manager_v1"
_CREATE = 0  # each manager's request
_KEYMAP, _KEY, _MODIFIERS = 0, 1, 2  # the keyboard's requests
_MOTION, _BUTTON, _AXIS, _FRAME, _AXIS_SOURCE, _AXIS_DISCRETE = 0, 2, 3, 4, 5, 7  # the pointer's
_XKB_FORMAT = 1
_WHEEL_SOURCE, _CONTINUOUS_SOURCE = 0, 2
_NOTCH = 15  # the distance that libinput reports for one notch
_FIXED_POINT = 256
_UNUSED_MODIFIER = 0x20


class VirtualDevice:
    def __init__(self) -> None:
        self._wire = Wire()
        if not self._wire.offers(_KEYBOARDS):
            self._wire.close()
            raise DesktopError(
                "this Wayland compositor offers no virtual keyboard; if it has a RemoteDesktop portal, "
                'name the desktop "gnome" or "kde", and otherwise log in with X11'
            )
        seat = self._wire.bind("wl_seat")
        self._keyboard, self._pointer = (
            self._wire.create(self._wire.bind(name), _CREATE, seat) if self._wire.offers(name) else 0
            for name in (_KEYBOARDS, _POINTERS)
        )
        self._modifiers = 0
        self._scrolled_at = 0.0
        self._motion = Remainder()
        self._lent: Mapping[Position, int] = {}
        self._borrowed = BorrowedKeys(self._upload_keymap)
        self._keys = keys_with(())
        self._upload_keymap({})
        self._held: set[Button] = set()
        self._janitor = Janitor("gestured.desktop.wayland.cleanup", "wlroots")

    def ping(self) -> None:
        self._wire.roundtrip()

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        self._keys = keys_with(chord.key for chord in chords)
        layout = one_group(self._keys)
        # sway puts the user's layout on every keyboard, ours too, whenever its input settings change.
        restore_keymap = partial(self._upload_keymap, self._lent)
        return [restore_keymap, *self._borrowed.plan(chords, layout, SPARE_PLACES, partial(self._tap, layout))]

    def click(self, button: Button, count: int) -> None:
        self._clear_modifiers()
        for _ in range(count):
            tap([BUTTONS[button]], lambda code, down: self._point(_BUTTON, code, down))
        self._wire.roundtrip()

    def scroll(self, direction: Direction, notches: int) -> None:
        axis, sign = WHEEL[direction]
        self._clear_modifiers()
        for _ in range(notches):
            self._point(_AXIS_DISCRETE, axis, sign * _NOTCH * _FIXED_POINT, sign, source=_WHEEL_SOURCE)
        self._wire.roundtrip()

    def set_button(self, button: Button, down: bool) -> None:
        self._point(_BUTTON, BUTTONS[button], down)
        self._janitor.note(*self._held, button)
        self._wire.roundtrip()
        self._held = self._held | {button} if down else self._held - {button}
        self._janitor.note(*self._held)

    def move(self, x: float, y: float) -> None:
        self._point(_MOTION, *self._motion.whole(x * _FIXED_POINT, y * _FIXED_POINT))
        self._wire.roundtrip()

    def scroll_smoothly(self, x: float, y: float) -> None:
        if time.monotonic() - self._scrolled_at > SCROLL_ENDS:
            self._clear_modifiers()
        self._scrolled_at = time.monotonic()
        for axis, pixels in enumerate((y, x)):
            if distance := round(pixels / PIXELS_PER_AXIS_UNIT * _FIXED_POINT):
                self._point(_AXIS, axis, distance, source=_CONTINUOUS_SOURCE)
        self._wire.roundtrip()

    def position(self) -> None:
        """No protocol tells it."""

    def monitors(self) -> list[Monitor]:
        return read_monitors()

    def show_activity(self) -> None:
        if self._pointer:
            self.move(0, 0)

    def close(self) -> None:
        self._wire.close()
        self._janitor.close()

    def _tap(self, layout: Layout, chord: Chord, position: Position) -> None:
        modifiers = (NAMED[name].code for name in layout.modifiers_for(chord, position))
        tap([*modifiers, position.code], self._set_down)
        self._wire.roundtrip()

    def _clear_modifiers(self) -> None:
        """The pointer has the modifiers of the keyboard that last changed, and the user may hold Ctrl on theirs."""
        for modifiers in (_UNUSED_MODIFIER, 0):
            self._wire.request(self._keyboard, _MODIFIERS, modifiers, 0, 0, 0)

    def _set_down(self, code: int, down: bool) -> None:
        self._wire.request(self._keyboard, _KEY, _milliseconds(), code, down)
        # The compositor does not work out a virtual keyboard's modifiers from its keys.
        if mask := MODIFIER_MASKS.get(code):
            self._modifiers = self._modifiers | mask if down else self._modifiers & ~mask
            self._wire.request(self._keyboard, _MODIFIERS, self._modifiers, 0, 0, 0)

    def _point(self, opcode: int, *arguments: int, source: int | None = None) -> None:
        if not self._pointer:
            raise DesktopError("this compositor lets no program move the pointer, click or scroll; bind keys instead")
        self._wire.request(self._pointer, opcode, _milliseconds(), *arguments)
        if source is not None:  # afterwards: wlroots and Hyprland apply it to the axis that was named last
            self._wire.request(self._pointer, _AXIS_SOURCE, source)
        self._wire.request(self._pointer, _FRAME)

    def _upload_keymap(self, lent: Mapping[Position, int]) -> None:
        self._lent = lent
        with os.fdopen(os.memfd_create("keymap"), "wb", buffering=0) as file:
            self._wire.request(self._keyboard, _KEYMAP, _XKB_FORMAT, file.write(keymap_text(self._keys, lent)))
            self._wire.roundtrip([file.fileno()])


def _milliseconds() -> int:
    return time.monotonic_ns() // 1_000_000
