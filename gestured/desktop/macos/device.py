"""Keys through pynput, behind a check of the Accessibility permission. Without that, macOS drops input in silence."""

from typing import ClassVar

from ApplicationServices import AXIsProcessTrustedWithOptions, kAXTrustedCheckOptionPrompt
from pynput._util.darwin import keycode_context, keycode_to_string
from pynput._util.darwin_vks import SYMBOLS
from pynput.keyboard import Key, KeyCode

from gestured.actions import Button, Direction
from gestured.desktop.macos.pointer import QuartzPointer, monitors
from gestured.desktop.parts import PIXELS_PER_NOTCH, tap
from gestured.desktop.portable.device import WHEEL, PynputDevice, PynputKey
from gestured.desktop.values import DesktopError, Monitor
from gestured.keys import Chord

_MAIN_KEYS = range(51)  # the key codes of the letters, digits and signs; the keypad's come later
_SHIFT = 2  # for UCKeyTranslate
_KEYPAD = {
    **dict(zip("0123456789", (82, 83, 84, 85, 86, 87, 88, 89, 91, 92), strict=True)),
    "decimal": 65,
    "multiply": 67,
    "add": 69,
    "divide": 75,
    "enter": 76,
    "subtract": 78,
}


class MacDevice(PynputDevice):
    """Make it on the main thread, the only one that may read the layout. Its keys carry no modifier but their own."""

    keypad: ClassVar = {f"kp_{name}": KeyCode.from_vk(code) for name, code in _KEYPAD.items()}

    def __init__(self) -> None:
        super().__init__()
        self._layout = _keys_by_character()
        self._keyboard._mapping = {}  # with no key to its name, a character goes as text, which any layout takes
        self._pointer = QuartzPointer()
        self._has_asked = False

    def ping(self) -> None:
        is_trusted = AXIsProcessTrustedWithOptions({kAXTrustedCheckOptionPrompt: not self._has_asked})
        self._has_asked = True
        if not is_trusted:
            raise DesktopError(
                "macOS does not let gestured send keys; allow gestured, or the terminal that runs it, "
                "under System Settings > Privacy & Security > Accessibility"
            )

    def character_keys(self, chord: Chord) -> list[PynputKey]:
        if keys := self._layout.get(chord.key):
            return keys
        if chord.modifiers:  # text rides on the A key, which would make Cmd+é a Cmd+A
            raise DesktopError(f'the keyboard layout has no "{chord.key}" key')
        return super().character_keys(chord)

    def click(self, button: Button, count: int) -> None:
        for _ in range(count):
            tap([button], self.set_button)

    def scroll(self, direction: Direction, notches: int) -> None:
        right, up = WHEEL[direction]
        self._pointer.scroll(right * notches * PIXELS_PER_NOTCH, -up * notches * PIXELS_PER_NOTCH)

    def set_button(self, button: Button, down: bool) -> None:
        self._pointer.set_button(button, down)

    def move(self, x: float, y: float) -> None:
        self._pointer.move(x, y)

    def scroll_smoothly(self, x: float, y: float) -> None:
        self._pointer.scroll(x, y)

    def position(self) -> tuple[float, float]:
        return self._pointer.position()

    def monitors(self) -> list[Monitor]:
        return monitors()


def _keys_by_character() -> dict[str, list[PynputKey]]:
    """pynput's own table gives the keypad's keys for digits, and lacks what is shifted."""
    # A layout without Latin letters, such as the Russian, has the American ones for its shortcuts.
    keys = {SYMBOLS[code]: [KeyCode.from_vk(code)] for code in _MAIN_KEYS if SYMBOLS.get(code, "").isalpha()}
    with keycode_context() as layout:
        keys |= {keycode_to_string(layout, code, _SHIFT): [Key.shift, KeyCode.from_vk(code)] for code in _MAIN_KEYS}
        keys |= {keycode_to_string(layout, code): [KeyCode.from_vk(code)] for code in _MAIN_KEYS}
    return keys
