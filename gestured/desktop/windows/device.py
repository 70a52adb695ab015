"""pynput, with shortcuts looked up in the focused window's layout."""

from pynput.keyboard import Key, KeyCode

from gestured.desktop.portable.device import PynputDevice, PynputKey
from gestured.desktop.protocols import DesktopError
from gestured.desktop.windows.api import user32
from gestured.keys import Chord

_MODIFIER_BITS = {0x100: Key.shift, 0x200: Key.ctrl, 0x400: Key.alt}  # in the result of VkKeyScanEx
_NOT_IN_LAYOUT = -1


class WindowsDevice(PynputDevice):
    def character_keys(self, chord: Chord, as_text: bool) -> list[PynputKey]:
        # pynput sends what is shifted or foreign as bare text, which no program takes for a shortcut.
        if as_text:
            return super().character_keys(chord, as_text)
        if chord.key.isascii() and chord.key.isalpha():
            return [KeyCode.from_vk(ord(chord.key.upper()))]  # every layout, Russian too, has the keys A to Z
        layout = user32.GetKeyboardLayout(user32.GetWindowThreadProcessId(user32.GetForegroundWindow(), None))
        found = user32.VkKeyScanExW(chord.key, layout) if ord(chord.key) <= 0xFFFF else _NOT_IN_LAYOUT
        if found != _NOT_IN_LAYOUT:
            return [*(key for bit, key in _MODIFIER_BITS.items() if found & bit), KeyCode.from_vk(found & 0xFF)]
        if chord.modifiers:
            raise DesktopError(f'the keyboard layout in force has no "{chord.key}" key')
        return super().character_keys(chord, as_text)
