"""Media actions on Linux: playback goes to a player, volume to the sound server."""

from collections.abc import Callable, Sequence

from gestured.actions import Media, MediaAction, Volume
from gestured.desktop.link import Link
from gestured.desktop.linux.player_choice import Player
from gestured.desktop.linux.players import Players
from gestured.desktop.linux.volume import NoSoundServer, SystemVolume
from gestured.desktop.values import NOTHING_PLAYING, App, DesktopError, Outcome, Playback

_MUTE = Media("mute")


class LinuxMedia:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._players = Link("the media players on the session bus", lambda: Players(on_change))
        self._volume = SystemVolume()
        # The players whose position and volume were last read.
        self._seeking: Player | None = None
        self._sounding: Player | None = None

    def prepare(self, actions: Sequence[MediaAction]) -> None:
        if any(not isinstance(action, Volume) and action != _MUTE for action in actions):
            self._players.call(Players.survey)  # from now on, it sees which one plays

    def perform(self, action: MediaAction, focus: App) -> Outcome:
        if isinstance(action, Volume):
            level, muted = self._volume.read()
            level = self._volume.set_level(level + action.percent / 100)
            return Outcome(f"Volume {level:.0%}", level=level, muted=muted)
        if action == _MUTE:
            level, muted = self._volume.read()
            self._volume.set_muted(not muted)
            return Outcome("Sound on" if muted else "Muted", level=level, muted=not muted)
        # Two calls: if choosing takes too long, the command is not sent late.
        player = self._choose(focus)
        return self._players.call(lambda players: players.command(player, action)) if player else NOTHING_PLAYING

    def is_playing(self, focus: App | None = None) -> bool:
        return self._players.call(lambda players: players.is_playing(focus))

    def volume(self) -> float:
        """The system's or, where no sound server runs, the player's own."""
        self._sounding = None
        try:
            return self._volume.read().level
        except NoSoundServer:
            player = self._choose(App())
            if not player or player.is_browser or "Volume" not in player.properties:  # a browser ignores it
                raise
        self._sounding = player
        return player.properties["Volume"]

    def set_volume(self, level: float) -> None:
        if player := self._sounding:
            self._players.call(lambda players: players.set_volume(player, level))
        else:
            self._volume.set_level(level)

    def playback(self, focus: App) -> Playback | None:
        player = self._seeking = self._choose(focus)
        return self._players.call(lambda players: players.playback(player)) if player else None

    def set_position(self, seconds: float) -> None:
        if not (player := self._seeking):
            raise DesktopError("no media player is open")
        self._players.call(lambda players: players.set_position(player, seconds))

    def describe_players(self) -> str:
        return ", ".join(player.name for player in self._players.call(Players.survey)) or "no player is open now"

    def describe_volume(self) -> str:
        return f"{self._volume.read().level:.0%}"

    def close(self) -> None:
        self._players.close()
        self._volume.close()

    def _choose(self, focus: App) -> Player | None:
        return self._players.call(lambda players: players.choose(focus))
