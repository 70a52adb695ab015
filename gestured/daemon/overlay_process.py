"""Keeps the overlay's process running, and feeds it the reports. Whatever it does costs only the overlay."""

import json
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from gestured.daemon.channel import Message
from gestured.daemon.daemon import Daemon

_CANNOT_SHOW = 3  # its exit status where the desktop offers no way, or none yet
_LONGEST_BACK_OFF = 60.0  # seconds


@contextmanager
def showing_overlay(daemon: Daemon, command: Sequence[str]) -> Iterator[None]:
    """`command` reads JSON lines until its input ends, and prints `ready` once it can show them."""
    overlay = _OverlayProcess(command, daemon.on_overlay_shown)
    with daemon.following() as reports:
        threading.Thread(target=overlay.feed, args=[reports], daemon=True).start()
        try:
            yield
        finally:
            overlay.close()


class _OverlayProcess:
    """One that has failed is started again by the first report after its back-off, so waiting costs nothing."""

    def __init__(self, command: Sequence[str], on_shown: Callable[[bool], None]) -> None:
        self._command, self._on_shown = command, on_shown
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._retry_at = self._back_off = 0.0

    def feed(self, reports: Iterable[Message]) -> None:
        status: Message = {}
        for report in reports:
            if report["event"] == "status":
                status = report
            if not status["overlay"]:
                self._end()
            elif not (process := self._process):
                self._start(status)
            else:
                _write(process, report)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._end()

    def _start(self, status: Message) -> None:
        with self._lock, suppress(OSError):
            if not self._is_closed and time.monotonic() >= self._retry_at:
                # In a session of its own, since Ctrl+C is for the daemon, which then ends it.
                self._process = subprocess.Popen(
                    self._command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
                )
                _write(self._process, status)
                threading.Thread(target=self._attend, args=[self._process], daemon=True).start()

    def _end(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()  # it keeps nothing, and may hang
            process.wait()

    def _attend(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        started = time.monotonic()
        with process:
            for line in process.stdout:
                if line.strip() == b"ready":
                    self._on_shown(True)
            process.wait()
        with self._lock:
            if process is self._process:  # so it was not ended from here
                if time.monotonic() - started > _LONGEST_BACK_OFF:
                    self._back_off = 0.0
                wait = _LONGEST_BACK_OFF if process.returncode == _CANNOT_SHOW else self._back_off
                self._process, self._retry_at = None, time.monotonic() + wait
                self._back_off = min(2 * self._back_off + 1, _LONGEST_BACK_OFF)
            if not self._process:
                self._on_shown(False)


def _write(process: "subprocess.Popen[bytes]", report: Message) -> None:
    assert process.stdin
    with suppress(OSError, ValueError):  # it has ended
        process.stdin.write(json.dumps(report).encode() + b"\n")
