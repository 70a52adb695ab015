"""The keyboard and pointer through pynput."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeAlias

from pynput import keyboard, mouse

from gestured.actions import Button, Direction
from gestured.desktop.parts import PIXELS_PER_NOTCH, Remainder, Step, tap
from gestured.desktop.values import DesktopError, Monitor
from gestured.keys import NAMED_KEYS, Chord

PynputKey: TypeAlias = keyboard.Key | keyboard.KeyCode

_PYNPUT_NAMES = {
    "escape": "esc",
    "super": "cmd",
    "play_pause": "media_play_pause",
    "volume_up": "media_volume_up",
    "volume_down": "media_volume_down",
    "mute": "media_volume_mute",
    "right_ctrl": "ctrl_r",
    "right_shift": "shift_r",
    "right_alt": "alt_r",
    "right_super": "cmd_r",
}
WHEEL = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


class PynputDevice:
    keypad: ClassVar[Mapping[str, keyboard.KeyCode]] = {}  # pynput has no names for its keys

    def __init__(self) -> None:
        self._keyboard = keyboard.Controller()
        self._mouse = mouse.Controller()
        self._pixels, self._notches = Remainder(), Remainder()

    def ping(self) -> None:
        """The system takes input without a connection."""

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        return [self.step_for(chord, as_text) for chord in chords]

    def click(self, button: Button, count: int) -> None:
        self._mouse.click(mouse.Button[button], count)

    def scroll(self, direction: Direction, notches: int) -> None:
        x, y = WHEEL[direction]
        self._mouse.scroll(x * notches, y * notches)

    def set_button(self, button: Button, down: bool) -> None:
        (self._mouse.press if down else self._mouse.release)(mouse.Button[button])

    def move(self, x: float, y: float) -> None:
        self._mouse.move(*self._pixels.whole(x, y))

    def scroll_smoothly(self, x: float, y: float) -> None:
        self._mouse.scroll(*self._notches.whole(x / PIXELS_PER_NOTCH, -y / PIXELS_PER_NOTCH))

    def position(self) -> tuple[float, float] | None:
        return self._mouse.position

    def monitors(self) -> list[Monitor]:
        """pynput does not tell."""
        return []

    def show_activity(self) -> None:
        """The platform's screen does this."""

    def close(self) -> None:
        """It holds nothing open."""

    def step_for(self, chord: Chord, as_text: bool) -> Step:
        if chord.key in NAMED_KEYS:
            keys = [self._named_key(chord.key)]
        elif as_text:
            return partial(self.write, chord.key)
        else:
            keys = self.character_keys(chord)
        return partial(tap, list(dict.fromkeys([*map(self._named_key, chord.modifiers), *keys])), self._keyboard.touch)

    def write(self, character: str) -> None:
        tap([keyboard.KeyCode.from_char(character)], self._keyboard.touch)

    def character_keys(self, chord: Chord) -> list[PynputKey]:
        """The keys that give the chord's character. A platform overrides this where pynput would get it wrong."""
        return [keyboard.KeyCode.from_char(chord.key)]

    def _named_key(self, name: str) -> PynputKey:
        try:
            return self.keypad.get(name) or keyboard.Key[_PYNPUT_NAMES.get(name, name)]
        except KeyError:
            raise DesktopError(f"this desktop has no {name} key") from None
