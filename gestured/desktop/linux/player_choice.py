"""Decides which of the open media players a gesture is meant for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gestured.desktop.values import App

# Programs that pass on what a phone or another player is doing.
_RELAYS = {"kdeconnect", "gsconnect", "valent", "playerctld", "mpris-proxy"}
_BROWSERS = {
    *("chromium", "chrome", "edge", "brave", "vivaldi", "opera", "firefox", "librewolf", "zen", "floorp", "waterfox"),
    *("epiphany", "webkit", "falkon", "qutebrowser", "integration"),  # the last is of plasma-browser-integration
}
_COMMON_WORDS = {
    *("org", "com", "io", "net", "github", "kde", "gnome", "plasma", "google", "microsoft", "mozilla"),
    *("app", "desktop", "client", "browser", "media", "music", "video", "player", "stable", "beta", "dev"),
}


@dataclass(eq=False)
class Player:
    """An MPRIS player. The times are by `time.monotonic`, and 0 for never."""

    name: str  # from its bus name, such as `mpv`
    owner: str = ""  # the unique name of its connection
    process: int | None = None
    program: str = ""
    identity: Sequence[str] = ()  # what it calls itself, and its desktop entry
    properties: dict[str, Any] = field(default_factory=dict)
    hangs: bool = False
    status: str = ""
    last_played: float = 0.0
    last_commanded: float = 0.0

    @property
    def is_playing(self) -> bool:
        return self.status == "Playing"

    @property
    def is_local(self) -> bool:
        return _RELAYS.isdisjoint((self.name.lower(), self.program))

    @property
    def is_browser(self) -> bool:
        return not _BROWSERS.isdisjoint(self._words())

    @property
    def track(self) -> dict[str, Any]:
        return self.properties.get("Metadata") or {}

    @property
    def has_track(self) -> bool:
        """A browser stays on the bus, with nothing to play, after its tab has closed."""
        return self.status in ("Playing", "Paused") or self.properties.get("CanPlay", True)

    def is_named_like(self, app: App) -> bool:
        words = self._words()
        if "chromium" in words:
            words.add("chrome")  # its web apps are called chrome-...
        return not words.isdisjoint(_words_of(app.name))

    def is_in_front(self, app: App) -> bool:
        """A browser plays in any of its tabs. The one in front has the track's title in its own."""
        title = " ".join(str(self.track.get("xesam:title", "")).split())
        return not self.is_browser or bool(app.fullscreen) or title in " ".join(app.title.split())

    def _words(self) -> set[str]:
        return _words_of(" ".join((self.name, *self.identity)))


def players_of(app: App, players: Sequence[Player]) -> list[Player]:
    local = [player for player in players if player.is_local]
    same_process = [player for player in local if app.process and player.process == app.process]
    return same_process or [player for player in local if player.is_named_like(app)]  # a sandbox hides the process


def choose(players: Sequence[Player], focus: App) -> Player | None:
    """The focused player, then the one last commanded, then a local one; among equals, the one that played last."""
    players = [player for player in players if player.has_track]
    focused = [player for player in players_of(focus, players) if player.is_playing or player.is_in_front(focus)]
    commanded = max(players, key=lambda player: player.last_commanded, default=None)
    # Starting a player by hand says more about what the user is listening to than an older gesture does.
    started = max((player.last_played for player in players if player.is_local and player.is_playing), default=0)

    def claim(player: Player) -> tuple[bool | float, ...]:
        return (
            player.status != "Stopped" and player in focused,
            player is commanded and player.last_commanded > started,
            player.is_local and player.status != "Stopped",
            player.is_playing,
            player.last_played,
            player.status == "Paused",
            player.is_local,
        )

    return max(players, key=claim, default=None)


def _words_of(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", name.lower())) - _COMMON_WORDS
