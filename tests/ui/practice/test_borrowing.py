"""Borrowing from the real daemon through its real socket. Only the cameras are stand-ins."""

from argparse import Namespace
from contextlib import closing

import numpy as np
import pytest

from gestured.capture.devices import CameraTaken
from gestured.cli import borrowing
from gestured.errors import GesturedError
from gestured.model_folder import built_in_model
from gestured.ui.window.sources import BorrowedCamera
from tests.daemon.stand_ins import Cameras
from tests.rigs.rig import until

PICTURE = np.zeros((48, 64, 3), np.uint8)


def borrow(camera):
    return closing(BorrowedCamera(lambda: camera.open("mine", (640, 480)), "gestured practice"))


def test_the_daemon_has_closed_the_camera_before_it_is_opened_and_then_gets_it_back(no_display, present):
    daemon, held = present(), []
    with closing(BorrowedCamera(lambda: held.append(daemon.camera.name) or Cameras(), "gestured practice")):
        assert held == [None]
        assert (daemon.status["state"], daemon.status["loan"]) == ("lent", "gestured practice is using the camera")
    daemon.await_state("watching")


def test_a_paused_daemon_stays_paused(no_display, present):
    daemon = present()
    daemon.command("pause")
    with borrow(Cameras()):
        daemon.command("resume")
        assert daemon.status["state"] == "lent"
        daemon.command("pause")
    until(lambda: not daemon.status["loan"])
    assert (daemon.status["state"], daemon.camera.name) == ("paused", None)


def test_a_camera_that_fails_to_open_is_given_back(no_display, present):
    daemon, camera = present(), Cameras()
    camera.unplugged = True
    with pytest.raises(GesturedError, match="unplugged"):
        borrow(camera)
    daemon.await_state("watching")


def test_it_yields_the_camera_and_borrows_it_back_from_a_daemon_that_started_later(no_display, present):
    camera = Cameras()
    with borrow(camera) as source:
        daemon = present()
        camera.frames.put(CameraTaken("another program asked for the camera"))
        assert source.read(bool) is None
        assert (camera.name, source.pause) == (None, "Waiting: another program asked for the camera")
        camera.frames.put(PICTURE)
        until(lambda: source.read(bool))
        assert (source.pause, daemon.status["state"]) == ("", "lent")
    daemon.await_state("watching")


def test_a_window_follows_the_daemons_camera_model_and_file_unless_told_otherwise(tmp_path, monkeypatch):
    (config := tmp_path / "other.yaml").write_text("hand: left")
    options = {"camera": "C920", "model": str(built_in_model())}
    monkeypatch.setattr(borrowing, "status_if_running", lambda: {"bindings": str(config), "options": options})
    for camera, used in ((None, "C920"), ("2", "2")):
        arguments = Namespace(camera=camera, config=None, model=None)
        settings = borrowing.follow_the_daemon(arguments).settings
        assert (arguments.camera, settings.hand, settings.model) == (used, "left", built_in_model())
