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
from gestured.ui.menu import CHANGE_THE_MENU, Item, Menu
from gestured.ui.notices import Announcer
from gestured.ui.pystray_mends import mend


class PortableIcon:
    def __init__(self, config: Path | None) -> None:
        self._icon = pystray.Icon("gestured")
        mend(self._icon)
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
                    if report["event"] in CHANGE_THE_MENU:
                        self._refresh()
                    if (notice := announcer.notice_for(report)) and self._icon.HAS_NOTIFICATION:
                        # Windows refuses longer ones, and takes an empty message as the wish to remove it.
                        self._icon.notify(notice.body[:255] or notice.title, notice.title[:63])
        finally:
            self._is_following = False
            self._icon.stop()

    def _refresh(self) -> None:
        with self._refreshing, suppress(GesturedError):
            content = self._menu.content()
            self._icon.menu = _menu(content.items)
            self._icon.icon = Image.fromarray(icon(content.look, 64))
            self._icon.title = content.title
            self._icon.visible = True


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
