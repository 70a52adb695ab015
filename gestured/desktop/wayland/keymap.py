"""The user's keymap, as the compositor hands it to every client, read with the system's libxkbcommon."""

import ctypes
import functools
import os
from contextlib import ExitStack, closing
from ctypes import POINTER, c_char_p, c_int, c_uint32, c_void_p
from typing import Any

from gestured.desktop.linux.keycodes import XKB_OFFSET, keysym_of
from gestured.desktop.linux.layout import LEVEL_MODIFIERS, Keymap, Layout
from gestured.desktop.values import DesktopError
from gestured.desktop.wayland.wire import Wire
from gestured.keysyms import character_of, libxkbcommon

_GET_KEYBOARD = 1  # wl_seat's request
_KEYMAP = 0  # wl_keyboard's event
_TEXT_FORMAT = 1
_CODES = range(1, 256 - XKB_OFFSET)  # X11 programs cannot receive higher ones
_STANDARD = b"""xkb_keymap {
    xkb_keycodes { include "evdev" }; xkb_types { include "complete" };
    xkb_compat { include "complete" }; xkb_symbols { include "pc+us+inet(evdev)" };
};"""


def read_keymap() -> tuple[Keymap, dict[int, int]]:
    """The keymap with characters as `keysym_of` numbers them, and the keymap's own keysym for each of those."""
    with closing(Wire()) as wire:
        keyboard = wire.create(wire.bind("wl_seat"), _GET_KEYBOARD)
        for event in wire.roundtrip():
            if event[:2] == (keyboard, _KEYMAP):
                return _parse(os.pread(wire.received_files[0], event.number(1), 0))
    raise DesktopError("the compositor has no keyboard layout")


@functools.cache
def standard_layout() -> Layout:
    """A US keyboard with all the keys that the system knows."""
    return Layout(_parse(_STANDARD)[0])


@functools.lru_cache(maxsize=4)
def _parse(text: bytes) -> tuple[Keymap, dict[int, int]]:
    xkb = _library()
    native: dict[int, int] = {}

    def keysym_at(code: int, group: int, level: int) -> int:
        found = POINTER(c_uint32)()
        if xkb.xkb_keymap_key_get_syms_by_level(compiled, code + XKB_OFFSET, group, level, ctypes.byref(found)) != 1:
            return 0
        # Most non-Latin letters have an older keysym beside their Unicode one.
        character = character_of(found[0])
        keysym = keysym_of(character) if character else found[0]
        native[keysym] = found[0]
        return keysym

    with ExitStack() as cleanup:
        context = xkb.xkb_context_new(0)
        cleanup.callback(xkb.xkb_context_unref, context)
        compiled = xkb.xkb_keymap_new_from_string(context, text, _TEXT_FORMAT, 0)
        if not compiled:
            raise DesktopError("libxkbcommon cannot read the compositor's keyboard layout")
        cleanup.callback(xkb.xkb_keymap_unref, compiled)
        keymap = {
            code: [
                [keysym_at(code, group, level) for level in range(len(LEVEL_MODIFIERS))]
                for group in range(xkb.xkb_keymap_num_layouts_for_key(compiled, code + XKB_OFFSET))
            ]
            for code in _CODES
        }
    return keymap, native


@functools.cache
def _library() -> ctypes.CDLL:
    xkb = libxkbcommon()
    signatures: tuple[tuple[Any, Any, list[Any]], ...] = (
        (xkb.xkb_context_new, c_void_p, [c_int]),
        (xkb.xkb_context_unref, None, [c_void_p]),
        (xkb.xkb_keymap_new_from_string, c_void_p, [c_void_p, c_char_p, c_int, c_int]),
        (xkb.xkb_keymap_unref, None, [c_void_p]),
        (xkb.xkb_keymap_num_layouts_for_key, c_uint32, [c_void_p, c_uint32]),
        (xkb.xkb_keymap_key_get_syms_by_level, c_int, [c_void_p, c_uint32, c_uint32, c_uint32, c_void_p]),
    )
    for function, result, arguments in signatures:
        function.restype, function.argtypes = result, arguments
    return xkb
