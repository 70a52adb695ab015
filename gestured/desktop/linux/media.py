"""Media actions on Linux: playback goes to a player, volume to the sound server."""

from collections.abc import Sequence

from gestured.actions import Media, MediaAction, Volume
from gestured.desktop.link import Link
from gestured.desktop.linux import volume
from gestured.desktop.linux.players import Players

_MUTE = Media("mute")


class LinuxMedia:
    def __init__(self) -> None:
        self._players = Link("the media players on the session bus", Players)

    def prepare(self, actions: Sequence[MediaAction]) -> None:
        if any(not isinstance(action, Volume) and action != _MUTE for action in actions):
            self._players.call(Players.names)  # from now on, it sees which one plays

    def perform(self, action: MediaAction) -> None:
        if isinstance(action, Volume):
            volume.change(action.percent)
        elif action == _MUTE:
            volume.toggle_mute()
        else:
            # Two calls: if choosing takes too long, the command is not sent late.
            player = self._players.call(Players.choose)
            self._players.call(lambda players: players.command(player, action))

    def describe_players(self) -> str:
        return ", ".join(self._players.call(Players.names)) or "no player is open now"

    def describe_volume(self) -> str:
        return f"{volume.read():.0%}"

    def close(self) -> None:
        self._players.close()
