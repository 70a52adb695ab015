"""`gestured trigger` and the presets, against a real X client, Chromium and mpv."""

import pytest

from gestured.cli.main import main
from gestured.config.loading import presets
from tests.rigs.players import chromium, mpv
from tests.rigs.rig import until
from tests.rigs.windows import Received


def trigger(gesture, *options):
    assert main(["trigger", gesture, *map(str, options)]) == 0


def page(name):
    """A long page whose title tells how far it is scrolled, once it is being drawn."""
    report = (
        f"requestAnimationFrame(function tell() {{ document.title = `{name} ${{scrollY}}`; setTimeout(tell, 50) }})"
    )
    return f"<body style='height: 20000px'><script>{report}</script>"


def test_the_default_changes_tabs_and_scrolls_in_chromium(x11):
    with chromium(x11, page("first"), page("second"), page("third")) as browser:
        until(lambda: browser.title() == "first 0")
        trigger("swipe_right")
        until(lambda: browser.title() == "second 0")
        trigger("swipe_left")
        until(lambda: browser.title() == "first 0")
        x11.run("xdotool", "mousemove", "899", "599")
        trigger("turn_clockwise")
        until(lambda: int(browser.title().split()[1]) > 200)
        trigger("turn_counterclockwise")
        until(lambda: browser.title() == "first 0")
        trigger("fold_up")
        until(lambda: int(browser.title().split()[1]) > 200)


@pytest.mark.parametrize(("focused", "step"), [(True, 5), (False, 10)])
def test_the_default_pauses_and_seeks_mpv(x11, focused, step):
    with mpv(x11, "--start=100", window=focused) as player:
        trigger("palm_to_fist")
        until(lambda: player["pause"])
        start = player["time-pos"]
        trigger("swipe_right")
        until(lambda: player["time-pos"] == pytest.approx(start + step, abs=1.5))
        trigger("swipe_left")
        until(lambda: player["time-pos"] == pytest.approx(start, abs=2))
        trigger("palm_to_fist")
        until(lambda: player["pause"] is False)


def test_the_presentation_preset_sends_a_clickers_keys_and_nothing_else(x11):
    with x11.window() as window:
        for gesture in ("swipe_right", "fold_up", "turn_clockwise"):
            trigger(gesture, "--profile", "presentation")
        trigger("swipe_left", "--config", presets()["presentation"])
        until(lambda: window.keys()[-1:] == ["Prior"])
        assert window.keys() == ["Next", "Prior"]


def test_a_list_of_every_kind_of_input_reaches_the_window_that_it_is_for(x11, bindings_file):
    bindings_file.write_text("""
        bindings: {push: {keys: x}}
        apps:
          - match: PROBE
            title: notes
            bindings:
              push:
                - keys: Ctrl + Shift + T
                - type: 010 é
                - wait: 10 ms
                - click: {button: right, count: 2}
                - scroll: {direction: left, amount: 3}
                - move: [10, 20]
    """)
    with x11.window("My Notes") as window:
        trigger("push", "--config", bindings_file, "--dry-run")
        trigger("push", "--config", bindings_file)
        # The window manager holds clicks back for a moment, so the pointer's last event is the one to wait for.
        until(lambda: [event.kind for event in window.events()[-2:]] == ["wheel", "motion"])
        received = Received(window.events())
    assert received.keys()[0] == "ctrl+shift+T"
    assert received.text()[1:] == "010 é"
    assert received.of_kind("button") == ["right"] * 2
    assert received.of_kind("wheel") == ["left"] * 3
    (x, y), moved_to = received.of_kind("motion")[-2:]
    assert moved_to == (x + 10, y + 20)


def test_a_command_gets_the_gesture_and_the_app_as_text(no_display, bindings_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bindings_file.write_text("""
        bindings:
          push:
            - run: touch $HOME;ran
            - shell: echo "$GESTURED_GESTURE $GESTURED_APP" > draft; mv draft told
    """)
    trigger("push", "--config", bindings_file, "--app", "$(touch spliced)")
    until(lambda: (tmp_path / "told").exists() and (tmp_path / "$HOME;ran").exists())
    assert (tmp_path / "told").read_text() == "push $(touch spliced)\n"
    assert not (tmp_path / "spliced").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["psuh"], 'unknown gesture "psuh"; did you mean "push"?'),
        (["fold_up", "--app", "firefox"], "there is no display"),
        (["push", "--profile", "raeding"], 'did you mean "reading"?'),
        (["push", "--after", "nan"], "0 to 60 seconds"),
    ],
)
def test_trigger_fails_with_the_cause(no_display, capsys, arguments, cause):
    assert main(["trigger", *arguments]) == 1
    assert cause in capsys.readouterr().err
