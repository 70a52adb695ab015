"""Just enough of a Wayland client. The bindings to libwayland need a compiler, and these few requests do not."""

import contextlib
import os
import socket
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gestured.desktop.values import DesktopError

_DISPLAY = 1
_SYNC, _GET_REGISTRY = 0, 1  # wl_display's requests
_ERROR, _DELETE_ID = 0, 1  # wl_display's events
_BIND = 0  # wl_registry's request
_GLOBAL = 0  # wl_registry's event
_HEADER = struct.Struct("=II")


class Event(NamedTuple):
    sender: int
    opcode: int
    body: bytes

    def number(self, word: int = 0) -> int:
        return struct.unpack_from("=I", self.body, 4 * word)[0]

    def array(self, word: int = 0) -> bytes:
        start = 4 * word + 4
        return self.body[start : start + self.number(word)]

    def text(self, word: int = 0) -> str:
        return self.array(word)[:-1].decode(errors="replace")


class Wire:
    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._outgoing = self._incoming = b""
        self._last_id = _DISPLAY
        self._free_ids: list[int] = []
        self.received_files: list[int] = []
        try:
            self._socket.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ["WAYLAND_DISPLAY"])))
            self._registry = self.create(_DISPLAY, _GET_REGISTRY)
            announced = [event for event in self.roundtrip() if event[:2] == (self._registry, _GLOBAL)]
        except OSError:
            self.close()
            raise
        self._globals: dict[str, list[Event]] = {}
        for event in announced:
            self._globals.setdefault(event.text(1), []).append(event)

    def offers(self, interface: str) -> bool:
        return interface in self._globals

    def bind(self, interface: str, version: int = 1) -> int:
        """A global object, in that version or the newest that the compositor has."""
        if not self.offers(interface):
            raise DesktopError(f"the compositor does not offer {interface}")
        return self._bind(self._globals[interface][0], version)

    def bind_all(self, interface: str) -> list[int]:
        """Each global object of a kind that has several, such as the monitors."""
        return [self._bind(announcement, 1) for announcement in self._globals.get(interface, ())]

    def create(self, target: int, opcode: int, *arguments: int | str) -> int:
        """Queues a request whose last argument is a new object, and returns that."""
        new = self.new_id()
        self.request(target, opcode, *arguments, new)
        return new

    def new_id(self) -> int:
        if self._free_ids:
            return self._free_ids.pop()
        self._last_id += 1
        return self._last_id

    def request(self, target: int, opcode: int, *arguments: int | str) -> None:
        """Queues a request for the next roundtrip."""
        body = b"".join(map(_encode, arguments))
        self._outgoing += _HEADER.pack(target, (_HEADER.size + len(body)) << 16 | opcode) + body

    def roundtrip(self, files: Sequence[int] = ()) -> list[Event]:
        """Sends what is queued in one write, and returns the events that came before the compositor had done it."""
        done = self.create(_DISPLAY, _SYNC)
        outgoing, self._outgoing = self._outgoing, b""
        sent = socket.send_fds(self._socket, [outgoing], files) if files else 0
        self._socket.sendall(outgoing[sent:])
        events = []
        while (event := self._receive()).sender != done:
            if event[:2] == (_DISPLAY, _ERROR):
                raise ConnectionError(event.text(2))
            if event[:2] == (_DISPLAY, _DELETE_ID):
                self._free_ids.append(event.number())
            events.append(event)
        return events

    def close(self) -> None:
        while self.received_files:
            os.close(self.received_files.pop())
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # wakes a thread that waits for events
        self._socket.close()

    def fileno(self) -> int:
        return self._socket.fileno()

    def _bind(self, announcement: Event, version: int) -> int:
        (newest,) = struct.unpack("=I", announcement.body[-4:])
        return self.create(self._registry, _BIND, announcement.number(), announcement.text(1), min(version, newest))

    def _receive(self) -> Event:
        sender, size_and_opcode = _HEADER.unpack(self._read(_HEADER.size))
        size, opcode = divmod(size_and_opcode, 1 << 16)
        return Event(sender, opcode, self._read(size - _HEADER.size))

    def _read(self, size: int) -> bytes:
        while len(self._incoming) < size:
            data, files, _, _ = socket.recv_fds(self._socket, 4096, maxfds=28)
            if not data:
                raise ConnectionError("it closed the connection")
            self._incoming += data
            self.received_files += files
        wanted, self._incoming = self._incoming[:size], self._incoming[size:]
        return wanted


def _encode(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return struct.pack("=I", argument & 0xFFFFFFFF)
    text = argument.encode() + b"\0"
    return _encode(len(text)) + text + b"\0" * (-len(text) % 4)
