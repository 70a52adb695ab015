"""A blocking face on dbus-fast, whose connections all live on one background event loop."""

import asyncio
import functools
import os
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from dbus_fast import BusType, ErrorType, Message, MessageFlag, MessageType, Variant
from dbus_fast.aio import MessageBus

from gestured.desktop import link
from gestured.desktop.values import DesktopError

PROPERTIES = "org.freedesktop.DBus.Properties"

Method = tuple[str, Callable[..., list[Any]]]  # the reply's signature, and what makes its body


class BusError(DesktopError):
    """The service is absent, or answered with an error."""


@dataclass(frozen=True)
class Address:
    service: str
    path: str
    interface: str
    activate: bool = False  # whether a call may start the service

    def properties(self) -> "Address":
        return replace(self, interface=PROPERTIES)


DAEMON = Address("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="D-Bus", daemon=True).start()
    return loop


class Bus:
    def __init__(self, kind: BusType = BusType.SESSION) -> None:
        async def connect() -> MessageBus:
            unconnected = MessageBus(bus_type=kind, negotiate_unix_fd=kind is BusType.SYSTEM)
            bus = await asyncio.wait_for(unconnected.connect(), link.PATIENCE)
            # The next call reports a lost connection. Left unread, asyncio would print its traceback too.
            self._ending = asyncio.gather(bus.wait_for_disconnect(), return_exceptions=True)
            return bus

        self._loop = _loop()
        self._bus = asyncio.run_coroutine_threadsafe(connect(), self._loop).result()
        self.name = str(self._bus.unique_name)

    def call(self, to: Address, method: str, signature: str = "", *body: Any, patience: float = 0) -> list[Any]:
        return self.send(to, method, signature, *body, patience=patience).result()

    def send(self, to: Address, method: str, signature: str = "", *body: Any, patience: float = 0) -> Future[list[Any]]:
        """Starts a call. Its result is the body of the reply."""
        flags = MessageFlag.NONE if to.activate else MessageFlag.NO_AUTOSTART
        message = Message(to.service, to.path, to.interface, method, flags=flags, signature=signature, body=list(body))
        return asyncio.run_coroutine_threadsafe(self._exchange(message, patience or link.PATIENCE), self._loop)

    def get(self, of: Address, name: str, patience: float = 0) -> Any:
        return self.call(of.properties(), "Get", "ss", of.interface, name, patience=patience)[0].value

    def listen(self, interface: str, member: str, handle: Callable[[Message], None], about: str = "") -> None:
        """Hands over each such signal or incoming call, on the loop's thread: `handle` must not block.

        With `about`, only those that have it as their first argument. One that ends in a dot stands for all the
        names that begin so.
        """

        is_prefix = about.endswith(".")

        def receive(message: Message) -> Message | None:
            if (message.interface, message.member) != (interface, member):
                return None
            subject = str(message.body[0]) if message.body else ""
            if about and not (subject.startswith(about) if is_prefix else subject == about):
                return None
            handle(message)
            return Message.new_method_return(message) if message.message_type is MessageType.METHOD_CALL else None

        self._loop.call_soon_threadsafe(self._bus.add_message_handler, receive)
        rule = f"type=signal,interface={interface},member={member}"
        if about:
            rule += f",arg0namespace={about[:-1]}" if is_prefix else f",arg0={about}"
        self.call(DAEMON, "AddMatch", "s", rule)

    def export(
        self, path: str, interface: str, properties: Callable[[], dict[str, Variant]], methods: Mapping[str, Method]
    ) -> None:
        """Serves an object with read-only properties, on the loop's thread: nothing in it may block."""
        getters: dict[str, Method] = {
            "GetAll": ("a{sv}", lambda _: [properties()]),
            "Get": ("v", lambda _, name: [properties()[name]]),
        }

        def answer(call: Message) -> Message | None:
            table = {interface: methods, PROPERTIES: getters}.get(call.interface or interface, {})
            found = table.get(call.member or "")
            if call.message_type is not MessageType.METHOD_CALL or call.path != path or not found:
                return None
            signature, method = found
            try:
                return Message.new_method_return(call, signature, method(*call.body))
            except (KeyError, TypeError) as error:
                return Message.new_error(call, ErrorType.INVALID_ARGS, str(error))

        self._loop.call_soon_threadsafe(self._bus.add_message_handler, answer)

    def emit(self, path: str, interface: str, member: str, signature: str = "", *body: Any) -> None:
        if not self._bus.connected:
            raise ConnectionError("the bus has gone")
        self._loop.call_soon_threadsafe(self._bus.send, Message.new_signal(path, interface, member, signature, [*body]))

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._bus.disconnect)

    async def _exchange(self, message: Message, patience: float) -> list[Any]:
        if not self._bus.connected:
            raise ConnectionError("the bus has gone")
        try:
            reply = await asyncio.wait_for(self._bus.call(message), patience)
        except TimeoutError:
            raise link.NoAnswer(f"{message.destination} does not answer") from None
        if reply.message_type is MessageType.ERROR:
            raise BusError(f"{message.destination}: {reply.body[0] if reply.body else reply.error_name}")
        for descriptor in reply.unix_fds:
            os.set_inheritable(descriptor, False)
        return list(reply.unix_fds) if reply.signature == "h" else reply.body  # the body has only its index
