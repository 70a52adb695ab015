"""Keeps pystray's icon in a process of its own: on macOS both it and the camera insist on the main thread."""

import subprocess
import sys
from pathlib import Path
from time import monotonic

from gestured.ui.menu import TrayContent

TRAY_GONE = 3  # the exit status of a process whose X11 tray has ended
_FIRST_DELAY, _LONGEST_DELAY = 1.0, 600.0  # seconds from one start to the next, after a failure


class IconProcess:
    def __init__(self, config: Path | None) -> None:
        self._command = [sys.executable, "-P", "-m", "gestured.ui.portable_icon", *([str(config)] if config else [])]
        self._process: subprocess.Popen[bytes] | None = None
        self._started, self._delay = 0.0, _FIRST_DELAY

    def show(self, content: TrayContent) -> None:
        """The process asks the daemon for itself. One that keeps failing is restarted less and less often."""
        if self._process and (status := self._process.poll()) != TRAY_GONE:
            if status is None or monotonic() < self._started + self._delay:
                return
            self._delay = min(2 * self._delay, _LONGEST_DELAY)
        self._process, self._started = subprocess.Popen(self._command, stdin=subprocess.DEVNULL), monotonic()

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()
            self._process = None
