"""`media` and `seek`, against real mpv and Chromium."""

import pytest
from dbus_fast import Variant

from gestured.actions import Media, Seek
from gestured.desktop import App, DesktopError, link
from gestured.desktop.linux.player_choice import Player, choose
from gestured.desktop.values import NOTHING_PLAYING
from tests.rigs.players import chromium, mpv
from tests.rigs.rig import frozen, until
from tests.rigs.services import Service
from tests.rigs.windows import keys


def wait_for_status(desktop, *statuses):
    """Players announce a change on the bus a moment after they make it."""

    def known():
        players = desktop.parts().media._players.call(lambda players: players.survey())
        return sorted(player.status for player in players) == sorted(statuses)

    until(known, f"players that are {statuses}")


class Phone(Service):
    name = "org.mpris.MediaPlayer2.kdeconnect.mpris_1"

    def GetAll(self, interface):
        return "a{sv}", {"PlaybackStatus": Variant("s", "Playing"), "Identity": Variant("s", "Firefox - Pixel")}

    def PlayPause(self):
        pass


def player(name, status, title="", **more):
    return Player(name, status=status, properties={"Metadata": {"xesam:title": title}}, **more)


@pytest.mark.parametrize(
    ("focus", "chosen", "other"),
    [
        (App("mpv"), player("mpv", "Paused"), player("spotify", "Playing", last_commanded=9)),
        (App("mpv", process=7), player("mpv", "Paused", process=7), player("mpv", "Playing", process=8)),
        (App("org.mozilla.firefox", "Film - Firefox"), player("firefox", "Paused", "Film"), player("mpv", "Playing")),
        (App("firefox", "Mail - Firefox"), player("mpv", "Playing"), player("firefox", "Paused", "Film")),
        (
            App("chrome-netflix.com__-Default", "Netflix"),
            player("chromium", "Paused", "Netflix"),
            player("vlc", "Playing"),
        ),
        (App("vlc"), player("mpv", "Playing"), player("vlc", "Stopped")),
        (App("editor"), player("mpv", "Paused", last_commanded=5), player("vlc", "Playing", last_played=2)),
        (App("editor"), player("vlc", "Playing", last_played=8), player("mpv", "Paused", last_commanded=5)),
        (App("editor"), player("mpv", "Paused"), player("GSConnect", "Playing", last_played=8)),
        (App("editor"), player("mpv", "Paused"), player("Pixel", "Playing", program="mpris-proxy")),
        (App("editor"), player("kdeconnect", "Playing"), player("vlc", "Stopped")),
    ],
)
def test_the_focused_player_comes_first_then_the_last_commanded_then_a_local_one(focus, chosen, other):
    assert choose([chosen, other], focus) is choose([other, chosen], focus) is chosen


def test_a_phone_that_plays_is_left_alone(no_display, desktop):
    with Phone() as phone, mpv(no_display) as film:
        wait_for_status(desktop, "Playing", "Playing")
        for text, statuses in (("Paused", ("Playing", "Paused")), ("Playing", ("Playing", "Playing"))):
            assert desktop.perform(Media("play_pause")).text == text
            wait_for_status(desktop, *statuses)
            assert film["pause"] is (text == "Paused")
            assert desktop.is_playing() is (text == "Playing")
        assert "PlayPause" not in phone.calls


def test_a_change_of_playback_is_announced(no_display, desktop):
    changes = []
    desktop.on_change(lambda: changes.append(True))
    assert desktop.is_playing() is False
    with mpv(no_display):
        until(lambda: changes and desktop.is_playing(), "the announcement")
    until(lambda: not desktop.is_playing(), "the player to go")


def test_dials_set_mpvs_position_and_without_a_sound_server_its_volume(no_display, desktop):
    with mpv(no_display, "--pause", "--start=100") as film:
        playback = until(lambda: (found := desktop.playback()) and found.duration and found, "the track")
        assert (playback.position, playback.duration, playback.playing) == (pytest.approx(100, abs=1), 600, False)
        for asked, reached in ((250, 250), (9000, 599.5), (-3, 0)):
            desktop.set_position(asked)
            until(lambda reached=reached: film["time-pos"] == pytest.approx(reached, abs=1), "the position")
        assert desktop.volume() == 1
        desktop.set_volume(0.35)
        until(lambda: film["volume"] == pytest.approx(35), "the volume")


