"""The keyboard on X11, where XTEST shares one state with the user's own keys."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from Xlib import X
from Xlib.display import Display

from gestured.actions import Keys
from gestured.desktop.linux.borrowed_keys import BorrowedKeys
from gestured.desktop.linux.keycodes import CAPS_LOCK_BIT, MODIFIER_BITS, NUM_LOCK_BIT, NUMBER_KEYS, XKB_OFFSET
from gestured.desktop.linux.layout import Layout, Position
from gestured.desktop.parts import Step
from gestured.desktop.values import FOCUS_MOVED, DesktopError
from gestured.desktop.x11.focus import window_with_the_keys
from gestured.desktop.x11.grabs import Grabs
from gestured.desktop.x11.held_keys import HeldKeys
from gestured.desktop.x11.loans import Loans
from gestured.desktop.x11.xinput import XInput
from gestured.desktop.x11.xkb import Locks, Xkb
from gestured.keys import Chord

_LOCK_KEYS = {"caps_lock": CAPS_LOCK_BIT, "num_lock": NUM_LOCK_BIT}


@dataclass(frozen=True)
class _Keys:
    layout: Layout
    bits: Mapping[int, int]  # the modifier bits of each key that has any
    unused: Sequence[int]


class XTestKeyboard:
    def __init__(self, display: Display, xinput: XInput) -> None:
        self._display = display
        self._xinput = xinput
        self._xkb = Xkb(display)
        self._grabs = Grabs(display)
        self._held = HeldKeys()
        self._loans = Loans(display, self._xkb)
        self._borrowed = BorrowedKeys(self._loans.install)

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        keys = self._read_keys()
        levels = (0, 1) if as_text else (0,)  # the shifted level would add shift to a shortcut
        places = [Position(code, level, keys.layout.group) for level in levels for code in keys.unused]
        window = window_with_the_keys(self._display) if as_text or Keys(tuple(chords)).is_only_text else None
        tap = partial(self._tap, keys, window)
        return [self._forget_stale_keys, *self._borrowed.plan(chords, keys.layout, places, tap)]

    @contextlib.contextmanager
    def without_modifiers(self) -> Iterator[None]:
        """For a click or the wheel: Ctrl would make it a zoom, and Alt a move of the window."""
        with self._grabs.while_unlocked():
            locks, down = self._xkb.locks(), self._xinput.keys_down()
            plain = Locks(locks.group, locks.locked & (NUM_LOCK_BIT | CAPS_LOCK_BIT))
            with self._lifting(down, self._read_keys().layout if down else None), self._locking(locks, plain):
                yield
                if down or locks != plain:  # a window manager may hold the click back, and it gets the later modifiers
                    self._grabs.let_window_manager_finish(self._grabs.is_pointer_grabbed)

    def close(self) -> None:
        self._borrowed.take_back()

    def _read_keys(self) -> _Keys:
        keymap, bits = self._xkb.keymap()
        keymap = {**keymap, **dict.fromkeys(self._loans.codes(keymap), ())}
        unused = [code for code, groups in keymap.items() if not groups and code > 0 and code not in bits]
        return _Keys(Layout(keymap, self._xkb.locks().group), bits, unused)

    def _tap(self, keys: _Keys, window: int | None, chord: Chord, position: Position) -> None:
        """With a `window`, the key goes there or nowhere: no program can move the focus between the look and it."""
        modifiers, bits = _press_or_lock(keys, chord, position)
        with self._grabs.while_unlocked():
            if window is not None and window != window_with_the_keys(self._display):
                raise DesktopError(FOCUS_MOVED)
            # Caps Lock, sticky keys and the user's other layouts would change what the keys mean.
            locks = self._xkb.locks()
            kept = locks.locked & (NUM_LOCK_BIT | _LOCK_KEYS.get(chord.key, 0))
            plain = Locks(position.group, kept | (NUM_LOCK_BIT if chord.key in NUMBER_KEYS else 0))
            with self._lifting(self._xinput.keys_down(), keys.layout, {position.code}), self._locking(locks, plain):
                self._set_down(modifiers, True)
                with self._locking(plain, plain._replace(locked=plain.locked | bits)):
                    was_free = bool(chord.modifiers) and not self._grabs.is_keyboard_grabbed()
                    self._set_down([position.code], True)
                    is_shortcut = was_free and self._grabs.is_keyboard_grabbed()
                    # A window manager gets all keys for as long as its shortcut's own key is down. Alt+Tab waits for
                    # the release of Alt, and would miss one that came after Tab's and before it had caught up.
                    self._set_down([] if is_shortcut else [position.code], False)
                self._set_down(modifiers[::-1], False)
                self._set_down([position.code] if is_shortcut else [], False)
        if is_shortcut:
            self._grabs.let_window_manager_finish(self._grabs.is_keyboard_grabbed)

    @contextlib.contextmanager
    def _locking(self, old: Locks, new: Locks) -> Iterator[None]:
        self._xkb.change_locks(old, new)
        yield
        self._xkb.change_locks(new, old)

    @contextlib.contextmanager
    def _lifting(self, down: set[int], layout: Layout | None, needed: Collection[int] = ()) -> Iterator[None]:
        """Releases the modifiers that the user holds, and the needed keys; then presses the modifiers again."""
        lifted = sorted(code for code in down if code in needed or (layout and layout.changes_other_keys(code)))
        if not (lifted and layout):
            yield
            return
        by_hand = self._xinput.keys_down_by_hand()
        # Alt or Super that goes up with no key in between opens a menu, so Ctrl is tapped meanwhile.
        ctrl = layout.modifier_key("ctrl")
        between = [ctrl] if ctrl is not None and ctrl not in lifted and any(map(layout.opens_menu, lifted)) else []
        with self._keeping_locks():
            self._set_down(between, True)
            self._set_down([*between, *lifted], False)
        yield
        restored = [code for code in lifted if layout.is_modifier(code)]
        with self._keeping_locks():
            self._set_down(restored, True)
        # One that the user has let go of just now must not stay down for the next key.
        self._set_down(sorted(by_hand.intersection(restored) - self._xinput.keys_down_by_hand()), False)
        self._held.release_with_the_hand(by_hand.intersection(restored))

    @contextlib.contextmanager
    def _keeping_locks(self) -> Iterator[None]:
        """Two modifiers pressed together may be the user's way to switch the layout."""
        before = self._xkb.locks()
        yield
        self._xkb.change_locks(self._xkb.locks(), before)

    def _forget_stale_keys(self) -> None:
        """Those that `HeldKeys` has not released yet, or could not because its process had ended."""
        self._set_down(sorted(self._xinput.keys_down_by_xtest() - self._xinput.keys_down()), False)

    def _set_down(self, codes: Sequence[int], down: bool) -> None:
        for code in codes:
            self._display.xtest_fake_input(X.KeyPress if down else X.KeyRelease, code + XKB_OFFSET)


def _press_or_lock(keys: _Keys, chord: Chord, position: Position) -> tuple[list[int], int]:
    """The modifier keys to press, and the bits to lock in place of keys that are missing or would do something else."""
    codes: list[int] = []
    locked = 0
    for name in keys.layout.modifiers_for(chord, position):
        code = keys.layout.modifier_key(name, position.group)
        bit = MODIFIER_BITS[name]
        # Shift and Control are fixed bits, which xmodmap may have given to other keys. The keymap chooses the rest.
        works = code is not None and (bit not in (X.ShiftMask, X.ControlMask) or keys.bits.get(code) == bit)
        if code is not None and works and not (codes and keys.layout.has_second_job(code)):
            codes.append(code)
        else:
            locked |= keys.bits.get(code, bit) if code is not None and works else bit
    return codes, locked
