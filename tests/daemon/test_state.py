"""Pause, sensitivity and profile: what they do at once, and after a restart."""

import pytest

from gestured.daemon.daemon import Daemon
from gestured.daemon.watched_config import WatchedConfig
from gestured.errors import GesturedError
from tests.daemon.stand_ins import Cameras, Desktop, Recognizer
from tests.rigs.rig import until


def test_a_pause_answers_with_the_camera_closed_and_a_resume_starts_afresh(start):
    rig = start("include: default")
    assert (rig.command("toggle")["state"], rig.camera.name) == ("paused", None)
    rig.command("toggle")
    until(lambda: rig.status["state"] == "watching")
    assert (rig.camera.openings, rig.recognizer.resets) == (2, 2)


def test_the_users_choices_survive_a_restart(start):
    rig = start("include: default")
    for command in (("profile", "Reading"), ("sensitivity", "high"), ("pause",)):
        rig.command(*command)
    rig = start()
    assert [rig.status[name] for name in ("state", "sensitivity", "profile")] == ["paused", "high", "reading"]
    assert rig.camera.openings == 0


@pytest.mark.parametrize("commands", [(), ("resume",), ("pause", "resume"), ("toggle", "toggle")])
def test_only_arm_undoes_a_disarm(start, commands):
    rig = start("bindings: {push: {keys: a}}")
    for command in ("disarm", *commands):
        rig.command(command)
    rig.await_state("disarmed")
    rig = start()
    assert (rig.status["state"], rig.gesture("push")) == ("disarmed", "disarmed")
    rig.command("arm")
    assert start().gesture("push") == ["keys a"]


def test_the_state_that_the_first_release_saved_opens_whole(start, state_file):
    state_file.write_text(
        '{"version": 1, "paused": false, "profile": "reading", "sensitivity": "high",'
        ' "replaced_sensitivity": "medium", "resumes_at": null}'
    )
    status = start("include: default").status
    assert [status[name] for name in ("state", "sensitivity", "profile")] == ["watching", "high", "reading"]


def test_of_the_commands_sensitivity_and_the_files_the_later_wins(start, bindings_file):
    rig = start("sensitivity: medium")
    rig.command("sensitivity", "high")
    until(lambda: rig.recognizer.sensitivity == ("high", {}))
    assert start("{sensitivity: medium, hand: left}").status["sensitivity"] == "high"
    assert start("sensitivity: low").status["sensitivity"] == "low"
    assert start("sensitivity: medium").status["sensitivity"] == "medium"


def test_a_profile_that_has_left_the_file_gives_way_to_the_default(start):
    start("include: default").command("profile", "reading")
    assert start("hand: left").status["profile"] == "default"


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00garbage",
        b"[]",
        b'{"version": 1, "paused": "no", "profile": "default"}',
        b'{"version": 1, "paused": false, "profile": "default", "sensitivity": []}',
        b'{"version": 1, "paused": true, "profile": "default", "resumes_at": 0}',
        b'{"version": 1, "paused": false, "profile": "default", "armed": "no"}',
        b'{"version": 2, "paused": false, "profile": "default"}',
    ],
)
def test_a_damaged_state_file_never_turns_the_camera_on(start, state_file, content):
    state_file.write_bytes(content)
    rig = start("include: default")
    assert (rig.status["state"], rig.camera.openings) == ("paused", 0)
    assert str(state_file) in rig.status["problems"][0]
    assert rig.command("resume")["problems"] == []


def test_a_state_file_that_cannot_be_written_does_not_prevent_a_pause(start, state_file):
    rig = start("include: default")
    state_file.mkdir()
    status = rig.command("pause")
    assert (status["state"], rig.camera.name) == ("paused", None)
    assert "a restart will forget" in status["problems"][0]


@pytest.mark.parametrize("fault", ["unplugged", "stalled"])
def test_a_camera_that_is_lost_is_reported_once_and_tried_again(start, fault):
    rig = start("bindings: {push: {keys: a}}")
    setattr(rig.camera, fault, True)
    until(lambda: rig.camera.openings >= 3)
    assert (rig.status["state"], rig.status["problems"]) == ("error", [f"the camera is {fault}"])
    resets = rig.recognizer.resets
    setattr(rig.camera, fault, False)
    assert rig.gesture("push") == ["keys a"]
    assert [report["state"] for report in rig.reported("status")] == ["starting", "watching", "error", "watching"]
    assert rig.recognizer.resets > resets


def test_a_crash_in_the_background_ends_the_daemon(state_file):
    desktop = Desktop()
    desktop.prepare = lambda actions: 1 / 0
    daemon = Daemon(WatchedConfig(None), desktop, Recognizer, state_file)
    daemon.load(or_wait=False)
    with pytest.raises(ZeroDivisionError):
        daemon.watch(Cameras().open)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("profile", "raeding"), 'did you mean "reading"'),
        (("sensitivity", "max"), "choose from low, medium, high"),
        (("pause", "-1"), "whole number of minutes"),
        (("pause", "9" * 5000), "whole number of minutes"),
        (("dance",), "unknown command"),
    ],
)
def test_a_wrong_command_is_refused_and_changes_nothing(start, command, cause):
    rig = start("include: default")
    before = rig.status
    with pytest.raises(GesturedError, match=cause):
        rig.command(*command)
    assert rig.status == before


def test_a_lost_camera_comes_before_lesser_problems(start):
    rig = start("bindings: {push: {gestured: disarm}}")
    (lesser,) = rig.status["problems"]
    rig.camera.unplugged = True
    rig.await_state("error")
    assert rig.status["problems"] == ["the camera is unplugged", lesser]
