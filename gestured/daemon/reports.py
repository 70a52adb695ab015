"""Hands what happens to whoever listens: the terminal, the tray, `gestured events`."""

import logging
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gestured.daemon.channel import Message

_BACKLOG = 1000  # a listener that is this far behind misses reports, and holds up nobody


class Reports:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: list[queue.SimpleQueue[Message | None]] = []

    def publish(self, event: str, **fields: Any) -> None:
        with self._lock:
            for listener in self._listeners:
                if listener.qsize() < _BACKLOG:
                    listener.put({"event": event, **fields})

    @contextmanager
    def subscribe(self) -> Iterator[Iterator[Message]]:
        """The reports from now until `end`."""
        listener: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        with self._lock:
            self._listeners.append(listener)
        try:
            yield iter(listener.get, None)
        finally:
            with self._lock:
                self._listeners.remove(listener)

    @contextmanager
    def including_log(self) -> Iterator[None]:
        """What is logged meanwhile, such as a command that fails long after its gesture, is reported as a problem."""
        log, handler = logging.getLogger("gestured"), _Problems(self)
        log.addHandler(handler)
        try:
            yield
        finally:
            log.removeHandler(handler)

    def end(self) -> None:
        with self._lock:
            for listener in self._listeners:
                listener.put(None)


class _Problems(logging.Handler):
    def __init__(self, reports: Reports) -> None:
        super().__init__(logging.WARNING)
        self._reports = reports

    def emit(self, record: logging.LogRecord) -> None:
        self._reports.publish("problem", message=record.getMessage())
