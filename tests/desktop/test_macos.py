"""The macOS code and pynput's own keyboard for it, on stand-ins for Apple's frameworks. No Mac has run it."""

import importlib.util
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import pytest

from gestured.actions import Click, Scroll, Seek, Type, Volume
from gestured.desktop import DesktopError
from gestured.desktop.desktop import Desktop
from gestured.desktop.values import NOTHING_PLAYING, Monitor
from tests.rigs.windows import keys

SHIFT, CONTROL, COMMAND = 1 << 17, 1 << 18, 1 << 20
MODIFIER_KEYS = {55, 56, 58, 59}
KEYPAD = {83: "11", 78: "--"}
# By key code, what is typed without and with Shift.
AMERICAN = {0: "aA", 17: "tT", 18: "1!", 27: "-_", 44: "/?"} | KEYPAD
FRENCH = {0: "qQ", 12: "aA", 18: "&1"} | KEYPAD
RUSSIAN = {0: "\u0444\u0424", 17: "\u0435\u0415", 18: "1!"} | KEYPAD
SCREENS = [(0, 0, 1440, 900), (1440, 0, 1920, 1080)]
CHROME = '   pid 7(Google Chrome): [0x0000471400059203] 00:18:00 NoDisplaySleepAssertion named: "Video Wake Lock"  \n'
SOUND = '   pid 9(coreaudiod): [0x00009cc20001a147] 00:00:33 PreventUserIdleSystemSleep named: "com.apple.audio"  \n'
SLIDES = '   pid 7(Keynote): [0x0029e3c00005a1c8] 00:17:09 PreventUserIdleDisplaySleep named: "Playing Slideshow"  \n'


class Mac:
    """A new event takes on the modifiers that the user holds, and a posted position counts only a little later."""

    def __init__(self):
        self.posted, self.held, self.pointer, self.layout = [], 0, (100, 100), AMERICAN
        self.is_trusted, self.prompts, self.assertions = True, 0, ""
        self.session = {"kCGSSessionOnConsoleKey": True}
        self.app, self.frame, self.window = "Google Chrome", (10, 40, 800, 600), {"AXTitle": "A film"}

    def keys(self):
        presses = (event for event in self.posted if event.kind == "key" and event.down)
        return [(event.text or event.code, event.flags) for event in presses if event.code not in MODIFIER_KEYS]

    def modules(self):
        app_kit, layout = mock.Mock(), mock.MagicMock()
        app_kit.NSEvent.doubleClickInterval.return_value = 600
        app_kit.NSWorkspace.sharedWorkspace().activeApplication = lambda: {
            "NSApplicationName": self.app,
            "NSApplicationProcessIdentifier": 7,
        }
        layout.ListenerMixin = type("ListenerMixin", (), {})
        layout.keycode_to_string = lambda _, code, shift=0: self.layout.get(code, ["", ""])[shift == 2]
        layout.get_unicode_to_keycode_map = lambda: {self.layout[code][0]: code for code in sorted(self.layout)}
        services = mock.Mock(AXIsProcessTrustedWithOptions=self._trust, kAXTrustedCheckOptionPrompt="prompt")
        services.AXUIElementCreateApplication = lambda _: {"AXFocusedWindow": self.window}
        services.AXUIElementCopyAttributeValue = lambda element, name, _: (
            (0, element[name]) if self.is_trusted and name in element else (-25211, None)
        )
        frameworks = {"Quartz": self._quartz(), "AppKit": app_kit, "ApplicationServices": services}
        return frameworks | {"objc": mock.MagicMock(), "pynput._util.darwin": layout}

    def _trust(self, options):
        self.prompts += options["prompt"]
        return self.is_trusted

    def _quartz(self):
        def event(kind, **fields):
            return SimpleNamespace(kind=kind, flags=self.held, text="", **fields)

        quartz = mock.MagicMock(kCGEventMouseMoved="Moved", kCGEventFlagMaskAlternate=1 << 19)
        quartz.kCGEventFlagMaskShift, quartz.kCGEventFlagMaskControl = SHIFT, CONTROL
        quartz.kCGEventFlagMaskCommand, quartz.kCGWindowLayer = COMMAND, "layer"
        for name in (button + what for button in ("LeftMouse", "RightMouse") for what in ("Down", "Up", "Dragged")):
            setattr(quartz, f"kCGEvent{name}", name)
        quartz.CGSessionCopyCurrentDictionary = lambda: self.session
        quartz.CGEventPost = lambda _, posted: self.posted.append(posted)
        quartz.CGEventCreateKeyboardEvent = lambda _, code, down: event("key", code=code, down=down)
        quartz.CGEventCreateMouseEvent = lambda _, kind, place, button: event(kind, place=place)
        quartz.CGEventCreateScrollWheelEvent = lambda _, unit, wheels, up, left: event("wheel", up=up, left=left)
        quartz.NSEvent = mock.Mock()
        make_media_key = "otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2_"
        getattr(quartz.NSEvent, make_media_key).side_effect = lambda *_: mock.Mock(CGEvent=lambda: event("media"))
        quartz.CGEventSetFlags = lambda posted, flags: setattr(posted, "flags", flags)
        quartz.CGEventKeyboardSetUnicodeString = lambda posted, _, text: setattr(posted, "text", text)
        quartz.CGEventSetIntegerValueField = lambda posted, _, clicks: setattr(posted, "clicks", clicks)
        quartz.CGEventGetLocation = lambda _: SimpleNamespace(x=self.pointer[0], y=self.pointer[1])
        quartz.CGGetActiveDisplayList = lambda *_: (0, SCREENS, len(SCREENS))
        quartz.CGDisplayBounds = lambda area: SimpleNamespace(origin=area[:2], size=area[2:])
        quartz.CGWindowListCopyWindowInfo = lambda *_: [  # with no Screen Recording, so with no title
            {
                quartz.kCGWindowOwnerPID: 7,
                quartz.kCGWindowLayer: 0,
                quartz.kCGWindowNumber: 42,
                quartz.kCGWindowBounds: dict(zip(("X", "Y", "Width", "Height"), self.frame, strict=True)),
            }
        ]
        return quartz


