"""What a real window receives, on every desktop."""

import json
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from gestured.actions import Click, Move, Scroll, Type
from gestured.desktop import App, DesktopError, Monitor, choose_desktop, link
from gestured.keys import KEYPAD_KEYS, MEDIA_KEYS, MODIFIERS, NAMED_KEYS
from tests.rigs.gnome import GnomeRig
from tests.rigs.kde import KdeRig
from tests.rigs.portable import PynputRig
from tests.rigs.rig import GESTURED, frozen, until
from tests.rigs.sway import SwayRig
from tests.rigs.windows import Received, keys
from tests.rigs.wine import WineRig
from tests.rigs.x11 import X11Rig

LINUX = (X11Rig, SwayRig, GnomeRig, KdeRig)
PORTALS = (GnomeRig, KdeRig)
LONG_TEXT = "A" * 20_000

# The other rigs cannot switch layouts, hang or be sent signals.
on_linux = pytest.mark.parametrize("rig", LINUX, indirect=True, ids=lambda rig: rig.desktop)


@pytest.fixture(scope="module", params=[*LINUX, PynputRig, WineRig], ids=lambda rig: rig.desktop)
def rig(request, patience):
    with request.param() as rig, pytest.MonkeyPatch.context() as patch:
        yield rig.enter(patch)


@pytest.fixture(scope="module")
def desktop(rig):
    with rig.connected() as desktop:
        yield desktop


@pytest.fixture(scope="module")
def window(rig, desktop):
    with rig.window() as window:
        yield window


@pytest.fixture
def receive(desktop, window):
    """Performs actions, and returns all that the window has got since the last call."""

    window.receive(desktop)
    return partial(window.receive, desktop)


@pytest.fixture
def layouts(rig):
    yield rig.use_layouts
    rig.use_layouts("us")


@on_linux
def test_the_desktop_is_found_by_itself(rig):
    assert choose_desktop().name == rig.desktop


def test_the_focused_app_is_named(desktop, window):
    assert desktop.focused_app() == App(window.app, window.title)


def test_the_screen_is_not_locked(desktop):
    assert desktop.finds("locked") is False


def test_chords_arrive_in_order_with_their_modifiers(receive):
    received = receive(keys("ctrl+shift+left primary+b alt+x k"))
    assert received.keys() == ["ctrl+shift+Left", "ctrl+b", "alt+x", "k"]


def test_each_named_key_arrives_as_itself(desktop, receive):
    keysyms = {"enter": "Return", "page_up": "Prior", "page_down": "Next"}
    # The desktop keeps some keys for itself, and F9 ends the recording.
    kept = {*MODIFIERS, *MEDIA_KEYS, "caps_lock", "num_lock", "scroll_lock", "print_screen", "menu", "f9"}
    kept |= {f"f{number}" for number in range(13, 25)} | set(KEYPAD_KEYS)
    names = [name for name in NAMED_KEYS if name not in kept and not desktop.obstacle(keys(name))]
    arrived = receive(keys(" ".join(names))).keys()
    assert [key.lower() for key in arrived] == [keysyms.get(name, name).lower() for name in names]


def test_media_keys_arrive(receive):
    received = receive(keys("play_pause media_next volume_up"))
    assert received.keys() == ["XF86AudioPlay", "XF86AudioNext", "XF86AudioRaiseVolume"]


@on_linux
def test_keys_named_as_x_names_them_arrive(rig, receive):
    received = receive(keys("Control_L+KP_Add Control_R+numbersign XF86Back Next"))
    assert received.keys() == ["ctrl+KP_Add", "ctrl+shift+numbersign", "XF86Back", "Next"]
    if type(rig) is not KdeRig:  # it does not tell whether Num Lock is on
        assert receive(keys("KP_1")).keys() == ["KP_1"]
    if type(rig) not in PORTALS:  # they send only what the layout has
        assert receive(keys("F24 XF86AudioMicMute F13")).keys() == ["F24", "XF86AudioMicMute", "F13"]


@pytest.mark.parametrize("rig", [X11Rig, SwayRig], indirect=True, ids=lambda rig: rig.desktop)
@pytest.mark.parametrize("held", ["ctrl", "right_shift", "alt", "super", "ctrl shift"])
def test_what_the_user_holds_changes_nothing(rig, desktop, window, receive, held, monkeypatch):
    monkeypatch.setattr("gestured.desktop.x11.grabs._GRAB_ENDS", 20)  # for a busy machine
    with rig.holding(*held.split()):
        received = receive(Type("wE"), keys("left ctrl+t"), may_hold=True)
        assert received.keys() == ["w", "shift+E", "Left", "ctrl+t"]
    for action, kind in ((Click(), "button"), (Scroll("down", 1), "wheel")):
        with rig.holding(*held.split()):
            desktop.perform(action)
            window.wait_for(kind)
            assert receive(may_hold=True).modifiers_of(kind) == set()
    assert receive(keys("a ctrl+shift+alt+b"), may_hold=True).keys() == ["a", "ctrl+alt+shift+B"]


