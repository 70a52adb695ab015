"""The pointer, through Quartz. pynput's would take on held keys, and knows neither double clicks nor fine scrolling."""

import math
import time
from typing import Any

import Quartz
from AppKit import NSEvent

from gestured.actions import Button
from gestured.desktop.parts import Remainder
from gestured.desktop.values import Monitor

_BUTTONS = {"left": ("Left", 0), "right": ("Right", 1), "middle": ("Other", 2)}  # as in the events' names; numbers
_MOST_DISPLAYS = 16
_SAME_PLACE = 5  # points between the two clicks of a double one
_CATCHING_UP = 0.05  # seconds in which macOS may still report the position from before a move


class QuartzPointer:
    def __init__(self) -> None:
        self._held: list[Button] = []
        self._scrolled = Remainder()
        self._place, self._moved_at = (0.0, 0.0), -math.inf
        self._last_press: tuple[Button, tuple[float, float], float] = ("left", self._place, -math.inf)
        self._clicks = 0

    def position(self) -> tuple[float, float]:
        point = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        return point.x, point.y

    def move(self, x: float, y: float) -> None:
        """macOS does not keep a posted position on the screens, and a held button needs its own kind of event."""
        from_x, from_y = self._current_place()
        goal = from_x + x, from_y + y
        nearest = (_nearest_in(monitor, goal) for monitor in monitors())
        self._place = min(nearest, key=lambda place: math.dist(place, goal), default=goal)
        self._moved_at = time.monotonic()
        name, number = _BUTTONS[self._held[0]] if self._held else ("", 0)
        kind = getattr(Quartz, f"kCGEvent{name}MouseDragged") if self._held else Quartz.kCGEventMouseMoved
        _post(Quartz.CGEventCreateMouseEvent(None, kind, self._place, number))

    def set_button(self, button: Button, down: bool) -> None:
        place = self._current_place()
        self._held = [held for held in self._held if held != button] + [button] * down
        if down:
            self._count_press(button, place)
        name, number = _BUTTONS[button]
        kind = getattr(Quartz, f"kCGEvent{name}Mouse{'Down' if down else 'Up'}")
        event = Quartz.CGEventCreateMouseEvent(None, kind, place, number)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventClickState, self._clicks)
        _post(event)

    def scroll(self, x: float, y: float) -> None:
        left, up = self._scrolled.whole(-x, -y)
        if left or up:
            _post(Quartz.CGEventCreateScrollWheelEvent(None, Quartz.kCGScrollEventUnitPixel, 2, up, left))

    def _current_place(self) -> tuple[float, float]:
        return self._place if time.monotonic() - self._moved_at < _CATCHING_UP else self.position()

    def _count_press(self, button: Button, place: tuple[float, float]) -> None:
        """Programs go by the count in the event, not by the clock."""
        last_button, last_place, when = self._last_press
        is_soon = time.monotonic() - when < NSEvent.doubleClickInterval()
        repeats = button == last_button and is_soon and math.dist(place, last_place) <= _SAME_PLACE
        self._clicks = self._clicks + 1 if repeats else 1
        self._last_press = button, place, time.monotonic()


def monitors() -> list[Monitor]:
    _, displays, _ = Quartz.CGGetActiveDisplayList(_MOST_DISPLAYS, None, None)
    areas = map(Quartz.CGDisplayBounds, displays or ())
    return [Monitor(*map(round, (*area.origin, *area.size))) for area in areas]


def _nearest_in(monitor: Monitor, place: tuple[float, float]) -> tuple[float, float]:
    left, top, width, height = monitor
    return min(max(place[0], left), left + width - 0.01), min(max(place[1], top), top + height - 0.01)


def _post(event: Any) -> None:
    Quartz.CGEventSetFlags(event, 0)  # or a held Control would make a click a right one
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
