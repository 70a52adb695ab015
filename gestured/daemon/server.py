"""The daemon's end of the control channel. Each client has a thread, so that a stuck one holds up nobody."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from pathlib import Path
from typing import Protocol

from gestured.daemon.channel import Message, address, receive, send
from gestured.daemon.reports import Reports
from gestured.errors import GesturedError

_ALREADY_RUNNING = 'gestured is already running; end it with "gestured quit"'
_REQUEST_TIMEOUT = 5.0  # seconds for a client to say what it wants
_FAREWELL = 0.3  # seconds for clients to get the last reports


class Controlled(Protocol):
    reports: Reports

    def command(self, name: str, value: str = "") -> Message: ...

    def lending(self, borrower: str) -> AbstractContextManager[None]: ...


@contextmanager
def serving(daemon: Controlled) -> Iterator[None]:
    """Answers clients meanwhile. Refuses if this user has a daemon already."""
    server = _Server(daemon)
    with ExitStack() as stack:
        stack.callback(server.dismiss_clients)  # last, since that tells `gestured quit` that the channel is free
        listener = _listen(stack)
        acceptor = _start(lambda: server.accept(listener))
        stack.callback(server.stop_accepting, acceptor)
        yield


def channel_files() -> list[Path]:
    """The socket and its lock. A named pipe leaves no files."""
    return [] if sys.platform == "win32" else [Path(address()), Path(address()).with_suffix(".lock")]


def _listen(stack: ExitStack) -> Listener:
    try:
        if sys.platform != "win32":
            _claim(stack, *channel_files())
        return stack.enter_context(Listener(address(), backlog=16))
    except OSError as error:
        taken = isinstance(error, PermissionError if sys.platform == "win32" else BlockingIOError)
        raise GesturedError(_ALREADY_RUNNING if taken else f"cannot listen at {address()}: {error}") from None


def _claim(stack: ExitStack, socket: Path, lock: Path) -> None:
    import fcntl

    socket.parent.mkdir(parents=True, exist_ok=True)
    socket.parent.chmod(0o700)
    # The system drops the lock when its holder dies, so a socket found while holding it is a stale one.
    fcntl.flock(stack.enter_context(lock.open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
    socket.unlink(missing_ok=True)


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="control", daemon=True)
    thread.start()
    return thread


class _Server:
    def __init__(self, daemon: Controlled) -> None:
        self._daemon = daemon
        self._accepting = True
        self._ended = threading.Event()
        self._clients: list[threading.Thread] = []

    def accept(self, listener: Listener) -> None:
        while self._accepting:
            try:
                self._welcome(listener.accept())
            except OSError:
                time.sleep(0.1)  # out of descriptors, until some client leaves

    def stop_accepting(self, acceptor: threading.Thread) -> None:
        self._accepting = False
        with suppress(OSError):
            Client(address()).close()  # closing the listener would not end its wait
        acceptor.join(_FAREWELL)

    def dismiss_clients(self) -> None:
        self._ended.set()
        deadline = time.monotonic() + _FAREWELL
        for client in self._clients:
            client.join(deadline - time.monotonic())

    def _welcome(self, connection: Connection) -> None:
        self._clients = [client for client in self._clients if client.is_alive()]
        self._clients.append(_start(lambda: self._serve(connection)))

    def _serve(self, connection: Connection) -> None:
        with connection, suppress(EOFError, OSError):
            if not connection.poll(_REQUEST_TIMEOUT):
                return
            try:
                name, value = _read_request(connection)
                if name == "events":
                    self._stream(connection)
                elif name == "borrow":
                    self._lend(connection, value)
                else:
                    send(connection, self._daemon.command(name, value))
                if name == "quit":
                    self._ended.wait()
            except GesturedError as error:
                send(connection, {"error": str(error)})

    def _lend(self, connection: Connection, borrower: str) -> None:
        with self._daemon.lending(borrower):
            send(connection, self._daemon.command("status"))
            connection.poll(None)  # until the client hangs up, which the system does for one that dies

    def _stream(self, connection: Connection) -> None:
        with self._daemon.reports.subscribe() as reports:
            send(connection, self._daemon.command("status"))
            for report in reports:
                send(connection, report)


def _read_request(connection: Connection) -> tuple[str, str]:
    with suppress(ValueError, RecursionError):
        match receive(connection):
            case {"command": str(name), **rest} if isinstance(value := rest.get("value", ""), str):
                return name, value
    raise GesturedError('expected JSON such as {"command": "sensitivity", "value": "low"}')
