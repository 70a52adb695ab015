"""What is particular to sway."""

import pytest

from gestured.actions import Type
from gestured.desktop import App
from tests.rigs.rig import require, until
from tests.rigs.sway import SwayRig
from tests.rigs.windows import keys


@pytest.fixture(scope="module", autouse=True)
def sway(patience):
    with SwayRig() as rig, pytest.MonkeyPatch.context() as patch:
        yield rig.enter(patch)


def test_sways_own_shortcuts_work(sway, desktop):
    sway.run("swaymsg", "bindsym Mod4+Shift+n rename workspace to pressed")
    desktop.perform(keys("super+shift+n"))
    until(lambda: "pressed" in sway.run("swaymsg", "-t", "get_workspaces"), "the shortcut")


def test_more_foreign_letters_than_spare_keys_are_typed(sway, desktop):
    text = "".join(map(chr, range(ord("一"), ord("一") + 60)))
    with sway.window() as window:
        assert window.receive(desktop, Type(text)).text() == text


def test_x11_programs_get_shortcuts_and_foreign_text(sway, desktop):
    with sway.x11_window() as window:
        assert window.receive(desktop, keys("ctrl+shift+t alt+right")).keys() == ["ctrl+shift+T", "alt+Right"]
        assert window.receive(desktop, Type("Zoë@ж")).text() == "Zoë@ж"


def test_a_window_without_the_focus_is_not_named(sway, desktop):
    with sway.window():
        sway.run("swaymsg", "workspace elsewhere")
        assert desktop.focused_app() == App()


def test_a_gesture_ends_idleness(sway, desktop):
    idle, awake = sway.home / "idle", sway.home / "awake"
    desktop.prepare([keys("a")])
    with sway.running("swayidle", "timeout", "1", f"touch {idle}", "resume", f"touch {awake}"):
        until(idle.exists, "idleness")
        assert not awake.exists()
        desktop.reset_idle_timer()
        until(awake.exists, "activity")


def test_swaylock_is_seen_although_it_tells_nobody(sway, desktop):
    require("swaylock")
    assert not desktop.finds("locked")
    with sway.running("swaylock", "--color", "ff0000"):
        until(lambda: sway.screenshot()[10, 10].tolist() == [0, 0, 255], "the lock screen")
        assert desktop.finds("locked")
    until(lambda: not desktop.finds("locked"), "the unlock")
