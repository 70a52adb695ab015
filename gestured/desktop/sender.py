"""Sends keyboard and pointer actions through any device, one interruptible step at a time."""

import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gestured.actions import Button, Click, InputAction, Keys, Move, Scroll, Type
from gestured.desktop.link import Link
from gestured.desktop.parts import InputDevice, Step
from gestured.desktop.values import DesktopError
from gestured.keys import Chord

_KEYS_OF_WHITESPACE = {"\n": "enter", "\t": "tab", " ": "space"}
# A Wayland compositor disconnects a window that falls a few hundred events behind, so long text is paced.
_BURST = 8  # steps
_PACE = 0.008  # seconds


def chords_of(text: str) -> list[Chord]:
    text = text.replace("\r\n", "\n")
    for character in text:
        if character not in _KEYS_OF_WHITESPACE and unicodedata.category(character) in ("Cc", "Cs"):
            raise DesktopError(f"U+{ord(character):04X} is not a character that can be typed")
    return [Chord(_KEYS_OF_WHITESPACE.get(character, character)) for character in text]


class Sender:
    def __init__(self, device: Link[InputDevice]) -> None:
        self._device = device
        self._interruptions = 0
        self._held: set[Button] = set()  # changed only on the device's thread

    def send(self, action: InputAction, check: Callable[[], None] = lambda: None) -> None:
        """`check` comes before each step, and may raise to stop there."""
        interruptions = self._interruptions

        def take(step: Step, _: InputDevice) -> None:
            if self._interruptions != interruptions:
                raise DesktopError(f"{action} was cut short")
            step()

        # Planning waits for the desktop, so one that hangs is given nothing to replay when it wakes.
        for number, step in enumerate(self._device.call(partial(_plan, action))):
            if number >= _BURST:
                time.sleep(_PACE)
            check()
            self._device.call(partial(take, step))

    def set_button(self, button: Button, down: bool) -> None:
        if down or button in self._held:
            self._device.call(partial(self._set_button, button, down), even_late=not down)

    def interrupt(self) -> None:
        self._interruptions += 1
        self._device.settle()
        for button in list(self._held):
            with suppress(DesktopError):
                self.set_button(button, False)

    def _set_button(self, button: Button, down: bool, device: InputDevice) -> None:
        if down != (button in self._held):
            self._held.add(button)  # first, because the caller may give up on a press that still arrives
            try:
                device.set_button(button, down)
            except Exception:
                down = False  # a device that fails has lost its connection, and the button with it
                raise
            finally:
                if not down:
                    self._held.remove(button)


def _plan(action: InputAction, device: InputDevice) -> list[Step]:
    device.ping()
    match action:
        case Keys(chords):
            return device.plan([chord.for_platform() for chord in chords], as_text=False)
        case Type(text):
            return device.plan(chords_of(text), as_text=True)
        case Click(button, count):
            return [partial(device.click, button, count)]
        case Scroll(direction, amount):
            return [partial(device.scroll, direction, amount)]
        case Move(x, y):
            return [partial(device.move, x, y)]
