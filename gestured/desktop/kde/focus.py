"""The focused window. KWin tells only its own scripts, so one is run for each question, and nothing stays behind."""

import json
import queue
import tempfile
from pathlib import Path

from gestured.desktop import link
from gestured.desktop.linux.bus import Address, Bus
from gestured.desktop.values import App

_SCRIPTING = Address("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting")


class ScriptFocus:
    def __init__(self) -> None:
        self._bus = Bus()
        self._reports: queue.SimpleQueue[App] = queue.SimpleQueue()
        self._bus.listen(
            "org.gestured.Focus", "Report", lambda call: self._reports.put(App(**json.loads(call.body[0])))
        )

    def focused_app(self) -> App:
        self._reports = queue.SimpleQueue()  # without any report that came too late for the last question
        with tempfile.NamedTemporaryFile("w", prefix="gestured-", suffix=".js") as script:
            script.write(f"const LISTENER = {json.dumps(self._bus.name)};\n")
            script.write(Path(__file__).with_suffix(".js").read_text())
            script.flush()
            try:
                self._bus.call(_SCRIPTING, "loadScript", "ss", script.name, script.name)
                self._bus.call(_SCRIPTING, "start")
                return self._reports.get(timeout=link.PATIENCE)
            except queue.Empty:
                raise link.NoAnswer("KWin did not run the script that names the focused app") from None
            finally:
                self._bus.call(_SCRIPTING, "unloadScript", "s", script.name)

    def close(self) -> None:
        self._bus.close()
