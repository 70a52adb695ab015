"""The keyboard and pointer on X11, through XTEST."""

import contextlib
from collections.abc import Iterator, Sequence

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError

from gestured.actions import Button, Direction
from gestured.desktop.linux.janitor import Janitor
from gestured.desktop.parts import PIXELS_PER_NOTCH, Remainder, Step
from gestured.desktop.values import DesktopError, Monitor
from gestured.desktop.x11.focus import active_window
from gestured.desktop.x11.grabs import drop_events
from gestured.desktop.x11.keyboard import XTestKeyboard
from gestured.desktop.x11.monitors import monitors_of
from gestured.desktop.x11.xinput import XInput
from gestured.keys import Chord

_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL_BUTTONS = {"up": 4, "down": 5, "left": 6, "right": 7}
_RELATIVE = 1


class XTestDevice:
    def __init__(self) -> None:
        self._display = Display()
        if not self._display.has_extension("XTEST"):
            self._display.close()
            raise DesktopError("the X server has its XTEST extension switched off, so it takes no input from programs")
        self._root = self._display.screen().root
        self._xinput = XInput(self._display)
        self._keyboard = XTestKeyboard(self._display, self._xinput)
        self._pixels, self._notches = Remainder(), Remainder()
        self._held: dict[Button, int] = {}
        self._janitor = Janitor("gestured.desktop.x11.cleanup")
        self._tell_janitor()

    def ping(self) -> None:
        self._display.sync()
        drop_events(self._display)

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        return self._keyboard.plan(chords, as_text=as_text)

    def click(self, button: Button, count: int) -> None:
        number = self._unmapped(_BUTTONS[button])
        with self._keyboard.without_modifiers():
            self._click(number, count)

    def scroll(self, direction: Direction, notches: int) -> None:
        with self._pointer_in_focused_window():
            self._turn_wheel(direction, notches)
        self._display.sync()

    def set_button(self, button: Button, down: bool) -> None:
        if down:
            self._held[button] = self._unmapped(_BUTTONS[button])
            self._tell_janitor()
        number = self._held.get(button) or self._unmapped(_BUTTONS[button])
        self._display.xtest_fake_input(X.ButtonPress if down else X.ButtonRelease, number)
        self._display.sync()
        if not down:
            self._held.pop(button, None)
            self._tell_janitor()

    def move(self, x: float, y: float) -> None:
        x, y = self._pixels.whole(x, y)
        if x or y:
            self._display.xtest_fake_input(X.MotionNotify, detail=_RELATIVE, x=x, y=y)
            self._display.sync()

    def scroll_smoothly(self, x: float, y: float) -> None:
        right, down = self._notches.whole(x / PIXELS_PER_NOTCH, y / PIXELS_PER_NOTCH)
        self._turn_wheel("right" if right > 0 else "left", abs(right))
        self._turn_wheel("down" if down > 0 else "up", abs(down))

    def position(self) -> tuple[float, float]:
        pointer = self._root.query_pointer()
        return pointer.root_x, pointer.root_y

    def monitors(self) -> list[Monitor]:
        return monitors_of(self._display)

    def show_activity(self) -> None:
        self._display.force_screen_saver(X.ScreenSaverReset)
        self._display.sync()

    def close(self) -> None:
        with contextlib.closing(self._janitor), contextlib.closing(self._display):
            self._janitor.note(*map(str, self._held.values()))
            self._keyboard.close()

    def _tell_janitor(self) -> None:
        self._janitor.note("keys", *map(str, self._held.values()))

    def _unmapped(self, button: int) -> int:
        if number := self._xinput.button_that_arrives_as(button):
            return number
        raise DesktopError(f"mouse button {button} is switched off in the X server's pointer mapping")

    def _turn_wheel(self, direction: Direction, notches: int) -> None:
        if notches:
            number = self._unmapped(_WHEEL_BUTTONS[direction])
            with self._keyboard.without_modifiers():
                self._click(number, notches)

    def _click(self, button: int, count: int) -> None:
        for event in (X.ButtonPress, X.ButtonRelease) * count:
            self._display.xtest_fake_input(event, button)

    def _move_to(self, x: int, y: int) -> None:
        self._display.xtest_fake_input(X.MotionNotify, x=x, y=y)

    @contextlib.contextmanager
    def _pointer_in_focused_window(self) -> Iterator[None]:
        """The wheel goes to the window under the pointer, so the pointer visits the focused one."""
        pointer = self._root.query_pointer()
        centre = None
        with contextlib.suppress(DesktopError, XError):  # without a focused window, the wheel goes where it would
            if window := active_window(self._display):
                size = window.get_geometry()
                middle = self._root.translate_coords(window, size.width // 2, size.height // 2)
                inside = window.query_pointer()
                if not (0 <= inside.win_x < size.width and 0 <= inside.win_y < size.height):
                    centre = middle.x, middle.y
        if centre:
            self._move_to(*centre)
        yield
        if centre:
            self._move_to(pointer.root_x, pointer.root_y)
