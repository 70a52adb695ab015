"""The keyboard and pointer behind the RemoteDesktop portal, on GNOME and KDE."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from dbus_fast import Variant

from gestured.actions import Button, Direction
from gestured.desktop.linux.keycodes import (
    BUTTONS,
    CAPS_LOCK_BIT,
    MODIFIER_BITS,
    NUM_LOCK_BIT,
    NUMBER_KEYS,
    PIXELS_PER_AXIS_UNIT,
    WHEEL,
    keysym_of,
)
from gestured.desktop.linux.layout import US_LAYOUT, Layout, Position
from gestured.desktop.parts import SCROLL_ENDS, Step, tap
from gestured.desktop.values import DesktopError, Monitor
from gestured.desktop.wayland.keymap import read_keymap
from gestured.desktop.wayland.monitors import read_monitors
from gestured.desktop.wayland.portal import Portal
from gestured.desktop.wayland.wire import Wire
from gestured.keys import Chord

_BY_CODE, _BY_KEYSYM = "NotifyKeyboardKeycode", "NotifyKeyboardKeysym"
_LETTING_GO = 1.5  # seconds to wait for the user to release a modifier, which the portal cannot do for them
_POLL = 0.02  # seconds
# The usual keymaps name these after what laptops use them for, so a real F13 key also arrives as XF86Tools.
_KNOWN_BY_PLACE = {f"f{number}" for number in range(13, 21)}


class Compositor(Protocol):
    """What Wayland tells only the focused window, and each desktop has its own way to ask for."""

    # Whether it finds the key for a character itself. Then a wrong `active_group` cannot press a wrong key.
    finds_keysyms: bool

    def active_group(self) -> int:
        """Which of the keymap's layouts is in force."""

    def modifiers(self) -> int | None:
        """The bits of those that are held or locked; None where it does not tell."""

    def pointer(self) -> tuple[float, float] | None: ...

    def close(self) -> None: ...


class PortalDevice:
    def __init__(self, portal: Portal, compositor: Compositor) -> None:
        self._portal = portal
        self._compositor = compositor
        self._held: set[Button] = set()
        self._scrolled_at: float | None = None

    def ping(self) -> None:
        Wire().close()

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        self._portal.require_session()
        keymap, native_keysyms = read_keymap()
        layout = Layout(keymap, self._compositor.active_group())
        steps: list[Step] = []
        for chord in chords:
            position = _place(chord, layout, as_text)
            # A shortcut that is the same key on all the user's layouts is right whichever is in force.
            is_certain = len(chord.key) > 1 or (not as_text and layout.has_one_place(chord.key))
            if self._compositor.finds_keysyms and not is_certain and position.group == layout.group:
                modifiers = _modifier_keys(chord, layout, replace(position, level=0))
                key = _BY_KEYSYM, native_keysyms[keysym_of(chord.key)]
            else:
                modifiers, key = _modifier_keys(chord, layout, position), (_BY_CODE, position.code)
            steps.append(partial(self._tap, layout, chord, [*((_BY_CODE, code) for code in modifiers), key]))
        return steps

    def click(self, button: Button, count: int) -> None:
        self._await_free_hands()
        for _ in range(count):
            tap([("NotifyPointerButton", BUTTONS[button])], self._set_down)

    def scroll(self, direction: Direction, notches: int) -> None:
        axis, sign = WHEEL[direction]
        self._await_free_hands()
        self._portal.notify("NotifyPointerAxisDiscrete", "ui", axis, sign * notches)

    def set_button(self, button: Button, down: bool) -> None:
        self._held = self._held | {button} if down else self._held - {button}
        self._portal.is_needed = bool(self._held)
        self._set_down(("NotifyPointerButton", BUTTONS[button]), down)

    def move(self, x: float, y: float) -> None:
        self._portal.notify("NotifyPointerMotion", "dd", float(x), float(y))

    def scroll_smoothly(self, x: float, y: float) -> None:
        if self._scrolled_at is None or time.monotonic() - self._scrolled_at > SCROLL_ENDS:
            self._await_free_hands()
            # Programs take this for a touchpad, and keep to one element until told that the fingers have lifted.
            # Told at once, they would coast on by themselves.
            if self._scrolled_at is not None:
                self._portal.notify("NotifyPointerAxis", "dd", 0.0, 0.0, finish=Variant("b", True))
        self._scrolled_at = time.monotonic()
        self._portal.notify("NotifyPointerAxis", "dd", x / PIXELS_PER_AXIS_UNIT, y / PIXELS_PER_AXIS_UNIT)

    def position(self) -> tuple[float, float] | None:
        return self._compositor.pointer()

    def monitors(self) -> list[Monitor]:
        return read_monitors()

    def show_activity(self) -> None:
        if self._portal.is_open:
            self.move(0, 0)

    def close(self) -> None:
        self._compositor.close()

    def _tap(self, layout: Layout, chord: Chord, keys: list[tuple[str, int]]) -> None:
        state = self._await_free_hands(chord.modifiers)
        lock = None
        if state is not None and state & CAPS_LOCK_BIT and len(chord.key) == 1:
            lock = layout.find("caps_lock")
        elif state is not None and not state & NUM_LOCK_BIT and chord.key in NUMBER_KEYS:
            lock = layout.find("num_lock")
        toggle = partial(tap, [(_BY_CODE, lock.code)] if lock else [], self._set_down)
        toggle()
        tap(keys, self._set_down)
        toggle()

    def _await_free_hands(self, wanted: Sequence[str] = ()) -> int | None:
        """Returns the modifiers once the user holds none but those that are wanted anyway."""
        harmless = sum({MODIFIER_BITS[name] for name in wanted})
        give_up = time.monotonic() + _LETTING_GO
        while (state := self._compositor.modifiers()) is not None:
            held = next((name for name, bit in MODIFIER_BITS.items() if state & bit & ~harmless), None)
            if not held:
                break
            if time.monotonic() > give_up:
                raise DesktopError(f"stopped, because {held} is held down and would change what arrives")
            time.sleep(_POLL)
        return state

    def _set_down(self, key: tuple[str, int], down: bool) -> None:
        method, number = key
        self._portal.notify(method, "iu", number, int(down))


def _modifier_keys(chord: Chord, layout: Layout, position: Position) -> list[int]:
    codes = []
    for name in layout.modifiers_for(chord, position):
        if (code := layout.modifier_key(name, position.group)) is None:
            raise DesktopError(f"the keyboard layout has no {name} key")
        codes.append(code)
    if sum(map(layout.switches_layout, codes)) > 1:
        raise DesktopError(f"{chord} would switch your keyboard layout, and this desktop has no other way to send it")
    return list(dict.fromkeys(codes))


def _place(chord: Chord, layout: Layout, as_text: bool) -> Position:
    """On a layout without Latin letters, a shortcut is the key that has the letter on a Latin one, as for a person."""
    position = layout.find(chord.key)
    if position and position.group == layout.group:
        return position
    usual = position or US_LAYOUT.find(chord.key)
    if usual and not as_text and "a" <= chord.key <= "z" and len(chord.key) == 1:
        return usual
    # The usual place of a key that the user has remapped away would give another key.
    if usual and len(chord.key) > 1 and (position or chord.key in _KNOWN_BY_PLACE or layout.is_unused(usual.code)):
        return usual
    raise DesktopError(f'the keyboard layout in force has no "{chord.key}", and this desktop can send only what it has')
