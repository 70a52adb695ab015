"""Commands media players over MPRIS, whether or not they have the focus."""

import contextlib
import time
from dataclasses import dataclass
from typing import Any

from dbus_fast import Message

from gestured.actions import Media, Seek
from gestured.desktop import link
from gestured.desktop.linux.bus import DAEMON, PROPERTIES, Address, Bus, BusError
from gestured.desktop.protocols import DesktopError

_PREFIX = "org.mpris.MediaPlayer2."
_PATH = "/org/mpris/MediaPlayer2"
_INTERFACE = "org.mpris.MediaPlayer2.Player"

# Each command's method, and the property that says whether it has any effect.
_METHODS = {
    "play": ("Play", "CanPlay"),
    "pause": ("Pause", "CanPause"),
    "play_pause": ("PlayPause", "CanPause"),
    "next": ("Next", "CanGoNext"),
    "previous": ("Previous", "CanGoPrevious"),
}


@dataclass
class _History:
    status: str = ""
    last_played: float = 0.0

    def note(self, status: str) -> None:
        if status != self.status and "Playing" in (status, self.status):
            self.last_played = time.monotonic()
        self.status = status


@dataclass(frozen=True)
class _Player:
    name: str
    address: Address
    history: _History
    properties: dict[str, Any] | None  # None while it hangs

    def claim(self) -> tuple[bool, float, bool]:
        return self.history.status == "Playing", self.history.last_played, self.history.status == "Paused"


class Players:
    def __init__(self) -> None:
        self._bus = Bus()
        self._histories: dict[str, _History] = {}
        self._bus.listen(PROPERTIES, "PropertiesChanged", self._note_change, about=_INTERFACE)

    def names(self) -> list[str]:
        return [player.name for player in self._survey()]

    def choose(self) -> _Player:
        """The player that is playing, or else the one that played last."""
        player = max(self._survey(), key=_Player.claim, default=None)
        if player is None:
            raise DesktopError("no media player is open (mpv needs its mpv-mpris plugin to be found)")
        if player.properties is None:
            raise link.NoAnswer(f"{player.name} does not answer")
        return player

    def command(self, player: _Player, action: Media | Seek) -> None:
        method, ability = ("Seek", "CanSeek") if isinstance(action, Seek) else _METHODS[action.command]
        if method == "PlayPause" and player.history.status != "Playing":
            ability = "CanPlay"
        if player.properties and ability in player.properties and not player.properties[ability].value:
            raise DesktopError(f"{player.name} cannot do that just now: {action}")
        if isinstance(action, Seek):
            self._bus.call(player.address, method, "x", round(action.seconds * 1e6))
        else:
            self._bus.call(player.address, method)

    def close(self) -> None:
        self._bus.close()

    def _survey(self) -> list[_Player]:
        names = {}
        for service in self._bus.call(DAEMON, "ListNames")[0]:
            if service.startswith(_PREFIX):
                with contextlib.suppress(BusError):  # it has just quit
                    owner = self._bus.call(DAEMON, "GetNameOwner", "s", service)[0]
                    names[Address(owner, _PATH, _INTERFACE)] = service.removeprefix(_PREFIX).split(".")[0]
        # All are asked at once and briefly, so that one that hangs leaves time to command another.
        replies = {
            address: self._bus.send(address.properties(), "GetAll", "s", _INTERFACE, patience=link.PATIENCE / 3)
            for address in names
        }
        players = []
        for address, reply in replies.items():
            history = self._histories.setdefault(address.service, _History())
            try:
                properties = reply.result()[0]
                self._note(address.service, properties)
            except link.NoAnswer:
                properties = None
            except BusError:
                continue
            players.append(_Player(names[address], address, history, properties))
        self._histories = {player.address.service: player.history for player in players}
        return players

    def _note_change(self, signal: Message) -> None:
        self._note(str(signal.sender), signal.body[1])

    def _note(self, owner: str, properties: dict[str, Any]) -> None:
        if status := properties.get("PlaybackStatus"):
            self._histories.setdefault(owner, _History()).note(status.value)