@pytest.mark.parametrize("rig", [GnomeRig], indirect=True, ids=lambda rig: rig.desktop)
def test_gnome_waits_for_the_user_to_let_go(rig, desktop, receive, monkeypatch):
    rig.set_down("ctrl", True)
    with monkeypatch.context() as patch, pytest.raises(DesktopError, match="ctrl is held down"):
        patch.setattr("gestured.desktop.wayland.device._LETTING_GO", 0.1)
        desktop.perform(Type("we"))
    monkeypatch.setattr("gestured.desktop.wayland.device._LETTING_GO", 50)
    threading.Timer(0.2, rig.set_down, ("ctrl", False)).start()
    assert receive(Type("we")).keys() == ["w", "e"]


@pytest.mark.parametrize("rig", [X11Rig, GnomeRig], indirect=True, ids=lambda rig: rig.desktop)
def test_caps_lock_changes_nothing_and_stays_on(rig, window, receive):
    rig.press_by_hand("caps_lock")
    try:
        assert receive(Type("aB1"), keys("k")).text() == "aB1k"
        rig.press_by_hand("q")
        assert receive().text() == "Q"
    finally:
        rig.press_by_hand("caps_lock")


def test_all_of_ascii_is_typed(receive):
    text = "".join(map(chr, range(32, 127))) + "\tend\n"
    assert receive(Type(text)).text() == text


def test_foreign_text_is_typed_whole_or_not_at_all(rig, desktop, receive):
    text = "Café Жук €5"
    if type(rig) in PORTALS:
        with pytest.raises(DesktopError, match='has no "é"'):
            desktop.perform(Type(text))
        assert receive() == []
    else:
        assert receive(Type(text)).text() == text


def test_text_with_a_control_character_is_refused_before_any_is_typed(desktop, receive):
    with pytest.raises(DesktopError, match="U\\+001B"):
        desktop.perform(Type("abc\x1b"))
    assert receive().keys() == []


@on_linux
@pytest.mark.parametrize("chosen", [("de",), ("fr",), ("de", "fr"), ("ru", "de"), ("ru", "us")], ids="-".join)
def test_keys_and_text_mean_the_same_after_a_switch_of_layout(layouts, receive, chosen):
    layouts(*chosen)
    assert receive(keys("ctrl+z ctrl+a ctrl+shift+y m")).keys() == ["ctrl+z", "ctrl+a", "ctrl+shift+Y", "m"]
    assert receive(keys("1 / ?"), Type("Quiz: a@wy.org")).text() == "1/?Quiz: a@wy.org"


@on_linux
@pytest.mark.parametrize("chosen", [("ru",), ("us", "ru")], ids="-".join)
def test_a_russian_layout(rig, desktop, layouts, receive, chosen):
    layouts(*chosen)
    assert receive(Type("Привет, 1")).text() == "Привет, 1"
    if type(rig) in PORTALS:
        # Programs take Ctrl with the letter on the T key for Ctrl+T, as they must for a person's.
        assert receive(keys("ctrl+t")).keys() == ["ctrl+Cyrillic_ie"]
        with pytest.raises(DesktopError, match='has no "o"'):
            desktop.perform(Type("1 ok"))
        assert receive() == []
    else:
        assert receive(keys("ctrl+t ctrl+shift+t k")).keys() == ["ctrl+t", "ctrl+shift+T", "k"]
        assert receive(Type("1 Ok")).text() == "1 Ok"


def test_buttons_are_clicked(desktop, window, receive):
    for click in (Click(), Click("right", 2), Click("middle")):
        desktop.perform(click)
    assert window.wait_for("button", 4) == ["left", "right", "right", "middle"]
    until(lambda: not Received(window.events()).still_down(), "the release")


@pytest.mark.parametrize("direction", ["up", "down", "left", "right"])
def test_the_wheel_turns(desktop, window, receive, direction):
    desktop.perform(Scroll(direction, 1))
    assert window.wait_for("wheel", 1) == [direction]


def test_the_pointer_moves_from_where_it_is(desktop, window, receive):
    desktop.perform(Move(1, 1))
    x, y = window.wait_for("motion", 1)[-1]
    desktop.perform(Move(-30, 20))
    until(lambda: Received(window.events()).of_kind("motion")[-1] == (x - 30, y + 20), "the pointer")


def test_a_button_stays_down_until_it_is_released(desktop, window, receive):
    for let_go in (partial(desktop.release_button, "left"), desktop.release):
        desktop.press_button("left")
        window.wait_for("button")
        desktop.move_pointer(5, 0)
        window.wait_for("motion")
        assert Received(window.events()).still_down() == ["left"]
        let_go()
        until(lambda: not Received(window.events()).still_down(), "the release")
        receive()
    desktop.release_button("left")
    assert [event for event in receive() if event.kind == "button"] == []


