"""The daemon's end of the control channel. Each client has a thread, so that a stuck one holds up nobody."""

import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, Listener, wait
from pathlib import Path

from gestured.daemon.address import address, lock_file, shortened, signpost
from gestured.daemon.channel import Message, NotRunning, connect, receive, send
from gestured.daemon.daemon import Daemon
from gestured.errors import GesturedError

_ALREADY_RUNNING = 'gestured is already running; end it with "gestured quit"'
_REQUEST_TIMEOUT = 5.0  # seconds for a client to say what it wants
_FAREWELL = 0.3  # seconds for clients to get the last reports
_MOST_LISTENERS = 200  # each holds a descriptor, and a process usually has 1,024


@contextmanager
def serving(daemon: Daemon) -> Iterator[None]:
    """Answers clients meanwhile. Refuses if this user has a daemon already."""
    server = _Server(daemon)
    with ExitStack() as stack:
        stack.callback(server.dismiss_clients)  # last, since that tells `gestured quit` that the channel is free
        listener = _listen(stack)
        acceptor = _start(lambda: server.accept(listener))
        stack.callback(server.stop_accepting, acceptor)
        yield


def _listen(stack: ExitStack) -> Listener:
    with suppress(NotRunning), connect():  # perhaps at another address than this one's
        raise GesturedError(_ALREADY_RUNNING)
    try:
        if sys.platform != "win32":
            _claim(stack, Path(address()))
        return stack.enter_context(Listener(stack.enter_context(shortened(address())), backlog=16))
    except OSError as error:
        taken = isinstance(error, PermissionError if sys.platform == "win32" else BlockingIOError)
        raise GesturedError(_ALREADY_RUNNING if taken else f"cannot listen at {address()}: {error}") from None


def _claim(stack: ExitStack, path: Path) -> None:
    import fcntl

    path.parent.mkdir(parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    # The system drops the lock when its holder dies, so a socket found while holding it is a stale one.
    fcntl.flock(stack.enter_context(lock_file(path).open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
    path.unlink(missing_ok=True)
    with suppress(OSError):  # a full or read-only home is no reason not to run
        link = signpost()
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(path)


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name="control", daemon=True)
    thread.start()
    return thread


class _Server:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._accepting = True
        self._ended, self._ending = socket.socketpair()  # closing the second wakes all that wait on the first
        self._listeners = threading.Semaphore(_MOST_LISTENERS)
        self._clients: list[threading.Thread] = []

    def accept(self, listener: Listener) -> None:
        while self._accepting:
            try:
                self._welcome(listener.accept())
            except OSError:
                time.sleep(0.1)  # out of descriptors, until some client leaves

    def stop_accepting(self, acceptor: threading.Thread) -> None:
        self._accepting = False
        with suppress(GesturedError):
            connect().close()  # closing the listener would not end its wait
        acceptor.join(_FAREWELL)

    def dismiss_clients(self) -> None:
        self._ending.close()
        deadline = time.monotonic() + _FAREWELL
        for client in self._clients:
            client.join(deadline - time.monotonic())
        self._ended.close()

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
                    self._await_parting(connection)
            except GesturedError as error:
                send(connection, {"error": str(error)})

    def _lend(self, connection: Connection, borrower: str) -> None:
        with self._daemon.lending(borrower):
            send(connection, self._daemon.command("status"))
            self._await_parting(connection)

    def _stream(self, connection: Connection) -> None:
        if not self._listeners.acquire(blocking=False):
            raise GesturedError(f"{_MOST_LISTENERS} programs listen to gestured's events already")
        try:
            with self._daemon.reports.subscribe() as reports:
                send(connection, self._daemon.command("status"))
                writer = _start(lambda: _forward(reports, connection))
                self._await_parting(connection)
            writer.join()
        finally:
            self._listeners.release()

    def _await_parting(self, connection: Connection) -> None:
        """Until the daemon ends or the client hangs up, which the system does for one that dies."""
        with suppress(ValueError):  # the daemon has ended already
            wait([connection, self._ended])


def _forward(reports: Iterable[Message], connection: Connection) -> None:
    with suppress(OSError):
        for report in reports:
            send(connection, report)


def _read_request(connection: Connection) -> tuple[str, str]:
    with suppress(ValueError, RecursionError):
        match receive(connection):
            case {"command": str(name), **rest} if isinstance(value := rest.get("value", ""), str):
                return name, value
    raise GesturedError('expected JSON such as {"command": "sensitivity", "value": "low"}')
