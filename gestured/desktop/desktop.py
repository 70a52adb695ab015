"""What the rest of gestured may ask of a desktop. Each request is routed to the right part of a platform."""

import contextlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from gestured.actions import Action, Button, DesktopAction, InputAction, Keys, MediaAction, Type
from gestured.desktop import limits
from gestured.desktop.destination import Destination
from gestured.desktop.launcher import launch
from gestured.desktop.parts import InputDevice, Parts
from gestured.desktop.sender import Sender
from gestured.desktop.values import LOCKED, Absence, App, DesktopError, Monitor, Outcome, Playback, UnknownApp

Result = TypeVar("Result")


class Desktop:
    """Connects when first used, and again after a failure. What cannot be done raises DesktopError.

    Any thread may call any method. When a compositor or a player hangs, a call gives up after about two seconds,
    so the thread that recognises gestures should make none. A call for the pointer is one exchange on an open
    connection, about a millisecond, so it may be made at the screen's rate.
    """

    def __init__(self, name: str, load: Callable[[], Parts]) -> None:
        self.name = name
        self._load = load
        self._loading = threading.Lock()
        self._loaded: tuple[Parts, Sender] | None = None

    def parts(self) -> Parts:
        return self._load_once()[0]

    def obstacle(self, action: Action) -> str | None:
        """Why this desktop can never perform the action, if so. Quick: it connects to nothing."""
        return limits.obstacle(self.name, action)

    def prepare(self, actions: Iterable[Action]) -> None:
        """Gets ready for these actions; call it whenever the bindings change, and after an unlock.

        It may ask the user for permission and wait up to two minutes for the answer. Raises DesktopError
        when some of the actions will not work; the others still do.
        """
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

    def perform(self, action: DesktopAction, gesture: str = "", app: str = "") -> Outcome | None:
        """Commands get `gesture` and `app` as GESTURED_GESTURE and GESTURED_APP.

        A media action returns its outcome where that is known, and NOTHING_PLAYING when there is no player.
        """
        if reason := self.obstacle(action):
            raise DesktopError(reason)
        if isinstance(action, MediaAction):
            return self.parts().media.perform(action, _if_known(self._focus) or App())
        if isinstance(action, InputAction):
            self._send(action)
        else:
            launch(action, gesture, app)
        return None

    def press_button(self, button: Button) -> None:
        """It stays down until `release_button`, `release`, `close` or the end of the process."""
        self._require_display()
        self._require_unlocked()
        self._sender().set_button(button, True)

    def release_button(self, button: Button) -> None:
        """Does nothing if it is not down."""
        self._sender().set_button(button, False)

    def move_pointer(self, x: float, y: float) -> None:
        """By pixels to the right and down, with no acceleration. Fractions add up from call to call."""
        self._with_device(lambda device: device.move(x, y))

    def scroll_smoothly(self, x: float, y: float) -> None:
        """What is under the pointer, by about that many pixels to the right and down. X11 takes whole notches."""
        self._with_device(lambda device: device.scroll_smoothly(x, y))

    def pointer_position(self) -> tuple[float, float] | None:
        """None where the desktop does not tell."""
        return _if_known(lambda: self._with_device(lambda device: device.position()))

    def monitors(self) -> list[Monitor]:
        """Empty where the desktop does not tell. Ask once for each use of the pointer, not at each step."""
        return _if_known(lambda: self._with_device(lambda device: device.monitors())) or []

    def volume(self) -> float | None:
        """Where 1 is 100%. None where it cannot be read, though `Volume` actions may work. It may raise."""
        return self.parts().media.volume()

    def set_volume(self, level: float) -> None:
        """Sets what `volume` last read. It is never raised past 100%."""
        self.parts().media.set_volume(level)

    def playback(self) -> Playback | None:
        """Of the player that a `Seek` would reach, if there is one that tells its position. It may raise."""
        return self.parts().media.playback(_if_known(self._focus) or App())

    def set_position(self, seconds: float) -> None:
        """In the player that `playback` last read, kept within its track."""
        self.parts().media.set_position(seconds)

    def focused_app(self) -> App | UnknownApp:
        try:
            app = self._focus()
        except DesktopError as error:
            return UnknownApp(str(error))
        return replace(app, playing=_if_known(lambda: self.parts().media.is_playing(app)))

    def is_playing(self) -> bool | None:
        """Whether any player on this computer plays; None where that is unknown. It is cheap."""
        return _if_known(self.parts().media.is_playing)

    def on_change(self, listener: Callable[[], None]) -> None:
        """Has it called, on any thread, when an absence or the playback may have changed. It must not block.

        Not every change is announced: neither the focus, nor a locker that tells nobody.
        """
        self.parts().listeners.append(listener)

    def finds(self, absence: Absence) -> bool:
        """Whether that is the case now. It is cheap enough to ask twice a second."""
        return self.parts().screen.finds(absence)

    def delay_sleep(self, wanted: bool) -> None:
        """While this is on, a suspend waits, for a few seconds at most. Never raises."""
        self.parts().screen.delay_sleep(wanted)

    def reset_idle_timer(self) -> None:
        """Tells the screen saver that someone is there. Never raises."""
        with contextlib.suppress(DesktopError):
            self.parts().screen.reset_idle_timer()
        with contextlib.suppress(DesktopError):
            self._with_device(lambda device: device.show_activity())

    def release(self) -> None:
        """Cuts short any typing in progress, and returns once no key or button is down. Never raises."""
        if self._loaded:
            self._loaded[1].interrupt()

    def close(self) -> None:
        """Releases, and ends every connection. Never raises."""
        if self._loaded:
            self.release()
            parts = self.parts()
            for part in (parts.device, parts.permission, parts.focus, parts.media, parts.screen):
                if part:
                    part.close()

    def connect_input(self) -> None:
        """Reaches the keyboard and pointer without asking the user for anything."""
        self._with_device(lambda device: device.ping())

    def _send(self, action: InputAction) -> None:
        self._require_unlocked()  # before the planning too, which may renew a permission
        destination = Destination(lambda: _if_known(self._focus))
        is_text = isinstance(action, Type) or (isinstance(action, Keys) and action.is_only_text)

        def check() -> None:
            if is_text:  # a shortcut may well be meant to move the focus
                destination.require_unmoved()
            self._require_unlocked()

        self._sender().send(action, check)

    def _require_unlocked(self) -> None:
        if self.finds("locked"):
            raise DesktopError(LOCKED)

    def _with_device(self, work: Callable[[InputDevice], Result]) -> Result:
        self._require_display()
        return self.parts().device.call(work)

    def _focus(self) -> App:
        self._require_display()
        return self.parts().focus.call(lambda focus: focus.focused_app())

    def _sender(self) -> Sender:
        return self._load_once()[1]

    def _prepare_input(self) -> None:
        self.connect_input()
        # GNOME answers a request made behind the lock screen with a needless prompt.
        if (permission := self.parts().permission) and not self.finds("locked"):
            permission.obtain()

    def _require_display(self) -> None:
        if reason := limits.display_obstacle(self.name):
            raise DesktopError(reason)

    def _load_once(self) -> tuple[Parts, Sender]:
        with self._loading:
            if self._loaded is None:
                parts = self._load()
                self._loaded = parts, Sender(parts.device)
            return self._loaded


def _if_known(ask: Callable[[], Result]) -> Result | None:
    with contextlib.suppress(DesktopError):
        return ask()
    return None
