"""Stops a list of actions when the user moves the focus, so that its keys do not reach another window."""

from collections.abc import Iterator

from gestured.actions import Action, Click, Keys, Run, Shell, Type
from gestured.desktop import App, Desktop
from gestured.desktop.values import FOCUS_MOVED
from gestured.errors import GesturedError

# Seconds after a key or a click in which a move of the focus counts as its effect.
AT_ONCE = 0.3
DIALOG_OPENS = 1.0  # for a move to another window of the same process


class ListFocus:
    """The window that a list is meant for. Where the desktop does not tell the focus, nothing is ever stopped."""

    def __init__(self, desktop: Desktop) -> None:
        self._desktop = desktop
        self._meant_for = self._focus()
        self._waited: float | None = None  # seconds since the list's last key or click
        self._has_launched = False  # a program may take any time to show its window

    def require_unmoved(self) -> None:
        if self._follow():
            raise GesturedError(FOCUS_MOVED)

    def note(self, action: Action) -> None:
        """Call it after each action but a wait."""
        if isinstance(action, Keys | Type | Click):
            self._waited, self._has_launched = 0.0, False
        elif isinstance(action, Run | Shell):
            self._has_launched = True

    def pauses(self, seconds: float) -> Iterator[float]:
        """Cuts a wait into pauses, and looks between them where the last key or click has put the focus."""
        for limit in (AT_ONCE, DIALOG_OPENS):
            if self._waited is not None and self._waited < limit < self._waited + seconds:
                yield limit - self._waited
                seconds, self._waited = seconds - (limit - self._waited), limit
                self._follow()
        yield seconds
        if self._waited is not None:
            self._waited += seconds

    def _follow(self) -> bool:
        """Takes on a move that the list has caused. Returns whether the focus is elsewhere all the same."""
        old, new = self._meant_for, self._focus()
        if not old or not new or old.is_same_window(new):
            return False
        limit = DIALOG_OPENS if old.process and old.process == new.process else AT_ONCE
        if self._has_launched or (self._waited is not None and self._waited <= limit):
            self._meant_for = new
            return False
        return True

    def _focus(self) -> App | None:
        focus = self._desktop.focused_app()
        return focus if isinstance(focus, App) else None