@pytest.fixture
def mac():
    return Mac()


@pytest.fixture
def desktop(mac, monkeypatch):
    if not importlib.util.find_spec("pynput"):
        pytest.skip("not installed: pynput (on Linux, pip install --no-deps pynput)")
    monkeypatch.setenv("PYNPUT_BACKEND_KEYBOARD", "darwin")
    monkeypatch.setenv("PYNPUT_BACKEND_MOUSE", "dummy")
    with mock.patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.startswith(("pynput", "gestured.desktop.portable"))]:
            del sys.modules[name]
        sys.modules.update(mac.modules())
        macos = importlib.import_module("gestured.desktop.macos")
        macos.media.output_of = lambda *_: mac.assertions
        macos.pointer.time = SimpleNamespace(monotonic=lambda: 0)
        with closing(Desktop("macos", macos.parts)) as desktop:
            yield desktop


def test_nothing_is_sent_to_a_locked_screen(mac, desktop):
    mac.session["CGSSessionScreenIsLocked"] = True
    with pytest.raises(DesktopError, match="locked"):
        desktop.perform(Type("secret"))
    assert mac.posted == []


def test_without_accessibility_it_says_so_and_prompts_once(mac, desktop):
    mac.is_trusted = False
    for _ in range(2):
        with pytest.raises(DesktopError, match="Accessibility"):
            desktop.perform(keys("a"))
    assert (mac.prompts, mac.posted) == (1, [])
    assert desktop.focused_app().name == "Google Chrome"


@pytest.mark.parametrize(
    ("layout", "chords", "arrived"),
    [
        (AMERICAN, "cmd+1 cmd+minus cmd+a", [(18, COMMAND), (27, COMMAND), (0, COMMAND)]),
        (AMERICAN, "cmd+? cmd+shift+t", [(44, COMMAND | SHIFT), (17, COMMAND | SHIFT)]),
        (FRENCH, "cmd+a cmd+1", [(12, COMMAND), (18, COMMAND | SHIFT)]),
        (RUSSIAN, "cmd+t", [(17, COMMAND)]),
    ],
)
def test_shortcuts_press_the_main_keys_of_the_layout(mac, desktop, layout, chords, arrived):
    mac.layout = layout
    desktop.perform(keys(chords))
    assert mac.keys() == arrived


