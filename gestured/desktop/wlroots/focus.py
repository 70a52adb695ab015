"""The focused window, from the foreign-toplevel protocol or COSMIC's version of it."""

import contextlib
import itertools
import select
import threading
import time
from typing import NamedTuple

from gestured.desktop.values import App
from gestured.desktop.wayland.wire import Event, Wire


class _Protocol(NamedTuple):
    """Its manager, and the numbers of a window's events and of the request that frees it."""

    manager: str
    version: int
    title: int
    app_id: int
    state: int
    closed: int
    destroy: int


_WLROOTS = _Protocol("zwlr_foreign_toplevel_manager_v1", version=2, title=0, app_id=1, state=4, closed=6, destroy=7)
_COSMIC = _Protocol("zcosmic_toplevel_info_v1", version=1, title=2, app_id=3, state=8, closed=0, destroy=0)
_TOPLEVEL = 0  # the manager's event
_ACTIVATED, _FULLSCREEN = 2, 3
_READING_INTERVAL = 2.0  # seconds


class ToplevelFocus:
    """Keeps its connection open, because a window has an identity only within one."""

    def __init__(self) -> None:
        self._wire = Wire()
        self._protocol = _COSMIC if self._wire.offers(_COSMIC.manager) else _WLROOTS
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self._wire.close)
            self._manager = self._wire.bind(self._protocol.manager, self._protocol.version)
            on_failure.pop_all()
        self._reading = threading.Lock()
        self._numbers = itertools.count()
        self._windows: dict[int, tuple[str, dict[int, Event]]] = {}  # its identity, and its latest event of each kind
        threading.Thread(target=self._keep_reading, name="windows", daemon=True).start()

    def focused_app(self) -> App:
        protocol = self._protocol
        with self._reading:
            self._read()
            for identity, latest in self._windows.values():
                states = memoryview(latest[protocol.state].array() if protocol.state in latest else b"").cast("I")
                if _ACTIVATED in states:
                    name, title = (
                        latest[kind].text() if kind in latest else "" for kind in (protocol.app_id, protocol.title)
                    )
                    return App(name, title, _FULLSCREEN in states, window=identity)
        return App()

    def close(self) -> None:
        self._wire.close()

    def _keep_reading(self) -> None:
        """The compositor drops a client that lets the changes of title pile up."""
        with contextlib.suppress(OSError, ValueError):  # closed, or broken, which the next question finds out
            while select.select([self._wire], [], []):
                time.sleep(_READING_INTERVAL)
                with self._reading:
                    self._read()

    def _read(self) -> None:
        for event in self._wire.roundtrip():
            if event[:2] == (self._manager, _TOPLEVEL):
                self._windows[event.number()] = str(next(self._numbers)), {}
            elif event.sender in self._windows and event.opcode == self._protocol.closed:
                del self._windows[event.sender]
                self._wire.request(event.sender, self._protocol.destroy)
            elif event.sender in self._windows:
                self._windows[event.sender][1][event.opcode] = event
