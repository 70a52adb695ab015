import json
import sys
from pathlib import Path

import pytest

from gestured.actions import Run, Shell
from gestured.desktop import DesktopError
from tests.rigs.rig import until

AWKWARD = "$(echo x); `y` 'z' \"ж\" *"


def written(path):
    return until(lambda: path.exists() and path.read_text().endswith("\n") and path.read_text(), path.name).strip()


def test_arguments_the_gesture_and_the_app_arrive_as_text(desktop, tmp_path):
    script = """import json, os, sys
found = [sys.argv[2], os.environ["GESTURED_GESTURE"], os.environ["GESTURED_APP"]]
print(json.dumps(found), file=open(sys.argv[1], "w"), flush=True)"""
    desktop.perform(Run((sys.executable, "-c", script, str(tmp_path / "out"), AWKWARD)), "push", AWKWARD)
    assert json.loads(written(tmp_path / "out")) == [AWKWARD, "push", AWKWARD]


def test_a_shell_does_not_run_the_apps_name(desktop, tmp_path):
    desktop.perform(Shell(f'echo "$GESTURED_APP" | cat > {tmp_path}/out'), "push", AWKWARD)
    assert written(tmp_path / "out") == AWKWARD


def test_a_command_is_not_waited_for_and_leaves_no_zombie(desktop, tmp_path, caplog):
    desktop.perform(Shell(f"cd {tmp_path}; echo $$ > pid; until [ -e go ]; do sleep 0.05; done; exit 3"))
    process = Path("/proc", written(tmp_path / "pid"))
    try:
        assert process.exists()
    finally:
        (tmp_path / "go").touch()
    until(lambda: not process.exists(), "the process to be reaped")
    until(lambda: "ended with status 3" in caplog.text, "the warning")


def test_a_program_in_the_home_folder_is_found(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "tool").write_text('#!/bin/sh\necho ran > "$HOME/out"\n')
    (tmp_path / "tool").chmod(0o700)
    desktop.perform(Run(("~/tool",)))
    assert written(tmp_path / "out") == "ran"


@pytest.mark.parametrize(
    ("action", "message"),
    [(Run(("no-such-program",)), 'there is no program "no-such-program"'), (Run(("echo", "\0")), "null byte")],
)
def test_what_cannot_start_is_explained(desktop, action, message):
    with pytest.raises(DesktopError, match=message):
        desktop.perform(action)
