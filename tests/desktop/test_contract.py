"""What a real window receives, on every desktop."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from gestured.actions import Click, Move, Scroll, Type
from gestured.desktop import App, DesktopError, choose_desktop, link
from gestured.keys import MEDIA_KEYS, MODIFIERS, NAMED_KEYS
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
    kept |= {f"f{number}" for number in range(13, 21)}
    names = [name for name in NAMED_KEYS if name not in kept and not desktop.obstacle(keys(name))]
    arrived = receive(keys(" ".join(names))).keys()
    assert [key.lower() for key in arrived] == [keysyms.get(name, name).lower() for name in names]


def test_media_keys_arrive(receive):
    received = receive(keys("play_pause media_next volume_up"))
    assert received.keys() == ["XF86AudioPlay", "XF86AudioNext", "XF86AudioRaiseVolume"]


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
def test_sigterm_leaves_no_key_down(rig, window, receive, tmp_path):
    bindings = tmp_path / "bindings.yaml"
    bindings.write_text(json.dumps({"bindings": {"push": [{"type": "A" * 900}] * 40}}))
    with rig.running(*GESTURED, "trigger", "push", "--config", bindings) as trigger:
        rig.allow_input_until(lambda: window.keys() or trigger.poll() is not None)
        trigger.terminate()
        trigger.wait(60)
    assert 0 < len(receive().text()) < 900 * 40, trigger.log.read_text()
    assert receive(keys("a")).keys() == ["a"]
