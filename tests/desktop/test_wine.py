"""What is particular to Windows, under Wine. The contract suite runs there too."""

import pytest

from gestured.actions import Click, Type
from gestured.desktop import DesktopError
from gestured.desktop.values import Monitor
from tests.rigs.rig import until
from tests.rigs.windows import keys
from tests.rigs.wine import WineRig

CONTROL, CAPS_LOCK, KEY_UP = 0x11, 0x14, 2
STYLE, VISIBLE_POPUP = -16, -0x70000000
START_MENU = r"""
from gestured.desktop import autostart
from gestured.desktop.autostart.windows import StartMenuLink
(link := StartMenuLink()).add(["C:\\\u0436 100%\\pythonw.exe", "-m", "a b"])
saved = link.path.read_bytes()
autostart.enable()
print([text.encode("utf-16-le") in saved for text in ("\u0436 100%", '-m "a b"')], autostart.is_enabled())
autostart.disable(), autostart.remove_shortcut()
print(link.path.exists(), autostart.is_enabled())
"""
PIPE = """
from types import SimpleNamespace
from gestured.daemon import channel, reports, server
daemon = SimpleNamespace(reports=reports.Reports(), command=lambda name, value="": {"asked": name})
with server.serving(daemon):
    print(channel.ask("status")["asked"])
    try:
        server.serving(daemon).__enter__()
    except server.GesturedError:
        print("refused")
    print(next(events := channel.events())["event"])
    daemon.reports.publish("reloaded")
    print(next(events)["event"])
print(*events, channel.status_if_running())
"""


@pytest.fixture(scope="module")
def rig(patience):
    with WineRig() as rig, pytest.MonkeyPatch.context() as patch:
        yield rig.enter(patch)


@pytest.fixture(scope="module")
def desktop(rig):
    with rig.connected() as desktop:
        yield desktop


@pytest.fixture
def window(rig, desktop):
    with rig.window() as window:
        yield window


def test_nothing_is_sent_while_the_user_holds_a_modifier(desktop, window):
    desktop.keybd_event(CONTROL, 0, 0, 0)
    for action in (Type("we"), Click()):
        with pytest.raises(DesktopError, match="Ctrl key is held"):
            desktop.perform(action)
    desktop.scroll_smoothly(0, 120)
    desktop.keybd_event(CONTROL, 0, KEY_UP, 0)
    received = window.receive(desktop, Type("we"))
    assert (received.text(), received.of_kind("button"), received.of_kind("wheel")) == ("we", [], [])


def test_caps_lock_changes_nothing_and_stays_on(desktop, window):
    window.receive(desktop, keys("caps_lock"))
    assert window.receive(desktop, Type("aB"), keys("f")).text() == "aBf"
    assert desktop.GetKeyState(CAPS_LOCK) & 1
    window.receive(desktop, keys("caps_lock"))


def test_a_drag_in_fractions_of_a_pixel_and_a_scroll_in_parts_of_a_notch(desktop, window):
    x, y = desktop.pointer_position()
    desktop.press_button("left")
    for _ in range(5):  # one pixel in all, since under Wine whole moves in quick succession fall short
        desktop.move_pointer(0.2, -0.2)
    until(lambda: desktop.pointer_position() == (x + 1, y - 1), "the pointer")
    desktop.release()
    desktop.scroll_smoothly(0, 7)
    desktop.scroll_smoothly(-7, 0)
    assert window.wait_for("wheel", 2) == ["down", "left"]
    assert [(event.what, event.down) for event in window.events() if event.kind == "button"] == [
        *(("left", True), ("left", False))
    ]


def test_a_window_that_covers_the_screen_is_full_screen(desktop, window):
    assert desktop.focused_app().fullscreen is False
    (screen,) = desktop.monitors()
    assert screen == Monitor(0, 0, desktop.GetSystemMetrics(0), desktop.GetSystemMetrics(1))
    desktop.SetWindowLongW(handle := desktop.GetForegroundWindow(), STYLE, VISIBLE_POPUP)
    desktop.MoveWindow(handle, *screen, True)
    until(lambda: desktop.focused_app().fullscreen, "the full screen")


def test_the_start_menu_and_the_login(rig):
    assert rig.python(START_MENU).split() == ["[True,", "True]", "True", "False", "False"]


def test_the_control_channel_is_a_pipe(rig):
    assert rig.python(PIPE).split() == ["status", "refused", "status", "reloaded", "None"]