def test_a_shortcut_that_has_no_key_is_refused_whole(mac, desktop):
    with pytest.raises(DesktopError, match='no "é" key'):
        desktop.perform(keys("cmd+t cmd+é"))
    assert mac.posted == []


def test_nothing_takes_on_a_key_that_the_user_holds(mac, desktop):
    mac.held = CONTROL
    for action in (Type("a1é"), keys("left"), Click(), Scroll("down", 1)):
        desktop.perform(action)
    assert mac.keys() == [("a", 0), ("1", 0), ("é", 0), (123, 0)]
    assert {event.flags for event in mac.posted} == {0}


def test_fine_moves_add_up_cross_screens_and_stop_at_their_edge(mac, desktop):
    for _ in range(4):
        desktop.move_pointer(0.25, -0.5)
    assert mac.posted[-1].place == (101, 98)
    desktop.move_pointer(2000, 900)
    assert mac.posted[-1].place == (2101, 998)
    desktop.move_pointer(5000, -5000)
    assert mac.posted[-1].place == pytest.approx((3360, 0), abs=0.1)
    assert desktop.monitors() == [Monitor(*screen) for screen in SCREENS]


def test_two_presses_make_a_double_click_and_a_move_between_press_and_release_drags(mac, desktop):
    desktop.perform(Click())
    desktop.press_button("left")
    desktop.move_pointer(30, 0)
    desktop.release()
    desktop.perform(Click())
    assert [(event.kind.removeprefix("LeftMouse"), getattr(event, "clicks", None)) for event in mac.posted] == [
        *(("Down", 1), ("Up", 1), ("Down", 2), ("Dragged", None), ("Up", 2), ("Down", 1), ("Up", 1))
    ]


def test_smooth_scrolling_is_by_the_pixel(mac, desktop):
    for _ in range(10):
        desktop.scroll_smoothly(0.2, 1.5)
    assert (sum(event.left for event in mac.posted), sum(event.up for event in mac.posted)) == (-2, -15)
    assert min(event.up for event in mac.posted) == -2


def test_the_title_and_full_screen_need_no_screen_recording(mac, desktop):
    assert (desktop.focused_app().title, desktop.focused_app().fullscreen) == ("A film", False)
    mac.frame = SCREENS[1]
    assert desktop.focused_app().fullscreen
    mac.frame, mac.window = (0, 37, 1440, 863), {"AXFullScreen": True}  # below a notch
    assert desktop.focused_app().fullscreen


@pytest.mark.parametrize(
    ("app", "assertions", "playing", "arrived", "outcome"),
    [
        ("Google Chrome", CHROME + SOUND, True, [(123, 0)], "Back"),
        ("mpv", "", False, [(123, 0)] * 2, "Back"),
        ("Google Chrome", SOUND, False, [], "Cannot seek in this player"),
        ("Keynote", SLIDES, False, [], NOTHING_PLAYING.text),
    ],
)
def test_only_a_video_in_front_gets_the_keys_that_seek(mac, desktop, app, assertions, playing, arrived, outcome):
    mac.app, mac.assertions = app, assertions
    assert (desktop.focused_app().playing, desktop.is_playing()) == (playing, SOUND in assertions)
    assert (desktop.perform(Seek(-10)).text, mac.keys()) == (outcome, arrived)


def test_the_volume_goes_by_its_keys(mac, desktop):
    desktop.perform(Volume(12))
    assert [event.kind for event in mac.posted] == ["media"] * 4


@pytest.mark.parametrize("layout", [AMERICAN | {3: "fF", 47: ".>"}, RUSSIAN])
@pytest.mark.parametrize("assertions", ["", CHROME], ids=["silence", "a film"])
def test_no_default_binding_fails(mac, desktop, default_steps, layout, assertions):
    mac.layout, mac.assertions = layout, assertions
    for step in default_steps("macos"):
        mac.posted.clear()
        assert desktop.perform(step) or mac.posted or isinstance(step, Volume), step  # small changes add up
