"""The RemoteDesktop portal: the user's consent to send input, and the session that it buys."""

import contextlib
import secrets
import threading
import time
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from pathlib import Path
from typing import Any

import platformdirs
from dbus_fast import Message, Variant

from gestured.atomic_write import write_atomically
from gestured.desktop import link
from gestured.desktop.link import Link
from gestured.desktop.linux.bus import Address, Bus, BusError
from gestured.desktop.values import DesktopError

PORTAL = Address(
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.RemoteDesktop", True
)
_REQUEST = "org.freedesktop.portal.Request"
_SESSION = "org.freedesktop.portal.Session"
_KEYBOARD_AND_POINTER = 3
_UNTIL_REVOKED = 2
_GRANTED, _CANCELLED = 0, 1

START_PATIENCE = 25.0  # seconds; the portal may be starting too, at login
ANSWER_PATIENCE = 120.0  # seconds for a person to answer the prompt

_ASK_AGAIN = "restart gestured to be asked again"
_NOT_ASKED = f"gestured has no permission to send keys and clicks yet; {_ASK_AGAIN}"
_ASKING = "gestured is waiting for your permission to send keys and clicks; answer the desktop's prompt"
_REFUSED = f"permission to send keys and clicks was refused; {_ASK_AGAIN}, and allow remote interaction"
_ENDED = f"the desktop has ended gestured's permission to send keys and clicks; {_ASK_AGAIN}"


def token_path() -> Path:
    return platformdirs.user_state_path("gestured") / "portal-token"


