"""Keeps the tray, the notices and the tones in step with the daemon, on threads that the daemon never waits for."""

import logging
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gestured.daemon.channel import Message
from gestured.daemon.daemon import Daemon
from gestured.errors import GesturedError
from gestured.ui import tones
from gestured.ui.icon_process import IconProcess
from gestured.ui.menu import CHANGE_THE_MENU, Menu
from gestured.ui.notices import Announcer

if TYPE_CHECKING:
    from gestured.ui.linux_notices import LinuxNotices
    from gestured.ui.linux_panel import LinuxPanel

# An X11 tray and a session bus do not announce that they have started, so the tray is also refreshed unasked. That
# costs some milliseconds, so the seconds between refreshes double while nothing happens.
_REFRESH_INTERVAL, _LONGEST_INTERVAL = 2.0, 60.0
_FAREWELL = 0.2  # seconds

_log = logging.getLogger(__name__)


@contextmanager
def presenting(daemon: Daemon, config: Path | None) -> Iterator[None]:
    """`config` is the file that `--config` named."""
    presenter = _Presenter(daemon, config)
    with daemon.following() as reports:
        threading.Thread(target=presenter.announce, args=[reports], daemon=True).start()
        (tray := threading.Thread(target=presenter.keep_tray, daemon=True)).start()
        try:
            yield
        finally:
            presenter.stop()
            tray.join(_FAREWELL)


class _Presenter:
    def __init__(self, daemon: Daemon, config: Path | None) -> None:
        self._outdated = threading.Event()
        self._stopping = False
        self._menu = Menu(daemon.command, config, self._outdated.set)
        icon_process = IconProcess(config)
        self._panel: IconProcess | LinuxPanel = icon_process
        self._notices: LinuxNotices | None = None  # elsewhere the icon's process shows them
        if sys.platform == "linux":
            from gestured.ui import linux_notices, linux_panel

            self._panel = linux_panel.LinuxPanel(icon_process, self._outdated.set)
            self._notices = linux_notices.LinuxNotices()

    def keep_tray(self) -> None:
        interval = _REFRESH_INTERVAL
        with closing(self._panel):
            while not self._stopping:
                self._panel.show(self._menu.content())
                is_outdated = self._outdated.wait(interval)
                interval = _REFRESH_INTERVAL if is_outdated else min(2 * interval, _LONGEST_INTERVAL)
                self._outdated.clear()

    def announce(self, reports: Iterable[Message]) -> None:
        announcer = Announcer()
        with ExitStack() as stack:
            notices = self._notices and stack.enter_context(closing(self._notices))
            for report in reports:
                if report["event"] in CHANGE_THE_MENU:
                    self._outdated.set()
                notice = announcer.notice_for(report)
                try:
                    if announcer.tone:
                        tones.play(announcer.tone)
                except (GesturedError, OSError) as error:
                    _log.warning("cannot play a tone: %s", error)
                if notice and notices:
                    notices.show(notice)

    def stop(self) -> None:
        self._stopping = True
        self._outdated.set()
