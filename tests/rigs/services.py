"""Stand-ins, on a real bus, for services that no headless desktop here provides."""

import asyncio
import contextlib

from dbus_fast import BusType, Message, MessageType
from dbus_fast.aio import MessageBus

from gestured.desktop.linux.bus import _loop


class Service:
    """A subclass answers a D-Bus method with the method of the same name, which returns (signature, *values)."""

    name = ""
    kind = BusType.SESSION

    def __enter__(self):
        async def start():
            self.bus = await MessageBus(bus_type=self.kind).connect()
            self.bus.add_message_handler(self._answer)
            await self.bus.request_name(self.name)

        self.calls = []
        asyncio.run_coroutine_threadsafe(start(), _loop()).result()
        return self

    def __exit__(self, *error):
        async def stop():
            await self.bus.release_name(self.name)
            self.bus.disconnect()
            with contextlib.suppress(EOFError):
                await self.bus.wait_for_disconnect()

        asyncio.run_coroutine_threadsafe(stop(), _loop()).result()

    def emit(self, path, interface, member, signature, *body):
        _loop().call_soon_threadsafe(self.bus.send, Message.new_signal(path, interface, member, signature, list(body)))

    def _answer(self, call):
        if call.message_type is not MessageType.METHOD_CALL or not hasattr(self, call.member):
            return None
        self.calls.append(call.member)
        signature, *body = getattr(self, call.member)(*call.body) or ("",)
        return Message.new_method_return(call, signature, body)
