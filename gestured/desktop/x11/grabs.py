"""Who has the keyboard. Any X11 screen locker grabs it and covers the screen, whatever it is called."""

import contextlib
import time
from collections.abc import Callable, Iterator

from Xlib import X
from Xlib.display import Display
from Xlib.error import BadDrawable, BadWindow

from gestured.desktop.values import LOCKED, DesktopError
from gestured.desktop.x11.monitors import monitors_of

_TIME_TO_COVER = 0.2  # seconds for a locker that has grabbed the keyboard to show its window
_GRAB_ENDS = 0.3  # seconds for a window manager to deal with a shortcut or a click
_POLL = 0.01  # seconds


class Grabs:
    def __init__(self, display: Display | None = None) -> None:
        self._display = display or Display()
        self._root = self._display.screen().root
        self._unmapped = self._root.create_window(0, 0, 1, 1, 0, 0, X.InputOnly)
        self._was_grabbed = False

    def is_keyboard_grabbed(self) -> bool:
        # A grab for an unmapped window always fails, so nobody notices it, and the server names a rival first.
        return self._unmapped.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime) == X.AlreadyGrabbed

    def is_pointer_grabbed(self) -> bool:
        modes = X.GrabModeAsync, X.GrabModeAsync
        return self._unmapped.grab_pointer(False, 0, *modes, X.NONE, X.NONE, X.CurrentTime) == X.AlreadyGrabbed

    def let_window_manager_finish(self, is_grabbed: Callable[[], bool]) -> None:
        """Inside `while_unlocked`, this ends what that promises."""
        self._display.ungrab_server()
        self._display.flush()
        give_up = time.monotonic() + _GRAB_ENDS
        time.sleep(3 * _POLL)
        while is_grabbed() and time.monotonic() < give_up:
            time.sleep(_POLL)

    def is_locked(self) -> bool:
        drop_events(self._display)
        return self.is_keyboard_grabbed() and self._is_covered()

    @contextlib.contextmanager
    def while_unlocked(self) -> Iterator[None]:
        """The server attends to no other program during the block, so none can lock the screen in it."""
        self._display.grab_server()
        try:
            is_grabbed = self.is_keyboard_grabbed()
            if is_grabbed and not self._was_grabbed:  # a menu, or a locker that is just starting
                self._display.ungrab_server()
                self._display.flush()
                time.sleep(_TIME_TO_COVER)
                self._display.grab_server()
            self._was_grabbed = is_grabbed
            if is_grabbed and self.is_locked():
                raise DesktopError(LOCKED)
            yield
        finally:
            self._display.ungrab_server()
            self._display.sync()

    def close(self) -> None:
        self._display.close()

    def _is_covered(self) -> bool:
        """Whether a window that bypasses the window manager fills a monitor, above all that the manager has."""
        monitors = monitors_of(self._display)
        for window in reversed(self._root.query_tree().children):
            with contextlib.suppress(BadWindow, BadDrawable):  # it has just closed
                kind = window.get_attributes()
                if kind.map_state != X.IsViewable or kind.win_class != X.InputOutput:
                    continue
                if not kind.override_redirect:
                    return False
                size = window.get_geometry()
                if any(size.width >= monitor.width and size.height >= monitor.height for monitor in monitors):
                    return True
        return False


def drop_events(display: Display) -> None:
    """Every client is told of keymap changes; unread, they pile up."""
    while display.pending_events():
        display.next_event()
