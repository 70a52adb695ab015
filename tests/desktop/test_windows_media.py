"""Windows' media sessions, which Wine lacks, on a stand-in shaped like the winrt package."""

import importlib.util
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import gestured.desktop
from gestured.actions import Media, MediaAction, Seek, Volume
from gestured.desktop import App
from gestured.desktop.link import Link
from gestured.desktop.values import NOTHING_PLAYING
from gestured.keys import Chord

PLAYING, PAUSED = 4, 5
FILM = App("chrome", "A film - YouTube - Google Chrome")


def done(result):
    return SimpleNamespace(get=lambda: result)


class Session:
    """Like a browser, it last reported its position a while ago."""

    def __init__(self, source, title, status=PLAYING, can_seek=True):
        self.source_app_user_model_id, self.title, self.status, self.can_seek = source, title, status, can_seek
        self.position, self.reported = 100, datetime.now(UTC) - timedelta(seconds=600)

    def get_playback_info(self):
        controls = SimpleNamespace(is_playback_position_enabled=self.can_seek)
        return SimpleNamespace(playback_status=self.status, playback_rate=1.5, controls=controls)

    def get_timeline_properties(self):
        position, end = timedelta(seconds=self.position), timedelta(hours=1)
        return SimpleNamespace(position=position, end_time=end, last_updated_time=self.reported)

    def try_get_media_properties_async(self):
        return done(SimpleNamespace(title=self.title))

    def try_change_playback_position_async(self, ticks):
        assert isinstance(ticks, int)
        self.position, self.reported = ticks / 1e7, datetime.now(UTC)
        return done(True)

    def try_pause_async(self):
        self.status = PAUSED
        return done(True)

    def try_play_async(self):
        self.status = PLAYING
        return done(True)


@pytest.fixture
def sessions(monkeypatch):
    """The first is the current one."""
    sessions = []
    manager = SimpleNamespace(get_sessions=lambda: sessions, get_current_session=lambda: next(iter(sessions), None))
    control = mock.Mock(**{"GlobalSystemMediaTransportControlsSessionManager.request_async": lambda: done(manager)})
    monkeypatch.setitem(sys.modules, "winrt.runtime", mock.Mock())
    monkeypatch.setitem(sys.modules, "winrt.windows.media.control", control)
    return sessions


@pytest.fixture
def keyboard():
    return mock.Mock(**{"plan.return_value": []})


@pytest.fixture
def media(keyboard):
    # Loaded by its path, as its package needs the rest of Windows.
    spec = importlib.util.spec_from_file_location("media", Path(gestured.desktop.__file__).parent / "windows/media.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    with closing(Link("keyboard", lambda: keyboard)) as device, closing(module.WindowsMedia(device)) as media:
        yield media


@pytest.mark.parametrize(("status", "seconds", "position"), [(PLAYING, 10, 1010), (PAUSED, 10, 110), (PAUSED, -500, 0)])
def test_a_seek_starts_from_where_the_player_is_by_now(sessions, media, status, seconds, position):
    sessions.append(Session("Chrome", "A film", status))
    outcome = media.perform(Seek(seconds), App("notepad"))
    assert sessions[0].position == pytest.approx(position, abs=30 * (status == PLAYING))
    assert (outcome.position, outcome.duration) == (pytest.approx(sessions[0].position), 3600)


def test_the_player_in_front_comes_before_the_current_one(sessions, media):
    sessions += [music := Session("Spotify.exe", "A song"), film := Session("Chrome", "A film")]
    assert [media.perform(Media("play_pause"), FILM).text for _ in range(3)] == ["Paused", "Playing", "Paused"]
    assert (music.status, film.status) == (PLAYING, PAUSED)
    assert media.playback(FILM).position == 100
    media.set_position(42)
    assert (music.position, film.position) == (100, 42)


@pytest.mark.parametrize(
    ("source", "app", "playing"),
    [
        ("Chrome", FILM, True),
        ("Chrome", App("chrome", "The news - Google Chrome"), False),
        ("Chrome", App("chrome", "Prime Video", fullscreen=True), True),
        ("MSEdge", FILM, False),
        ("308046B0AF4A39CB", App("firefox", "A film - Mozilla Firefox"), True),
        ("Chrome", App(), False),
    ],
)
def test_an_app_plays_only_in_the_tab_in_front(sessions, media, source, app, playing):
    sessions.append(Session(source, "A film"))
    assert (media.is_playing(app), media.is_playing()) == (playing, True)


def test_a_player_that_cannot_seek_is_no_problem(sessions, media):
    sessions.append(Session("Chrome", "A live stream", can_seek=False))
    assert (media.perform(Seek(10), App()).text, media.playback(App())) == ("Cannot seek in this player", None)


@pytest.mark.parametrize("has_the_api", [True, False])
def test_without_a_session_a_seek_is_quiet_and_a_pause_is_a_key(request, media, keyboard, has_the_api):
    if has_the_api:
        request.getfixturevalue("sessions")
    assert media.perform(Seek(10), App()) == NOTHING_PLAYING
    media.perform(Media("play_pause"), App())
    keyboard.plan.assert_called_once_with([Chord("play_pause")], as_text=False)


def test_no_default_binding_fails_for_want_of_a_player(sessions, media, keyboard, default_steps):
    for step in default_steps("windows"):
        if isinstance(step, MediaAction):
            keyboard.reset_mock()
            assert media.perform(step, App()) or keyboard.plan.called or isinstance(step, Volume), step
