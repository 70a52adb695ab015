"""The focused window. A script is run for each question, and nothing stays behind."""

from gestured.desktop.kde.scripts import Script
from gestured.desktop.linux.bus import Bus
from gestured.desktop.values import App


class ScriptFocus:
    def __init__(self) -> None:
        self._bus = Bus()
        self._script = Script(self._bus, "focus.js")

    def focused_app(self) -> App:
        try:
            self._script.run()
            return App(**self._script.latest)
        finally:
            self._script.unload()

    def close(self) -> None:
        self._bus.close()
