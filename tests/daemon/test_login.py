"""`setup`, `uninstall`, and the daemon as a login starts it."""

import io
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gestured.capture import v4l2
from gestured.capture.devices import CameraInfo
from gestured.cli import setup
from gestured.cli.main import main
from gestured.config.starter import prepare_user_file
from gestured.daemon import channel
from gestured.daemon.server import serving
from gestured.daemon.supervision import supervised
from gestured.desktop import autostart
from gestured.desktop.gnome import extension
from gestured.desktop.wayland.portal import token_path
from tests.rigs.rig import DEADLINE, require, until


@pytest.fixture
def gnome(no_display, monkeypatch):
    require("gnome-shell", "gsettings")
    for name, value in {"XDG_CURRENT_DESKTOP": "GNOME", "XDG_SESSION_TYPE": "wayland"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("GSETTINGS_BACKEND", "keyfile")
    return no_display


def files_of_ours(rig):
    return {path.name for path in rig.home.rglob("*") if "gestured" in str(path.relative_to(rig.home))}


def test_setup_leads_to_a_first_gesture_and_uninstall_takes_it_back(gnome, start, capsys):
    rig, printed = start("include: default"), []
    with serving(rig.daemon), ThreadPoolExecutor() as pool:
        status = pool.submit(main, ["setup", "--yes"])
        until(lambda: printed.append(capsys.readouterr().out) or "Hold up an open palm" in "".join(printed))
        rig.gesture("hold_palm")
        assert status.result(DEADLINE) == 0
    assert "Allow remote interaction" in "".join(printed)
    assert "Saw hold_palm" in capsys.readouterr().out
    assert {"gestured.desktop", "extension.js"} <= files_of_ours(gnome)

    prepare_user_file()
    token_path().parent.mkdir(parents=True, exist_ok=True)
    token_path().touch()
    assert main(["uninstall"]) == 0
    assert files_of_ours(gnome) == {"gestured", "bindings.yaml"}
    assert extension.UUID not in (gnome.home / ".config/glib-2.0/settings/keyfile").read_text()
    assert main(["uninstall", "--purge", "--yes"]) == 0
    assert files_of_ours(gnome) == set()


@pytest.mark.parametrize("answers", ["", "n\nno\nnever\n"])
def test_setup_installs_nothing_without_a_yes(gnome, monkeypatch, answers):
    monkeypatch.setattr(setup, "check_camera", lambda *_: "a camera")
    monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
    assert main(["setup"]) == 0
    assert files_of_ours(gnome) == set()


def test_setup_stops_at_a_missing_camera(no_display, monkeypatch, capsys):
    monkeypatch.setattr(v4l2, "devices", list)
    assert (main(["setup", "--yes"]), files_of_ours(no_display)) == (1, set())
    assert capsys.readouterr().err.startswith("no camera found")


def test_setup_tries_the_camera_that_is_named(no_display, monkeypatch, capsys):
    monkeypatch.setattr(v4l2, "devices", lambda: [CameraInfo("/nowhere/video0", "built in")])
    assert main(["setup", "--yes", "--camera", "C920"]) == 1
    assert capsys.readouterr().err.startswith('no camera "C920"')


def test_setup_gives_up_on_a_gesture_that_never_comes(no_display, start, monkeypatch, capsys):
    monkeypatch.setattr(setup, "_GESTURE_PATIENCE", 0.1)
    with serving(start("include: default").daemon):
        assert main(["setup", "--yes"]) == 1
    assert capsys.readouterr().err.startswith("No gesture was seen")


def test_at_login_it_waits_for_the_camera_replaces_a_leftover_and_ends_at_uninstall(no_display):
    command = (*autostart.login_command(), "--camera", "no such camera")

    def is_waiting():
        return "no camera" in str(channel.status_if_running())

    leftover = no_display.start(*command)
    until(is_waiting)
    daemon = no_display.start(*command)
    assert leftover.wait(DEADLINE) == 0
    until(is_waiting)
    assert main(["uninstall"]) == 0
    assert (daemon.wait(DEADLINE), files_of_ours(no_display)) == (0, set())


def test_the_watchdog_is_fed_only_while_the_daemon_is_healthy(no_display, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", address := str(no_display.home / "notify"))
    monkeypatch.setenv("WATCHDOG_USEC", "10000")
    health = [False, True, False, True, False, False]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        with supervised(lambda: health and health.pop(0)):
            until(lambda: not health)
        systemd.sendto(b"end", address)
        assert list(iter(lambda: systemd.recv(99), b"end")) == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
