"""Commands media players over MPRIS, whether or not they have the focus."""

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from dbus_fast import Message, Variant, is_object_path_valid, unpack_variants

from gestured.actions import Media, Seek
from gestured.desktop import link
from gestured.desktop.linux.bus import DAEMON, PROPERTIES, Address, Bus, BusError
from gestured.desktop.linux.player_choice import Player, choose, players_of
from gestured.desktop.values import NOTHING_PLAYING, App, DesktopError, Outcome, Playback

_APPLICATION = "org.mpris.MediaPlayer2"
_PREFIX = f"{_APPLICATION}."
_PATH = "/org/mpris/MediaPlayer2"
_INTERFACE = "org.mpris.MediaPlayer2.Player"
_MICROSECONDS = 1_000_000
_CATCHING_UP = 1.0  # seconds in which a player may still report the position from before a seek

# Each command's method, the property that says whether it has any effect, and its outcome.
_METHODS = {
    "play": ("Play", "CanPlay", Outcome("Playing", playing=True)),
    "pause": ("Pause", "CanPause", Outcome("Paused", playing=False)),
    "next": ("Next", "CanGoNext", Outcome("Next")),
    "previous": ("Previous", "CanGoPrevious", Outcome("Previous")),
}
# A last track or a live stream is nothing that the user has to mend.
_UNABLE = {
    "CanPlay": NOTHING_PLAYING,
    "CanPause": Outcome("Cannot pause this"),
    "CanGoNext": Outcome("No next track"),
    "CanGoPrevious": Outcome("No previous track"),
    "CanSeek": Outcome("Cannot seek in this player"),
}


