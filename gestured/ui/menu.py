"""The tray's menu, whichever panel shows it."""

import functools
import logging
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from gestured.actions import Run
from gestured.config.starter import prepare_user_file
from gestured.daemon.channel import Message
from gestured.desktop import autostart
from gestured.desktop.launcher import launch, text_editor
from gestured.errors import GesturedError
from gestured.gestures import SENSITIVITIES
from gestured.ui.captions import name_gesture
from gestured.ui.wording import name_state
from gestured.user_files import gesture_names

CHANGE_THE_MENU = ("status", "gesture")  # reports
_LONGEST_LABEL = 70  # characters

_log = logging.getLogger(__name__)


class Item(NamedTuple):
    key: str  # stays the same while the label changes
    label: str = ""  # empty for a separator
    click: Callable[[], None] | None = None
    checked: bool | None = None
    is_radio: bool = False
    children: tuple["Item", ...] = ()

    @property
    def is_enabled(self) -> bool:
        return bool(self.click or self.children)


class TrayContent(NamedTuple):
    look: str  # of the icon
    title: str
    items: tuple[Item, ...]


class Menu:
    def __init__(
        self, command: Callable[[str, str], Message], config: Path | None, on_change: Callable[[], None]
    ) -> None:
        """`config` is the file that `--config` named. `on_change` is called after each click has had its effect."""
        self._command = command
        self._config = config
        self._on_change = on_change

    def content(self) -> TrayContent:
        status = self._command("status", "")
        has_own_look = status["state"] == "watching" and status.get("mode") in ("asleep", "pointing")
        look = status["mode" if has_own_look else "state"]
        return TrayContent(look, f"gestured: {name_state(status)}", tuple(self._items(status)))

    def _items(self, status: Message) -> Iterator[Item]:
        yield Item("state", name_state(status).capitalize())
        if trouble := status["loan"] or next(iter(status["problems"]), ""):
            line = trouble.splitlines()[0]
            yield Item("trouble", line if len(line) <= _LONGEST_LABEL else f"…{line[-_LONGEST_LABEL:]}")
        last = name_gesture(status["last_gesture"]).text.lower() if status["last_gesture"] else "none yet"
        yield Item("last gesture", f"Last gesture: {last}")
        yield Item("after the state")
        if status["state"] == "disarmed":
            yield Item("arm", "Arm", self._sending("arm"))
        is_paused = status["state"] == "paused"
        yield Item("pause", "Pause", self._sending("resume" if is_paused else "pause"), checked=is_paused)
        yield Item("pause for an hour", "Pause for an hour", self._sending("pause", "60"))
        if status["profile"]:
            yield self._choice("sensitivity", list(SENSITIVITIES), status)
            yield self._choice("profile", status["profiles"], status)
        yield Item("after the commands")
        yield Item("edit", "Edit bindings", self._in_background(self._edit))
        yield Item("practice", "Practice", self._opening("practice"))
        yield Item("calibrate", "Fit gestures to me", self._opening("calibrate"))
        starts = autostart.is_enabled()
        switch = self._in_background(autostart.disable if starts else autostart.enable)
        yield Item("autostart", "Start at login", switch, checked=starts)
        yield Item("quit", "Quit", self._sending("quit"))

    def _choice(self, setting: str, values: list[str], status: Message) -> Item:
        options = (
            Item(f"{setting} {value}", value, self._sending(setting, value), value == status[setting], is_radio=True)
            for value in values
        )
        return Item(setting, setting.capitalize(), children=tuple(options))

    def _edit(self) -> None:
        path = self._config or prepare_user_file(gesture_names())
        launch(Run((*text_editor(), str(path.absolute()))))

    def _opening(self, command: str) -> Callable[[], None]:
        options = ("--config", str(self._config.absolute())) if self._config else ()
        return self._in_background(lambda: launch(Run((sys.executable, "-P", "-m", "gestured", command, *options))))

    def _sending(self, name: str, value: str = "") -> Callable[[], None]:
        return self._in_background(functools.partial(self._command, name, value))

    def _in_background(self, work: Callable[[], object]) -> Callable[[], None]:
        """The panel waits for its click to return, and a pause waits for the camera."""

        def attempt() -> None:
            try:
                work()
            except GesturedError as error:
                _log.warning("%s", error)
            self._on_change()

        return lambda: threading.Thread(target=attempt, daemon=True).start()
