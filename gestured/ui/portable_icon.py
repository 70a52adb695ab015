"""The tray icon and the notices on Windows and macOS, and the icon in old X11 trays. A client of the daemon."""

import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pystray
from PIL import Image

from gestured.daemon import channel
from gestured.errors import GesturedError
from gestured.ui.icon_process import TRAY_GONE
from gestured.ui.icons import icon
from gestured.ui.menu import Item, Menu
from gestured.ui.notices import Announcer


class PortableIcon:
    def __init__(self, config: Path | None) -> None:
        self._icon = pystray.Icon("gestured")
        if type(self._icon).__module__ == "pystray._xorg":
            _mend_for_x11(self._icon)
        self._is_following = True
        self._refreshing = threading.Lock()  # clicks and reports come on different threads
        self._menu = Menu(channel.ask, config, self._refresh)

    def run(self) -> None:
        self._icon.run(self._follow)
        if self._is_following:  # the tray took the icon with it, and a thread would wait for reports for good
            os._exit(TRAY_GONE)

    def _follow(self, _icon: pystray.Icon) -> None:
        announcer = Announcer()
        try:
            with suppress(GesturedError):  # the daemon has ended
                for report in channel.events():
                    self._refresh()
                    if (notice := announcer.notice_for(report)) and self._icon.HAS_NOTIFICATION:
                        # Windows refuses longer ones, and takes an empty message as the wish to remove it.
                        self._icon.notify(notice.body[:255] or notice.title, notice.title[:63])
        finally:
            self._is_following = False
            self._icon.stop()

    def _refresh(self) -> None:
        with self._refreshing, suppress(GesturedError):
            view = self._menu.view()
            self._icon.menu = _menu(view.items)
            self._icon.icon = Image.fromarray(icon(view.state, 64))
            self._icon.title = view.title
            self._icon.visible = True


def _mend_for_x11(x11_icon: pystray.Icon) -> None:
    from Xlib import X

    # pystray handles clicks, but does not ask the server for them.
    window = x11_icon._window
    window.change_attributes(event_mask=window.get_attributes().your_event_mask | X.ButtonPressMask)
    # It docks anew with every picture, which leaves empty places in the tray and can lose the icon.
    dock = x11_icon._dock_window
    x11_icon._dock_window = lambda: x11_icon._systray_manager or dock()
    # It never finds a restarted tray, so the process ends with its tray, and the daemon starts another.
    x11_icon._message_handlers[X.DestroyNotify] = lambda event: os._exit(TRAY_GONE)


def _menu(items: tuple[Item, ...]) -> pystray.Menu:
    return pystray.Menu(*map(_entry, items))


def _entry(item: Item) -> pystray.MenuItem:
    if not item.label:
        return pystray.Menu.SEPARATOR
    return pystray.MenuItem(
        item.label.replace("&", "&&") if sys.platform == "win32" else item.label,
        _menu(item.children) if item.children else item.click,
        checked=None if item.checked is None else lambda _: bool(item.checked),
        radio=item.is_radio,
        default=item.key == "pause",  # what a plain click does
        enabled=item.is_enabled,
    )


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C ends the daemon, and that ends this
    PortableIcon(Path(sys.argv[1]) if sys.argv[1:] else None).run()