class Players:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._bus = Bus()
        self._on_change = on_change
        self._players: dict[str, Player] = {}  # by the unique name of their connection
        self._is_surveyed = False  # and nothing has been announced since
        self._sought: tuple[Player | None, float, float] = (None, 0.0, -math.inf)  # in which, to where, and when
        self._bus.listen(PROPERTIES, "PropertiesChanged", self._note_change, about=_INTERFACE)
        self._bus.listen(DAEMON.interface, "NameOwnerChanged", self._expire, about=_PREFIX)

    def survey(self) -> list[Player]:
        """Asks every player how it stands."""
        self._is_surveyed = True
        players = {}
        for service in self._bus.call(DAEMON, "ListNames")[0]:
            if service.startswith(_PREFIX):
                with contextlib.suppress(BusError):  # it has just quit
                    owner = self._bus.call(DAEMON, "GetNameOwner", "s", service)[0]
                    players[owner] = self._players.get(owner) or self._meet(owner, service)
        # All are asked at once and briefly, so that one that hangs leaves time to command another.
        replies = {
            owner: [
                self._bus.send(Address(owner, _PATH, PROPERTIES), "GetAll", "s", interface, patience=link.PATIENCE / 3)
                for interface in (_INTERFACE, _APPLICATION)
            ]
            for owner in players
        }
        for owner, (playback, application) in replies.items():
            player = players[owner]
            try:
                player.properties, player.hangs = unpack_variants(playback.result()[0]), False
                _note_status(player, player.properties.get("PlaybackStatus", ""))
            except link.NoAnswer:
                player.hangs = True
            except BusError:
                del players[owner]
            if not application.exception():
                about = unpack_variants(application.result()[0])
                player.identity = [str(about.get(name, "")) for name in ("Identity", "DesktopEntry")]
        self._players = players
        return list(players.values())

    def is_playing(self, focus: App | None) -> bool:
        players = list(self._players.values()) if self._is_surveyed else self.survey()
        if focus is None:
            return any(player.is_playing and player.is_local for player in players)
        return any(player.is_playing and player.is_in_front(focus) for player in players_of(focus, players))

    def choose(self, focus: App) -> Player | None:
        player = choose(self.survey(), focus)
        if player and player.hangs:
            raise link.NoAnswer(f"{player.name} does not answer")
        return player

    def command(self, player: Player, action: Media | Seek) -> Outcome:
        if isinstance(action, Seek):
            return self._seek(player, action)
        toggles = action.command == "play_pause"
        method, ability, outcome = _METHODS[("pause" if player.is_playing else "play") if toggles else action.command]
        if not player.properties.get(ability, True):
            return _UNABLE[ability]
        self._call(player, "PlayPause" if toggles else method)
        return outcome

    def playback(self, player: Player) -> Playback | None:
        """As of the last survey. None unless the player can also be sent to a position."""
        position, duration = player.properties.get("Position"), player.track.get("mpris:length", 0)
        track = str(player.track.get("mpris:trackid", ""))
        if position is None or not player.properties.get("CanSeek", True) or not is_object_path_valid(track):
            return None
        sought_in, sought, when = self._sought
        is_catching_up = sought_in is player and time.monotonic() - when < _CATCHING_UP
        seconds = sought if is_catching_up else position / _MICROSECONDS
        is_live = not 0 < duration < 2**62  # Chromium gives a live stream the largest length there is
        return Playback(seconds, None if is_live else duration / _MICROSECONDS, player.is_playing)

    def set_position(self, player: Player, seconds: float) -> None:
        if not (playback := self.playback(player)):
            raise DesktopError(f"{player.name} cannot seek just now")
        seconds = playback.clamped(seconds)
        self._call(player, "SetPosition", "ox", player.track["mpris:trackid"], round(seconds * _MICROSECONDS))
        self._sought = player, seconds, time.monotonic()

    def set_volume(self, player: Player, level: float) -> None:
        volume = Variant("d", min(max(level, 0.0), max(1.0, player.properties["Volume"])))
        self._bus.call(self._address(player).properties(), "Set", "ssv", _INTERFACE, "Volume", volume)

    def close(self) -> None:
        self._bus.close()

    def _seek(self, player: Player, action: Seek) -> Outcome:
        if not player.properties.get("CanSeek", True):
            return _UNABLE["CanSeek"]
        playback = self.playback(player)
        # A page may answer Seek with a step of its own, whatever was asked.
        if playback and playback.duration and player.is_browser:
            self.set_position(player, playback.position + action.seconds)
        else:
            self._call(player, "Seek", "x", round(action.seconds * _MICROSECONDS))
        outcome = Outcome(f"{action.seconds:+g} s", playing=player.is_playing)
        if playback:
            position = playback.clamped(playback.position + action.seconds)
            return replace(outcome, position=position, duration=playback.duration)
        return outcome

    def _call(self, player: Player, method: str, *arguments: Any) -> None:
        self._bus.call(self._address(player), method, *arguments)
        player.last_commanded = time.monotonic()

    def _address(self, player: Player) -> Address:
        return Address(player.owner, _PATH, _INTERFACE)

    def _meet(self, owner: str, service: str) -> Player:
        player = Player(service.removeprefix(_PREFIX).split(".")[0], owner)
        with contextlib.suppress(BusError, OSError):
            (player.process,) = self._bus.call(DAEMON, "GetConnectionUnixProcessID", "s", owner)
            player.program = Path(f"/proc/{player.process}/comm").read_text(errors="replace").strip()
        return player

    def _note_change(self, signal: Message) -> None:
        changed = signal.body[1]
        if (player := self._players.get(str(signal.sender))) and "PlaybackStatus" in changed:
            _note_status(player, changed["PlaybackStatus"].value)
        if changed.keys() & {"PlaybackStatus", "Metadata"}:
            self._expire(signal)

    def _expire(self, _signal: Message) -> None:
        self._is_surveyed = False
        self._on_change()


def _note_status(player: Player, status: str) -> None:
    if status != player.status and "Playing" in (status, player.status):
        player.last_played = time.monotonic()
    player.status = status
