import time

import pytest

from gestured.desktop import App
from gestured.gestures import Event
from gestured.recognition.result import Result
from tests.rigs.rig import until

BINDINGS = """
cooldown: 5
bindings:
  turn_clockwise: {volume: +5, repeat: true}
  swipe_left: [{media: next}, {repeat: true}]
  push: {keys: a}
  fold_up: {keys: z}
"""


def hold(harness, gesture):
    harness.daemon.on_result(Result(0.0, None, repeat=Event(0.0, gesture, 0.9)))


def done_with(harness):
    """All that was performed, once a later gesture has passed through the queue."""
    harness.command("arm")
    harness.gesture("fold_up")
    until(lambda: "keys z" in harness.desktop.performed)
    return harness.desktop.performed[:-1]


def test_the_recognisers_repeats_run_the_binding_again_despite_a_cooldown(start):
    harness = start(BINDINGS)
    (action,) = harness.gesture("turn_clockwise")
    until(lambda: harness.see(repeat=Event(0.0, "turn_clockwise", 0.9)) or len(harness.desktop.performed) >= 3)
    assert set(harness.desktop.performed) == {action}
    assert until(lambda: harness.reported("repeat"))[0]["actions"] == [action]
    assert len(harness.reported("gesture")) == 1


def test_other_bindings_do_not_repeat(start):
    harness = start(BINDINGS)
    harness.gesture("push")
    assert harness.performs("keys a")
    hold(harness, "push")
    assert done_with(harness) == ["keys a"]


@pytest.mark.parametrize("change", ["focus", "disarm"])
def test_it_ends_when_it_would_act_elsewhere_or_gestured_is_disarmed(start, change):
    harness = start(BINDINGS)
    actions = harness.gesture("turn_clockwise")
    assert harness.performs(*actions)
    if change == "focus":
        harness.desktop.focus = App("other")
    else:
        harness.command("disarm")
    for _ in range(20):  # several, since a repeat is dropped while the last action is under way
        hold(harness, "turn_clockwise")
        time.sleep(0.005)
    assert done_with(harness) == actions


def test_repeats_do_not_pile_up_behind_a_slow_action(start):
    harness = start(BINDINGS)
    harness.desktop.player_answers.clear()
    actions = harness.gesture("swipe_left")
    assert harness.performs(*actions)
    for _ in range(5):
        hold(harness, "swipe_left")
    harness.desktop.player_answers.set()
    assert done_with(harness) == actions