class Portal:
    """Only `obtain` asks the user, and after a refusal not even that.

    The desktop shows an indicator for as long as a session is open. So where it gives a token, with which a session
    comes back unasked, the session is closed once it has been unused for `linger` seconds.
    """

    def __init__(self, linger: float) -> None:
        self.is_needed = False  # set it to keep an unused session open, as for a button that is down
        self._linger = linger
        self._using = threading.Lock()
        self._used_at = 0.0
        self._is_resting = False  # the session was closed for want of use
        self._closing = threading.Event()
        self._link = Link("the session bus", self._connect)
        self._asking = threading.Lock()
        self._responses: dict[str, Future[list[Any]]] = {}
        self._session = ""
        self._why_no_session = _NOT_ASKED

    def describe(self) -> str:
        remembers = self._version(self._bus()) >= 2
        if remembers and token_path().exists():
            return "permission was given"
        return "the desktop may ask for permission " + ("once" if remembers else "each time gestured starts")

    def obtain(self) -> None:
        if not (self._is_resting and token_path().exists()):
            self._open_if_closed()

    @property
    def is_open(self) -> bool:
        return bool(self._session)

    def require_session(self) -> str:
        with self._using:
            self._used_at = time.monotonic()
            if self._is_resting and token_path().exists():
                self._is_resting = False
                # On a thread: if the user has revoked the token, the desktop prompts, and they may take their time.
                restoring = threading.Thread(target=self._restore, name="portal", daemon=True)
                restoring.start()
                restoring.join(link.PATIENCE * 0.75)
        if not self._session:
            raise DesktopError(self._why_no_session)
        return self._session

    def notify(self, method: str, signature: str, *arguments: float, **options: Variant) -> None:
        session = self.require_session()
        try:
            # One at a time: the portal handles calls on several threads, and could swap a press with its release.
            self._bus().call(PORTAL, method, "oa{sv}" + signature, session, options, *arguments)
        except BusError as error:
            self._session = ""  # a portal that crashes forgets its sessions without a word
            raise DesktopError(f"{_ENDED} ({error})") from error

    def close(self) -> None:
        self._closing.set()
        for response in list(self._responses.values()):
            response.cancel()
        self._link.close()

    def _open_if_closed(self) -> None:
        with self._asking:
            if self._why_no_session == _REFUSED:
                raise DesktopError(_REFUSED)
            bus = self._bus()
            if self._session:
                return
            self._why_no_session, self._is_resting = _ASKING, False
            try:
                self._open_session(bus)
            except (OSError, EOFError, CancelledError) as error:
                raise DesktopError("the request for permission to send keys was interrupted") from error
            finally:
                if self._why_no_session == _ASKING:
                    self._why_no_session = _ENDED if self._session else _NOT_ASKED

    def _restore(self) -> None:
        with contextlib.suppress(DesktopError):  # `_why_no_session` tells the one who waits
            self._open_if_closed()

    def _close_when_unused(self, bus: Bus, session: str) -> None:
        wait = self._linger
        while not self._closing.wait(wait) and self._session == session:
            with self._using:
                wait = self._linger if self.is_needed else self._used_at + self._linger - time.monotonic()
                if wait <= 0:
                    self._session, self._is_resting = "", True
                    _close_session(bus, session)
                    return

    def _bus(self) -> Bus:
        return self._link.call(lambda bus: bus)

    def _connect(self) -> Bus:
        bus = Bus()
        bus.listen(_REQUEST, "Response", self._note_response)
        bus.listen(_SESSION, "Closed", self._note_closed)
        return bus

    def _version(self, bus: Bus) -> int:
        try:
            return bus.get(PORTAL, "version", patience=START_PATIENCE)
        except BusError as error:
            raise DesktopError(
                f"there is no RemoteDesktop portal; install xdg-desktop-portal-gnome or -kde and log in again ({error})"
            ) from error

    def _open_session(self, bus: Bus) -> None:
        devices = {"types": Variant("u", _KEYBOARD_AND_POINTER)}
        if self._version(bus) >= 2:
            devices["persist_mode"] = Variant("u", _UNTIL_REVOKED)
            with contextlib.suppress(OSError):
                token = token_path().read_text(errors="replace")
                token_path().unlink()  # it serves once
                if token.isprintable():
                    devices["restore_token"] = Variant("s", token)
        name = {"session_handle_token": Variant("s", _new_handle())}
        session = self._request(bus, "CreateSession", "", (), name)["session_handle"].value
        try:
            self._request(bus, "SelectDevices", "o", (session,), devices)
            granted = self._request(bus, "Start", "os", (session, ""), {})
            if "devices" not in granted or not granted["devices"].value & _KEYBOARD_AND_POINTER:
                raise self._refusal()
        except DesktopError:
            _close_session(bus, session)  # this also takes the prompt away
            raise
        self._session = session
        if "restore_token" in granted:
            _save_token(granted["restore_token"].value)
            threading.Thread(target=self._close_when_unused, args=(bus, session), name="portal", daemon=True).start()

    def _request(
        self, bus: Bus, method: str, signature: str, arguments: tuple[str, ...], options: dict[str, Variant]
    ) -> dict[str, Variant]:
        handle = _new_handle()
        response = self._responses[handle] = Future()
        options = options | {"handle_token": Variant("s", handle)}
        try:
            bus.call(PORTAL, method, signature + "a{sv}", *arguments, options, patience=START_PATIENCE)
            outcome, results = response.result(ANSWER_PATIENCE)
        except TimeoutError:
            raise DesktopError(f"nobody answered the prompt for permission to send keys; {_ASK_AGAIN}") from None
        finally:
            del self._responses[handle]
        if outcome == _CANCELLED:
            raise self._refusal()
        if outcome != _GRANTED:
            raise DesktopError(f"the desktop gave no permission to send keys and clicks; {_ASK_AGAIN}")
        return results

    def _refusal(self) -> DesktopError:
        self._why_no_session = _REFUSED
        return DesktopError(_REFUSED)

    def _note_response(self, signal: Message) -> None:
        response = self._responses.get(str(signal.path).rpartition("/")[2])
        if response and not response.done():
            response.set_result(signal.body)

    def _note_closed(self, signal: Message) -> None:
        if signal.path == self._session:
            self._session = ""


def _close_session(bus: Bus, session: str) -> None:
    bus.send(replace(PORTAL, path=session, interface=_SESSION), "Close")


def _new_handle() -> str:
    return f"gestured_{secrets.token_hex(8)}"


def _save_token(token: str) -> None:
    path = token_path()
    try:
        write_atomically(path, token.encode(), private=True)  # whoever has the token can type as the user
    except OSError as error:
        raise DesktopError(f"cannot save {path}, so you will be asked again next time: {error.strerror}") from error
