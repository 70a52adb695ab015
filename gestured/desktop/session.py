"""The one implementation of Desktop: it routes each request to the right part of a platform."""

import contextlib
import threading
from collections.abc import Callable, Iterable

from gestured.actions import Action, DesktopAction, InputAction, MediaAction
from gestured.desktop import obstacles
from gestured.desktop.launcher import launch
from gestured.desktop.parts import Parts
from gestured.desktop.protocols import Absence, App, DesktopError, UnknownApp
from gestured.desktop.sender import Sender


class Session:
    def __init__(self, name: str, load: Callable[[], Parts]) -> None:
        self.name = name
        self._load = load
        self._loading = threading.Lock()
        self._loaded: tuple[Parts, Sender] | None = None

    def parts(self) -> Parts:
        return self._load_once()[0]

    def obstacle(self, action: Action) -> str | None:
        return obstacles.obstacle(self.name, action)

    def prepare(self, actions: Iterable[Action]) -> None:
        actions = list(actions)
        problems = []
        try:
            self.parts().media.prepare([action for action in actions if isinstance(action, MediaAction)])
        except DesktopError as error:
            problems.append(str(error))
        try:
            if any(isinstance(action, InputAction) for action in actions):
                self._prepare_input()
        except DesktopError as error:
            problems.append(str(error))
        if problems:
            raise DesktopError("\n".join(problems))

    def perform(self, action: DesktopAction, gesture: str = "", app: str = "") -> None:
        if reason := self.obstacle(action):
            raise DesktopError(reason)
        if isinstance(action, InputAction):
            self._load_once()[1].send(action)
        elif isinstance(action, MediaAction):
            self.parts().media.perform(action)
        else:
            launch(action, gesture, app)

    def focused_app(self) -> App | UnknownApp:
        try:
            self._require_display()
            return self.parts().focus.call(lambda focus: focus.focused_app())
        except DesktopError as error:
            return UnknownApp(str(error))

    def finds(self, absence: Absence) -> bool:
        return self.parts().screen.finds(absence)

    def delay_sleep(self, wanted: bool) -> None:
        self.parts().screen.delay_sleep(wanted)

    def reset_idle_timer(self) -> None:
        with contextlib.suppress(DesktopError):
            self.parts().screen.reset_idle_timer()
        with contextlib.suppress(DesktopError):
            self._require_display()
            self.parts().device.call(lambda device: device.show_activity())

    def release(self) -> None:
        if self._loaded:
            self._loaded[1].interrupt()

    def close(self) -> None:
        if self._loaded:
            self.release()
            parts = self.parts()
            for part in (parts.device, parts.permission, parts.focus, parts.media, parts.screen):
                if part:
                    part.close()

    def connect_input(self) -> None:
        """Reaches the keyboard and pointer without asking the user for anything."""
        self._require_display()
        self.parts().device.call(lambda device: device.ping())

    def _prepare_input(self) -> None:
        self.connect_input()
        # GNOME answers a request made behind the lock screen with a needless prompt.
        if (permission := self.parts().permission) and not self.finds("locked"):
            permission.obtain()

    def _require_display(self) -> None:
        if reason := obstacles.display_obstacle(self.name):
            raise DesktopError(reason)

    def _load_once(self) -> tuple[Parts, Sender]:
        with self._loading:
            if self._loaded is None:
                parts = self._load()
                self._loaded = parts, Sender(parts.device)
            return self._loaded
