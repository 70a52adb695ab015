"""Runs scripts inside KWin, which tells only them about the focused window and the pointer."""

import json
import tempfile
import threading
from pathlib import Path
from typing import Any

from dbus_fast import Message

from gestured.desktop import link
from gestured.desktop.linux.bus import Address, Bus

_SCRIPTING = Address("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting")


class Script:
    """A file of this folder. It is given its `NAME` in KWin, and a function to `report` any value."""

    def __init__(self, bus: Bus, file: str) -> None:
        self._bus, self._source = bus, Path(__file__).with_name(file).read_text()
        self._name, self._has_reported = "", threading.Event()
        self.latest: Any = None  # report
        bus.listen("org.gestured.Script", "Report", self._hear)

    def run(self) -> None:
        """In place of its last run. Returns with the first report."""
        self.unload()
        with tempfile.NamedTemporaryFile("w", prefix="gestured-", suffix=".js") as file:
            self._name, self._has_reported, self.latest = file.name, threading.Event(), None
            to = json.dumps([self._bus.name, "/org/gestured/Script", "org.gestured.Script", "Report"])
            file.write(f"const NAME = {json.dumps(file.name)};\n")
            file.write(f"const report = value => callDBus(...{to}, NAME, JSON.stringify(value));\n{self._source}")
            file.flush()
            self._bus.call(_SCRIPTING, "loadScript", "ss", file.name, file.name)
            self._bus.call(_SCRIPTING, "start")
            if not self._has_reported.wait(link.PATIENCE):
                raise link.NoAnswer("KWin did not run gestured's script")

    def unload(self) -> None:
        name, self._name = self._name, ""
        if name:
            self._bus.call(_SCRIPTING, "unloadScript", "s", name)

    def _hear(self, call: Message) -> None:
        name, value = call.body
        if name == self._name:  # and not too late, from an earlier run
            self.latest = json.loads(value)
            self._has_reported.set()
