"""The few XKB requests that python-xlib lacks. The core protocol cannot tell a user's layouts apart."""

import struct
from typing import NamedTuple

from Xlib.display import Display
from Xlib.protocol import rq

from gestured.desktop.linux.keycodes import XKB_OFFSET
from gestured.desktop.linux.layout import Keymap
from gestured.desktop.protocols import DesktopError

_CORE_KEYBOARD = 0x100
# XTEST's keyboard has a keymap of its own, which a layout set for one physical keyboard does not change.
_XTEST_KEYBOARD = 5
_KEY_SYMS = 0x02
_CAPS_LOCK = 0x02


def _request(minor: int, *fields: rq.Field) -> rq.Struct:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(minor), rq.RequestLength(), *fields)


def _reply(*fields: rq.Field) -> rq.Struct:
    return rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), *fields)


class _UseExtension(rq.ReplyRequest):
    _request = _request(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = _reply(rq.Pad(24))


class _GetState(rq.ReplyRequest):
    _request = _request(4, rq.Card16("device"), rq.Pad(2))
    _reply = _reply(rq.Pad(3), rq.Card8("locked_mods"), rq.Pad(1), rq.Card8("locked_group"), rq.Pad(18))


class _LatchLockState(rq.Request):
    _request = _request(
        5, rq.Card16("device"), *map(rq.Card8, ("affect_mods", "locked_mods", "lock_group", "group")), rq.Pad(6)
    )


class _GetMap(rq.ReplyRequest):
    _request = _request(8, rq.Card16("device"), rq.Card16("full"), rq.Pad(20))
    _reply = _reply(rq.Pad(9), rq.Card8("first_key"), rq.Pad(2), rq.Card8("keys"), rq.Pad(19), rq.Binary("body"))


class Locks(NamedTuple):
    group: int
    caps: bool = False


class Xkb:
    def __init__(self, display: Display) -> None:
        extension = display.query_extension("XKEYBOARD")
        if extension is None:
            raise DesktopError("the X server has no XKB extension")
        self._target = {"display": display.display, "opcode": extension.major_opcode}
        _UseExtension(**self._target, major=1, minor=0)

    def keymap(self) -> Keymap:
        reply = _GetMap(**self._target, device=_XTEST_KEYBOARD, full=_KEY_SYMS)
        keymap, offset = {}, 0
        for keycode in range(reply.first_key, reply.first_key + reply.keys):
            width, count = struct.unpack_from("=5xBH", reply.body, offset)
            keysyms = struct.unpack_from(f"={count}I", reply.body, offset + 8)
            keymap[keycode - XKB_OFFSET] = [keysyms[start : start + width] for start in range(0, count, width or 1)]
            offset += 8 + 4 * count
        return keymap

    def locks(self) -> Locks:
        reply = _GetState(**self._target, device=_CORE_KEYBOARD)
        return Locks(reply.locked_group, bool(reply.locked_mods & _CAPS_LOCK))

    def set_locks(self, locks: Locks) -> None:
        _LatchLockState(
            **self._target,
            device=_CORE_KEYBOARD,
            affect_mods=_CAPS_LOCK,
            locked_mods=_CAPS_LOCK * locks.caps,
            lock_group=True,
            group=locks.group,
        )