def test_fractions_of_a_pixel_add_up(rig, desktop, window, receive):
    desktop.move_pointer(1, 1)
    x, y = window.wait_for("motion")[-1]
    for _ in range(40):
        desktop.move_pointer(0.25, -0.125)
        time.sleep(0.02 if type(rig) is WineRig else 0)  # Wine loses moves that follow at once
    until(lambda: Received(window.events()).of_kind("motion")[-1] == (x + 10, y - 5), "the pointer")


def test_the_pointers_place_is_right_where_it_is_told(rig, desktop):
    before = desktop.pointer_position()
    assert (before is None) == (type(rig) is SwayRig)
    if before:
        desktop.move_pointer(7, -3)
        until(lambda: desktop.pointer_position() == (before[0] + 7, before[1] - 3), "the pointer")
    assert desktop.monitors() == ([] if type(rig) is PynputRig else [Monitor(0, 0, 900, 600)])


@pytest.mark.parametrize(("x", "y", "direction"), [(0, 6, "down"), (0, -6, "up"), (6, 0, "right"), (-6, 0, "left")])
def test_small_steps_scroll(desktop, window, receive, x, y, direction):
    for _ in range(20):
        desktop.scroll_smoothly(x, y)
    assert set(window.wait_for("wheel")) == {direction}
    receive()


@on_linux
def test_a_step_starts_no_process_and_opens_no_connection(desktop, receive, monkeypatch):
    def step():
        desktop.move_pointer(1, 0)
        desktop.move_pointer(-1, 0)
        desktop.scroll_smoothly(0, 120)
        desktop.press_button("middle")
        desktop.release_button("middle")
        desktop.pointer_position()

    step()
    opened = []
    monkeypatch.setattr("subprocess.Popen.__init__", lambda *arguments, **_: opened.append(arguments))
    monkeypatch.setattr("socket.socket.__init__", lambda *arguments, **_: opened.append(arguments))
    step()
    assert opened == []


@on_linux
def test_a_button_comes_up_when_gestured_is_killed(rig, window, receive):
    script = f"""from gestured.desktop import choose_desktop, link
from gestured.actions import Click
link.PATIENCE = {link.PATIENCE}
desktop = choose_desktop()
desktop.prepare([Click()])
desktop.press_button("left")
input()"""
    with rig.running(sys.executable, "-c", script, stdin=subprocess.PIPE) as process, process.stdin:
        rig.allow_input_until(lambda: Received(window.events()).of_kind("button") or process.poll() is not None)
        assert process.poll() is None, process.log.read_text()
        process.send_signal(signal.SIGKILL)
        until(lambda: not Received(window.events()).still_down(), "the release", deadline=20)


def test_resetting_the_idle_timer_presses_nothing(desktop, receive):
    desktop.reset_idle_timer()
    assert [event for event in receive() if event.kind != "motion"] == []


@on_linux
def test_a_pause_cuts_typing_short_and_leaves_no_key_down(desktop, window, receive):
    with ThreadPoolExecutor() as pool:
        typing = pool.submit(desktop.perform, Type(LONG_TEXT))
        until(window.keys, "the typing to begin")
        desktop.release()
        with pytest.raises(DesktopError, match="cut short"):
            typing.result()
    assert 0 < len(receive().text()) < len(LONG_TEXT)
    assert receive(keys("a")).keys() == ["a"]


@on_linux
def test_a_desktop_that_hangs_is_reported_and_gets_nothing_late(rig, desktop, receive):
    with pytest.MonkeyPatch.context() as patch, frozen(rig.server):
        patch.setattr(link, "PATIENCE", 0.2)
        for action in (keys("a"), Click(), Type("b")):
            with pytest.raises(DesktopError, match="does not answer"):
                desktop.perform(action)
        assert "does not answer" in desktop.focused_app().reason
    assert [event for event in receive() if event.kind != "motion"] == []


@on_linux
def test_a_release_that_a_hanging_desktop_has_missed_still_arrives(rig, desktop, window, receive):
    desktop.press_button("left")
    window.wait_for("button")
    with pytest.MonkeyPatch.context() as patch, frozen(rig.server):
        patch.setattr(link, "PATIENCE", 0.1)
        desktop.monitors()  # this hangs, so the release has to wait its turn
        with pytest.raises(DesktopError, match="does not answer"):
            desktop.release_button("left")
    until(lambda: not Received(window.events()).still_down(), "the release")


@on_linux
def test_sigterm_leaves_no_key_down(rig, window, receive, tmp_path):
    bindings = tmp_path / "bindings.yaml"
    bindings.write_text(json.dumps({"bindings": {"push": [{"type": "A" * 900}] * 40}}))
    with rig.running(*GESTURED, "trigger", "push", "--config", bindings) as trigger:
        rig.allow_input_until(lambda: window.keys() or trigger.poll() is not None)
        trigger.terminate()
        trigger.wait(60)
    assert 0 < len(receive().text()) < 900 * 40, trigger.log.read_text()
    assert receive(keys("a")).keys() == ["a"]
