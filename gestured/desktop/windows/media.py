"""Playback through Windows' media sessions, and by media keys for players that have none."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from gestured.actions import Media, MediaAction, Seek, Volume
from gestured.desktop.link import Link
from gestured.desktop.parts import InputDevice
from gestured.desktop.portable.media import CANNOT_SEEK, MediaKeys
from gestured.desktop.values import NOTHING_PLAYING, App, DesktopError, Outcome, Playback

_PLAYING = 4  # GlobalSystemMediaTransportControlsSessionPlaybackStatus
_TICKS = 10_000_000  # a second
_FIREFOX = re.compile(r"[0-9A-F]{16}")  # it goes by a hash of its folder
_METHODS = {
    "play": ("try_play_async", Outcome("Playing", playing=True)),
    "pause": ("try_pause_async", Outcome("Paused", playing=False)),
    "next": ("try_skip_next_async", Outcome("Next")),
    "previous": ("try_skip_previous_async", Outcome("Previous")),
}


class MediaSessions:
    def __init__(self) -> None:
        from winrt.runtime import ApartmentType, init_apartment
        from winrt.windows.media.control import GlobalSystemMediaTransportControlsSessionManager as Manager

        init_apartment(ApartmentType.MULTI_THREADED)  # only there may a thread wait for an answer
        self._manager = Manager.request_async().get()
        self._seeking: Any = None  # the session whose position was last read

    def names(self) -> list[str]:
        return [session.source_app_user_model_id for session in self._manager.get_sessions()]

    def is_playing(self, focus: App | None) -> bool:
        playing = filter(_is_playing, self._manager.get_sessions())
        return any(focus is None or _is_in_front(session, focus) for session in playing)

    def command(self, action: Media | Seek, focus: App) -> Outcome | None:
        """None if no player has a session."""
        if (session := self._choose(focus)) is None:
            return None
        if isinstance(action, Seek):
            if not (playback := _playback_of(session)):
                return CANNOT_SEEK
            position = _go_to(session, playback, playback.position + action.seconds)
            outcome = Outcome(f"{action.seconds:+g} s", playing=playback.playing)
            return replace(outcome, position=position, duration=playback.duration)
        toggled = "pause" if _is_playing(session) else "play"
        method, outcome = _METHODS[toggled if action.command == "play_pause" else action.command]
        return outcome if getattr(session, method)().get() else Outcome("The player cannot do that now")

    def playback(self, focus: App) -> Playback | None:
        self._seeking = self._choose(focus)
        return None if self._seeking is None else _playback_of(self._seeking)

    def set_position(self, seconds: float) -> None:
        if self._seeking is None or not (playback := _playback_of(self._seeking)):
            raise DesktopError("no open media player can seek")
        _go_to(self._seeking, playback, seconds)

    def close(self) -> None:
        """Its objects go with it."""

    def _choose(self, focus: App) -> Any:
        """The one in front, or else the one that Windows' own media keys would reach."""
        in_front = (session for session in self._manager.get_sessions() if _is_in_front(session, focus))
        return next(in_front, self._manager.get_current_session())


class WindowsMedia(MediaKeys):
    def __init__(self, device: Link[InputDevice]) -> None:
        super().__init__(device, percent_per_press=2)
        self._sessions = Link("Windows' media sessions", MediaSessions)

    def perform(self, action: MediaAction, focus: App) -> Outcome | None:
        if isinstance(action, Volume) or action == Media("mute"):
            return super().perform(action, focus)
        if self._has_sessions() and (outcome := self._sessions.call(lambda sessions: sessions.command(action, focus))):
            return outcome
        if isinstance(action, Seek) or action.command in ("play", "pause"):
            return NOTHING_PLAYING
        return super().perform(action, focus)  # VLC 3, for one, hears only the keys

    def is_playing(self, focus: App | None = None) -> bool:
        return self._sessions.call(lambda sessions: sessions.is_playing(focus))

    def playback(self, focus: App) -> Playback | None:
        return self._sessions.call(lambda sessions: sessions.playback(focus)) if self._has_sessions() else None

    def set_position(self, seconds: float) -> None:
        self._sessions.call(lambda sessions: sessions.set_position(seconds))

    def describe_players(self) -> str:
        return ", ".join(self._sessions.call(MediaSessions.names)) or "no player is open now"

    def close(self) -> None:
        self._sessions.close()

    def _has_sessions(self) -> bool:
        """They came with Windows 10 1809, and the N editions lack them."""
        with suppress(DesktopError):
            return self._sessions.call(lambda _: True)
        return False


def _is_playing(session: Any) -> bool:
    return session.get_playback_info().playback_status == _PLAYING


def _is_in_front(session: Any, app: App) -> bool:
    """A browser plays in any of its tabs. The one in front has the track's title in its own."""
    source = session.source_app_user_model_id
    if not app.name or app.name.lower() not in ("firefox" if _FIREFOX.fullmatch(source) else source.lower()):
        return False
    track = session.try_get_media_properties_async().get()
    return bool(app.fullscreen) or (track is not None and track.title in app.title)


def _playback_of(session: Any) -> Playback | None:
    """None unless it can seek. A player reports its position only now and then, with the time of the report."""
    info, timeline = session.get_playback_info(), session.get_timeline_properties()
    duration, playing = timeline.end_time.total_seconds(), info.playback_status == _PLAYING
    if not info.controls.is_playback_position_enabled or duration <= 0:
        return None
    since = (datetime.now(UTC) - timeline.last_updated_time).total_seconds() if playing else 0
    position = timeline.position.total_seconds() + since * (info.playback_rate or 1)
    return Playback(min(position, duration), duration, playing)


def _go_to(session: Any, playback: Playback, seconds: float) -> float:
    position = playback.clamped(seconds)
    session.try_change_playback_position_async(round(position * _TICKS)).get()
    return position
