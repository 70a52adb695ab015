"""pynput, mended where the layout, a held key or the user's mouse settings would change what arrives."""

import ctypes
import struct
import time
from typing import ClassVar

from pynput._util.win32 import INPUT, KEYBDINPUT, INPUT_union, SendInput
from pynput.keyboard import Key, KeyCode

from gestured.actions import Button, Direction
from gestured.desktop.parts import Remainder, Step, tap
from gestured.desktop.portable.device import PynputDevice, PynputKey
from gestured.desktop.values import DesktopError, Monitor
from gestured.desktop.windows import api
from gestured.desktop.windows.api import user32
from gestured.keys import MEDIA_KEYS, NAMED_KEYS, Chord

_MODIFIER_BITS = {0x100: Key.shift, 0x200: Key.ctrl, 0x400: Key.alt}  # in the result of VkKeyScanEx
_NOT_IN_LAYOUT = -1
_MODIFIER_KEYS = {"Shift": 0x10, "Ctrl": 0x11, "Alt": 0x12, "Windows": 0x5B, "right Windows": 0x5C}
_CAPS_LOCK = 0x14
_LETTING_GO = 1.5  # seconds to wait for a held modifier; less than a call to the device may take
_SWAP_BUTTON = 23  # SM_SWAPBUTTON
_SWAPPED: dict[Button, Button] = {"left": "right", "right": "left", "middle": "middle"}
_WHEEL, _SIDEWAYS_WHEEL = 0x800, 0x1000  # both count 120 to a notch, as many as a notch has pixels
_AWARE_OF_EACH_MONITOR = -3  # DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE


class WindowsDevice(PynputDevice):
    keypad: ClassVar = {
        **{f"kp_{digit}": KeyCode.from_vk(0x60 + digit) for digit in range(10)},
        "kp_multiply": KeyCode.from_vk(0x6A),
        "kp_add": KeyCode.from_vk(0x6B),
        "kp_subtract": KeyCode.from_vk(0x6D),
        "kp_decimal": KeyCode.from_vk(0x6E),
        "kp_divide": KeyCode._from_ext(0x6F),
        "kp_enter": KeyCode._from_ext(0x0D),
    }

    def __init__(self) -> None:
        super().__init__()
        self._wheel = Remainder()
        # Otherwise a scaled screen's positions are rounded on the way in and out, and slow movement is lost.
        user32.SetThreadDpiAwarenessContext(_AWARE_OF_EACH_MONITOR)

    def click(self, button: Button, count: int) -> None:
        _await_free_keyboard()
        super().click(_physical(button), count)

    def scroll(self, direction: Direction, notches: int) -> None:
        _await_free_keyboard()
        super().scroll(direction, notches)

    def set_button(self, button: Button, down: bool) -> None:
        super().set_button(_physical(button), down)

    def scroll_smoothly(self, x: float, y: float) -> None:
        if _held_modifier():  # with Ctrl it would zoom
            return
        for wheel, amount in zip((_SIDEWAYS_WHEEL, _WHEEL), self._wheel.whole(x, -y), strict=True):
            if amount:
                user32.mouse_event(wheel, 0, 0, amount, 0)

    def monitors(self) -> list[Monitor]:
        return api.monitors()

    def character_keys(self, chord: Chord) -> list[PynputKey]:
        # pynput sends what is shifted or foreign as bare text, which no program takes for a shortcut.
        if chord.key.isascii() and chord.key.isalpha():
            return [KeyCode.from_vk(ord(chord.key.upper()))]  # every layout, Russian too, has the keys A to Z
        layout = user32.GetKeyboardLayout(user32.GetWindowThreadProcessId(user32.GetForegroundWindow(), None))
        found = user32.VkKeyScanExW(chord.key, layout) if ord(chord.key) <= 0xFFFF else _NOT_IN_LAYOUT
        if found != _NOT_IN_LAYOUT:
            return [*(key for bit, key in _MODIFIER_BITS.items() if found & bit), KeyCode.from_vk(found & 0xFF)]
        if chord.modifiers:
            raise DesktopError(f'the keyboard layout in force has no "{chord.key}" key')
        return super().character_keys(chord)

    def write(self, character: str) -> None:
        """As text and not as a key, so that neither the layout nor Caps Lock has a say."""
        for (unit,) in struct.iter_unpack("<H", character.encode("utf-16-le")):
            for flags in (KEYBDINPUT.UNICODE, KEYBDINPUT.UNICODE | KEYBDINPUT.KEYUP):
                event = INPUT(INPUT.KEYBOARD, INPUT_union(ki=KEYBDINPUT(dwFlags=flags, wScan=unit)))
                SendInput(1, ctypes.byref(event), ctypes.sizeof(INPUT))

    def step_for(self, chord: Chord, as_text: bool) -> Step:
        press = super().step_for(chord, as_text)
        heeds_caps_lock = chord.key not in NAMED_KEYS and not as_text

        def step() -> None:
            if chord.key not in MEDIA_KEYS:
                _await_free_keyboard()
            toggle = [Key.caps_lock] if heeds_caps_lock and user32.GetKeyState(_CAPS_LOCK) & 1 else []
            tap(toggle, self._keyboard.touch)
            try:
                press()
            finally:
                tap(toggle, self._keyboard.touch)

        return step


def _await_free_keyboard() -> None:
    """Lifting a held key for the user is no way out: a lone Alt or Windows key opens a menu."""
    window, deadline = user32.GetForegroundWindow(), time.monotonic() + _LETTING_GO
    while held := _held_modifier():
        if time.monotonic() > deadline:
            raise DesktopError(f"the {held} key is held down, and would change what arrives")
        time.sleep(0.02)
    if user32.GetForegroundWindow() != window:
        raise DesktopError("the focus moved while a key was held down")


def _held_modifier() -> str | None:
    return next((name for name, key in _MODIFIER_KEYS.items() if user32.GetAsyncKeyState(key) < 0), None)


def _physical(button: Button) -> Button:
    """Windows swaps a left-hander's buttons for programs as it does for the mouse."""
    return _SWAPPED[button] if user32.GetSystemMetrics(_SWAP_BUTTON) else button
