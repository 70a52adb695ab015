"""Keeps pystray's icon in a process of its own: on macOS both it and the camera insist on the main thread."""

import subprocess
import sys
from pathlib import Path

from gestured.ui.menu import View

TRAY_GONE = 3  # the exit status of a process whose X11 tray has ended


class IconProcess:
    def __init__(self, config: Path | None) -> None:
        self._command = [sys.executable, "-P", "-m", "gestured.ui.portable_icon", *([str(config)] if config else [])]
        self._process: subprocess.Popen[bytes] | None = None

    def show(self, view: View) -> None:
        """The process asks the daemon for itself. One that has failed would fail again, so it is not restarted."""
        if not self._process or self._process.poll() == TRAY_GONE:
            self._process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL)

    def close(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()
            self._process = None