def test_with_no_player_nothing_is_playing(no_display, desktop):
    assert desktop.perform(Media("play_pause")) == desktop.perform(Seek(10)) == NOTHING_PLAYING
    assert (desktop.is_playing(), desktop.playback()) == (False, None)


def test_mpv_is_paused_resumed_and_sought_with_no_display(no_display, desktop):
    with mpv(no_display) as player:
        for command, paused in (("pause", True), ("play", False), ("play_pause", True)):
            desktop.perform(Media(command))
            until(lambda paused=paused: player["pause"] is paused, command)
            wait_for_status(desktop, "Paused" if paused else "Playing")
        start = player["time-pos"]
        for seconds, offset in ((100, 100), (-30.5, 69.5)):
            desktop.perform(Seek(seconds))
            until(lambda offset=offset: player["time-pos"] == pytest.approx(start + offset, abs=3), "the seek")


def test_next_and_previous_move_through_the_playlist(no_display, desktop):
    with mpv(no_display, no_display.home / "tone.wav") as player:
        for command, position in (("next", 1), ("previous", 0)):
            desktop.perform(Media(command))
            until(lambda position=position: player["playlist-playing-pos"] == position, command)


@pytest.mark.parametrize("chosen", [0, 1])
def test_the_playing_player_is_paused_and_the_last_played_is_resumed(no_display, desktop, chosen):
    desktop.prepare([Media("play_pause")])
    with mpv(no_display, "--pause") as first, mpv(no_display, "--pause") as second:
        player, other = (first, second) if chosen == 0 else (second, first)
        player["pause"] = False
        wait_for_status(desktop, "Playing", "Paused")
        desktop.perform(Media("play_pause"))
        wait_for_status(desktop, "Paused", "Paused")
        desktop.perform(Media("play_pause"))
        wait_for_status(desktop, "Playing", "Paused")
        assert (player["pause"], other["pause"]) == (False, True)


def test_a_player_that_hangs_is_reported_and_gets_nothing_late(no_display, desktop):
    with mpv(no_display) as player:
        wait_for_status(desktop, "Playing")
        with pytest.MonkeyPatch.context() as patch, frozen(player.process):
            patch.setattr(link, "PATIENCE", 0.5)
            with pytest.raises(DesktopError, match="does not answer"):
                desktop.perform(Media("pause"))
        desktop.perform(Seek(300))
        until(lambda: player["time-pos"] > 300, "the later seek")
        assert player["pause"] is False


def test_an_idle_player_that_hangs_does_not_keep_the_playing_one_from_pausing(no_display, desktop, monkeypatch):
    with mpv(no_display, "--pause") as idle, mpv(no_display) as playing:
        wait_for_status(desktop, "Playing", "Paused")
        monkeypatch.setattr(link, "PATIENCE", 9)
        with frozen(idle.process):
            desktop.perform(Media("pause"))
        until(lambda: playing["pause"], "the pause")


def test_chromium_is_commanded_without_the_focus(x11, desktop):
    page = """<audio id=a autoplay src=../tone.wav></audio><script>
        navigator.mediaSession.metadata = new MediaMetadata({title: "Film"})
        navigator.mediaSession.setActionHandler("seekforward", () => a.currentTime += 5)  // as video sites do
        a.onplay = a.onpause = a.onseeked = () => document.title = `Film ${a.paused} ${a.currentTime > 300}`</script>"""
    with chromium(x11, page, "<title>Mail</title>") as browser:
        wait_for_status(desktop, "Playing")
        until(lambda: desktop.focused_app().playing, "the tab in front to play")
        desktop.perform(keys("ctrl+tab"))
        until(lambda: browser.title() == "Mail", "the other tab")
        assert (desktop.focused_app().playing, desktop.is_playing()) == (False, True)
        desktop.perform(keys("ctrl+shift+tab"))
        with x11.window():
            assert desktop.focused_app().playing is False
            desktop.perform(Media("play_pause"))
            until(lambda: browser.title() == "Film true false", "the pause")
            outcome = desktop.perform(Seek(300))
            until(lambda: browser.title() == "Film true true", "the seek")
            assert (outcome.position > 300, outcome.duration) == (True, 600)
            assert desktop.perform(Media("next")).text == "No next track"
