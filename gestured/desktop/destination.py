"""Keeps a long action's keys from following the focus into another window."""

from collections.abc import Callable

from gestured.desktop.values import FOCUS_MOVED, App, DesktopError


class Destination:
    """The window that has the focus at the first `require_unmoved`."""

    def __init__(self, focus: Callable[[], App | None]) -> None:
        self._focus = focus
        self._window: App | None = None

    def require_unmoved(self) -> None:
        window = self._focus()
        self._window = self._window or window
        if self._window and window and not window.is_same_window(self._window):
            raise DesktopError(FOCUS_MOVED)
