"""The focused window on X11."""

from Xlib import X
from Xlib.display import Display
from Xlib.error import BadWindow
from Xlib.xobject.drawable import Window

from gestured.desktop.values import App, DesktopError


class EwmhFocus:
    def __init__(self) -> None:
        self._display = Display()

    def focused_app(self) -> App:
        try:
            window = active_window(self._display)
            if window is None:
                return App()
            _instance, name = window.get_wm_class() or ("", "")
            return App(
                name,
                self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME"),
                self._display.get_atom("_NET_WM_STATE_FULLSCREEN") in self._numbers(window, "_NET_WM_STATE"),
                window=str(window.id),
                process=next(iter(self._numbers(window, "_NET_WM_PID")), None),
            )
        except BadWindow:  # it has just closed
            return App()

    def close(self) -> None:
        self._display.close()

    def _numbers(self, window: Window, name: str) -> list[int]:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return list(found.value) if found else []

    def _text(self, window: Window, name: str) -> str:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        if found is None or found.format != 8:
            return ""
        is_utf8 = found.property_type == self._display.get_atom("UTF8_STRING")
        return found.value.decode("utf-8" if is_utf8 else "latin-1", errors="replace")


def active_window(display: Display) -> Window | None:
    found = display.screen().root.get_full_property(display.get_atom("_NET_ACTIVE_WINDOW"), X.AnyPropertyType)
    if found is None:
        if display.screen().root.get_full_property(display.get_atom("_NET_SUPPORTED"), X.AnyPropertyType):
            return None
        raise DesktopError("no window manager says which window has the focus; start one that follows EWMH")
    return display.create_resource_object("window", found.value[0]) if any(found.value[:1]) else None


def window_with_the_keys(display: Display) -> int:
    """The id of the outermost window around the server's own focus, which moves before `active_window` does."""
    window = display.get_input_focus().focus
    if isinstance(window, int):  # none, or whichever is under the pointer
        return window
    try:
        while (tree := window.query_tree()).parent and tree.parent != tree.root:
            window = tree.parent
    except BadWindow:  # it has just closed
        return X.NONE
    return int(window.id)
