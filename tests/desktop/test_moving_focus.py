"""A list, or a long text, stops when the user moves the focus to another window."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gestured.actions import Click, Control, Run, Type, Wait
from gestured.daemon.action_queue import ActionQueue
from gestured.daemon.list_focus import ListFocus
from gestured.daemon.responses import Response
from gestured.desktop import App, DesktopError, UnknownApp
from gestured.desktop.destination import Destination
from gestured.errors import GesturedError
from tests.rigs.rig import until
from tests.rigs.windows import keys

FIRST = App("browser", window="1", process=7)
SIBLING = App("browser", window="2", process=7)
OTHER = App("chat", window="3", process=8)


class Focus:
    app = FIRST

    def focused_app(self):
        return self.app


@pytest.mark.parametrize(
    ("action", "moves_to", "after", "goes_on"),
    [
        (keys("ctrl+l"), OTHER, 0.5, False),
        (keys("ctrl+l"), SIBLING, 1.5, False),
        (Control("arm"), OTHER, 0.1, False),
        (keys("alt+tab"), OTHER, 0.1, True),
        (Click(), OTHER, 0.1, True),
        (keys("ctrl+o"), SIBLING, 0.7, True),
        (Run(("xterm",)), OTHER, 1.9, True),
        (keys("ctrl+l"), App("browser", "a new title", window="1", process=7), 1.5, True),
        (keys("ctrl+l"), UnknownApp("it does not tell"), 1.5, True),
    ],
)
def test_only_a_move_that_the_list_has_caused_is_followed(action, moves_to, after, goes_on):
    focus = ListFocus(desktop := Focus())
    focus.note(action)
    now = 0
    for pause in focus.pauses(2):
        if (now := now + pause) >= after:
            desktop.app = moves_to
    assert now == pytest.approx(2)
    if goes_on:
        focus.require_unmoved()
    else:
        with pytest.raises(GesturedError, match="another window has the focus"):
            focus.require_unmoved()


@pytest.fixture(autouse=True)
def _nothing_is_too_late(monkeypatch):
    monkeypatch.setattr("gestured.daemon.action_queue.STALE_AFTER", 60)


def perform(desktop, *actions):
    problems = []
    queue = ActionQueue(desktop, lambda *_: None, problems.append)
    queue.submit("push", lambda: Response("push", actions=actions))
    queue.close()
    queue.run()
    return problems


def test_a_window_that_is_focused_during_a_wait_gets_nothing(x11, desktop, monkeypatch):
    pauses = ListFocus.pauses

    def pauses_then_move(focus, seconds):
        yield from pauses(focus, seconds)
        x11.focus("--name", "^other$")

    monkeypatch.setattr(ListFocus, "pauses", pauses_then_move)
    with x11.window("other") as other, x11.window() as window:
        problems = perform(desktop, keys("ctrl+l"), Wait(0.4), Type("secret"), keys("enter"))
        assert problems == ["push: stopped, because another window has the focus"]
        assert (window.keys(), other.receive(desktop).keys()) == (["ctrl+l"], [])


@pytest.mark.parametrize("text", [Type("a" * 3000), keys("a " * 3000)], ids=["type", "keys"])
def test_a_long_text_does_not_follow_the_focus(x11, desktop, text):
    with x11.window("other") as other, x11.window() as window, ThreadPoolExecutor() as pool:
        typing = pool.submit(desktop.perform, text)
        until(window.keys, "the typing to begin")
        x11.focus("--name", "^other$")
        with pytest.raises(DesktopError, match="another window has the focus"):
            typing.result()
        assert other.receive(desktop, may_hold=True).text() == ""


def test_text_stops_though_the_window_manager_has_not_yet_told_of_the_move(x11, desktop, monkeypatch):
    monkeypatch.setattr(Destination, "require_unmoved", lambda _: None)
    test_a_long_text_does_not_follow_the_focus(x11, desktop, Type("a" * 3000))
