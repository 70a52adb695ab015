"""The start at login. tests/rigs/machine runs the unit under a real systemd."""

import json
import plistlib
import sys

import pytest

from gestured.cli.main import main
from gestured.desktop import autostart
from gestured.desktop.autostart import systemd
from gestured.desktop.autostart.files import DesktopEntry
from tests.rigs.rig import require, until

AWKWARD = 'my 100% "$HOME" `apps`\\it\'s ж'


def test_the_desktop_entry_starts_the_command_whatever_its_path(no_display):
    require("gio")
    (program := no_display.home / AWKWARD).symlink_to(sys.executable)
    script = "import json, os, sys; print(json.dumps(sys.argv[1:]), file=open(os.environ['HOME'] + '/out', 'w'))"
    (entry := DesktopEntry()).enable([str(program), "-c", script, AWKWARD])
    no_display.run("gio", "launch", str(entry.path))
    out = no_display.home / "out"
    assert json.loads(until(lambda: out.exists() and out.read_text())) == [AWKWARD]


def test_systemd_finds_no_fault_in_the_unit(no_display, monkeypatch):
    require("systemd-analyze")
    monkeypatch.setattr(systemd, "_systemctl", lambda *arguments: None)
    (unit := systemd.UserUnit()).enable([f"/{AWKWARD}/python", "--at-login"])
    assert """"/my 100%% \\"$HOME\\" `apps`\\\\it's ж/python" "--at-login"\n""" in unit.path.read_text()
    with no_display.running("systemd-analyze", "--user", "--recursive-errors=no", "verify", str(unit.path)) as check:
        assert check.wait() == 0
        assert "gestured" not in check.log.read_text()  # an unknown key is only a warning


def test_without_a_graphical_target_the_desktop_entry_is_used(no_display, capsys):
    for change in ("enable", "enable", "disable", "disable"):
        assert main(["autostart", change]) == 0
        assert DesktopEntry().path.exists() == (change == "enable")
        assert ("does not start" in capsys.readouterr().out) == (change == "disable")


def test_macos_gets_a_launch_agent(no_display, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        entry = autostart.enable()
    agent = plistlib.loads((no_display.home / "Library/LaunchAgents/gestured.plist").read_bytes())
    assert (agent["ProgramArguments"][0], agent["RunAtLoad"]) == (sys.executable, True)
    assert entry.runs(autostart.login_command())


@pytest.mark.parametrize("change", ["enable", "disable"])
def test_a_folder_that_cannot_be_written_gets_one_line(no_display, capsys, change):
    (no_display.home / ".config/autostart").touch()
    assert main(["autostart", change]) == 1
    assert capsys.readouterr().err.startswith("cannot change the start at login: ")
