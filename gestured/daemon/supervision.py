"""Tells systemd that the daemon is up, and that it still works."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_PINGS_PER_PERIOD = 4


@contextmanager
def supervised(is_healthy: Callable[[], bool]) -> Iterator[None]:
    """Does nothing unless systemd asks for it."""
    address = os.environ.pop("NOTIFY_SOCKET", "")  # taken out, or `systemctl` would report there too
    period = int(os.environ.pop("WATCHDOG_USEC", "0")) / 1e6
    ended = threading.Event()

    def ping() -> None:
        while not ended.wait(period / _PINGS_PER_PERIOD):
            if is_healthy():
                _notify(address, b"WATCHDOG=1")

    if address:
        _notify(address, b"READY=1")
        if period:
            threading.Thread(target=ping, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _notify(address: str, message: bytes) -> None:
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.sendto(message, f"\0{address[1:]}" if address.startswith("@") else address)
