"""When the camera is closed without a command, and how it comes back."""

import re
import time
from types import SimpleNamespace

import pytest

from gestured.capture.devices import CameraInterrupted, CameraTaken
from gestured.daemon import camera_loop, closing
from gestured.daemon.daemon import Daemon
from gestured.daemon.watched_config import WatchedConfig
from gestured.desktop import App, UnknownApp
from gestured.errors import GesturedError
from gestured.ui.wording import name_state
from tests.daemon.stand_ins import Cameras, Desktop, Harness, Recognizer
from tests.rigs.rig import until


def test_each_absence_closes_the_camera_and_lets_the_machine_sleep(start):
    rig = start("on_battery: false")
    until(lambda: rig.desktop.delays_sleep)
    for absence in ("on_battery", "lid_closed", "other_session", "locked", "suspended"):
        rig.desktop.absences.add(absence)
        rig.desktop.announce()
        until(lambda state=absence: rig.status["state"] == state and not rig.desktop.delays_sleep)
        assert rig.camera.name is None
    rig.desktop.absences.clear()
    rig.desktop.announce()
    rig.await_state("watching")
    assert (rig.camera.openings, rig.recognizer.resets) == (2, 2)


def test_the_battery_and_the_lid_count_only_if_the_bindings_say_so(bindings_file, state_file):
    bindings_file.write_text("with_lid_closed: true")
    rig = Harness(bindings_file, state_file, absences={"on_battery", "lid_closed"})
    assert rig.status["state"] == "watching"
    rig.stop()


def test_a_login_behind_a_lock_never_opens_the_camera(state_file):
    rig = Harness(None, state_file, absences={"locked"})
    assert (rig.status["state"], rig.camera.openings) == ("locked", 0)
    rig.stop()


def test_a_lent_camera_is_no_problem_and_comes_back(start):
    rig = start("bindings: {push: {keys: a}}")
    rig.camera.trouble = CameraTaken("zoom is using the camera")
    rig.await_state("lent")
    assert (rig.status["loan"], rig.camera.name, rig.reported("problem")) == ("zoom is using the camera", None, [])
    rig.camera.trouble = None
    assert rig.gesture("push") == ["keys a"]


def test_after_a_sleep_the_camera_is_chosen_anew_and_the_recogniser_forgets(start):
    rig = start("include: default")
    rig.camera.frames.put(CameraInterrupted())
    until(lambda: rig.recognizer.resets == 2)
    assert (rig.camera.openings, rig.reported("problem")) == (2, [])


@pytest.mark.parametrize(
    ("trouble", "at_login", "ends"),
    [
        (GesturedError("unplugged"), False, True),
        (GesturedError("unplugged"), True, False),
        (CameraTaken(), False, False),
    ],
)
def test_only_a_missing_camera_ends_only_a_start_by_hand(state_file, monkeypatch, trouble, at_login, ends):
    monkeypatch.setattr(camera_loop, "_RETRY_AFTER", 0)
    daemon, camera = Daemon(WatchedConfig(None), Desktop(), Recognizer, state_file), Cameras()
    camera.trouble = trouble

    def open_camera(*choice):
        if camera.openings:
            daemon.command("quit")
        return camera.open(*choice)

    daemon.load(or_wait=False)
    try:
        daemon.watch(open_camera, or_wait=at_login)
    except GesturedError:
        assert ends
    assert camera.openings == (1 if ends else 2)


def test_a_pause_of_days_names_the_day(start):
    rig = start("include: default")
    assert re.fullmatch(r"paused until \d\d:\d\d", name_state(rig.command("pause", "60")))
    assert re.fullmatch(r"paused until \w+day \d\d:\d\d", name_state(rig.command("pause", "3000")))


def test_a_timed_pause_survives_a_restart_and_ends_by_itself(start, monkeypatch):
    end = start("include: default").command("pause", "60")["resumes_at"]
    rig = start()
    assert (rig.status["state"], rig.status["resumes_at"]) == ("paused", end)
    monkeypatch.setattr(time, "time", lambda: end)
    rig.await_state("watching")
    assert rig.command("pause")["resumes_at"] is None


def test_a_camera_that_hangs_is_no_longer_healthy(start, monkeypatch):
    rig = start("include: default")
    monkeypatch.setattr(camera_loop, "_HUNG_AFTER", -1)
    assert not rig.daemon.is_healthy()
    rig.command("pause")
    assert until(rig.daemon.is_healthy)


def test_a_pause_asks_the_desktop_nothing_and_one_that_ends_behind_a_lock_opens_no_camera(start):
    start("hand: either").command("pause")
    rig = start()
    rig.desktop.absences.add("locked")
    assert rig.desktop.questions == 0
    rig.command("resume")
    rig.await_state("locked")
    assert rig.camera.openings == 0


def test_camera_when_opens_the_camera_for_playback_and_keeps_it_open_for_a_while(start, monkeypatch):
    rig = start("{camera_when: {playing: true}, bindings: {push: {keys: a}}}")
    assert (rig.status["state"], rig.camera.openings) == ("idle", 0)
    rig.desktop.plays = True
    rig.desktop.announce()
    rig.await_state("watching")
    rig.desktop.plays, asked = False, rig.desktop.questions
    until(lambda: rig.desktop.announce() or rig.desktop.questions > asked + 10)
    assert rig.gesture("push") == ["keys a"]
    monkeypatch.setattr(closing, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 601))
    rig.desktop.announce()
    until(lambda: rig.status["state"] == "idle" and rig.camera.name is None)


def test_camera_when_follows_the_focus_but_never_closes_on_someone_who_is_gesturing(start, monkeypatch):
    monkeypatch.setattr(closing, "_AFTER_FOCUS", 0)
    monkeypatch.setattr(closing, "_SHORT_INTERVAL", 0.01)
    rig = start("{camera_when: {apps: [mpv]}, wake: push}")
    assert rig.status["state"] == "idle"
    rig.desktop.focus = App("mpv")
    rig.gesture("push")
    rig.desktop.focus, asked = App("editor"), rig.desktop.questions
    until(lambda: rig.desktop.questions > asked + 10)
    assert rig.status["state"] == "watching"
    rig.see(state="asleep")
    rig.await_state("idle")


def test_bindings_that_are_mended_open_no_camera_that_they_want_closed(start, bindings_file):
    rig = start("camera_when: [")
    bindings_file.write_text("camera_when: playing")
    rig.await_state("idle")
    assert rig.camera.openings == 0


def test_camera_when_says_so_where_the_desktop_does_not_tell(start):
    rig = start("camera_when: {apps: [mpv]}")
    rig.desktop.focus = UnknownApp("no extension")
    rig.desktop.announce()
    rig.await_state("watching")
    assert "the camera stays open" in rig.status["problems"][0]
