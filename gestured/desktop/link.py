"""Keeps a peer that hangs or dies from taking gestured with it."""

import contextlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, Protocol, TypeVar

from gestured.desktop.values import DesktopError

PATIENCE = 2.0  # seconds; later than this, an action would surprise the person who asked for it


class NoAnswer(DesktopError):
    """The peer is there, but hangs."""


class Closable(Protocol):
    def close(self) -> None: ...


Connection = TypeVar("Connection", bound=Closable)
Result = TypeVar("Result")


class Link(Generic[Connection]):
    """Owns one connection, on a thread of its own: opened when first needed, and again after it breaks."""

    def __init__(self, peer: str, connect: Callable[[], Connection]) -> None:
        self._peer = peer
        self._connect = connect
        self._connection: Connection | None = None
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        self._closed = False
        # Not an executor's thread: those are joined at exit, and this one may be stuck for good.
        threading.Thread(target=self._serve, name=peer, daemon=True).start()

    def call(self, work: Callable[[Connection], Result], *, even_late: bool = False) -> Result:
        """Work that has not begun when patience runs out is never done, unless it is wanted `even_late`."""
        return self._wait_for(lambda: self._attempt(work), even_late)

    def settle(self) -> None:
        """Waits for the work in progress."""
        with contextlib.suppress(DesktopError):
            self._wait_for(lambda: None)

    def close(self) -> None:
        with contextlib.suppress(DesktopError):
            self._wait_for(self._disconnect)
        self._closed = True
        self._jobs.put(None)

    def _wait_for(self, job: Callable[[], Result], even_late: bool = False) -> Result:
        if self._closed:
            raise DesktopError(f"the connection to {self._peer} has been closed")
        outcome: Future[Result] = Future()
        self._jobs.put((outcome, job))
        try:
            return outcome.result(PATIENCE)
        except TimeoutError:
            if not even_late:
                outcome.cancel()
            raise NoAnswer(f"{self._peer} does not answer") from None

    def _serve(self) -> None:
        for outcome, job in iter(self._jobs.get, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except DesktopError as error:
                    outcome.set_exception(error)

    def _attempt(self, work: Callable[[Connection], Result]) -> Result:
        try:
            if self._connection is None:
                self._connection = self._connect()
            return work(self._connection)
        except DesktopError:
            raise
        except Exception as error:  # Xlib, dbus-fast, pynput and sockets have no narrower class in common
            self._disconnect()
            raise DesktopError(f"cannot reach {self._peer}: {str(error) or type(error).__name__}") from error

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with contextlib.suppress(Exception):  # it may be broken already
                connection.close()
