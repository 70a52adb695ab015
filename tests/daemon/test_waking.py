"""What the daemon does with recognition's wake rule, and what it gives the overlay to show."""

import pytest

from gestured.desktop import App
from gestured.desktop.values import NOTHING_PLAYING
from gestured.gestures import Event
from tests.rigs.rig import until

BINDINGS = """
wake: {gesture: hold_palm, seconds: 6}
bindings:
  push: {gestured: sleep}
  palm_to_fist: {media: play_pause, label: Pause}
apps:
  - {playing: true, bindings: {swipe_right: {seek: +10}}}
  - {fullscreen: true, overlay: discreet, bindings: {swipe_right: {keys: page_down}}}
"""


@pytest.fixture
def rig(start):
    return start(BINDINGS)


def shown(rig, event, field):
    """Once all that was staged so far has been seen."""
    rig.gesture("fold_up", at=1000)
    return [report[field] for report in rig.reported(event)]


def test_the_status_tells_asleep_from_awake_and_a_gesture_puts_it_to_sleep(rig):
    assert (rig.status["state"], rig.status["mode"]) == ("watching", "asleep")
    assert rig.gesture("hold_palm", at=1) == "awake for 6 s"
    assert (rig.status["state"], rig.status["mode"]) == ("watching", "awake")
    assert rig.gesture("push", at=2) == ["gestured sleep"]
    until(lambda: not rig.recognizer.is_awake(2))
    assert rig.gesture("palm_to_fist", at=3) == "asleep until hold_palm"
    assert [report["mode"] for report in rig.reported("status")] == [None, "asleep", "awake", "asleep"]
    assert [report["gesture"] for report in rig.reported("asleep_gesture")] == ["palm_to_fist"]
    assert rig.desktop.performed == []


def test_it_is_asleep_after_the_camera_was_closed(rig):
    rig.gesture("hold_palm")
    assert rig.command("pause")["mode"] is None
    rig.command("resume")
    assert rig.gesture("palm_to_fist", at=1) == "asleep until hold_palm"


def test_without_a_wake_gesture_it_is_always_awake(start):
    assert start("wake: none").status["mode"] == "awake"


def test_blocks_match_on_what_the_focused_app_is_doing(rig):
    rig.gesture("hold_palm")
    assert rig.gesture("swipe_right") == "not bound"
    rig.desktop.focus = App("browser", playing=True, fullscreen=False)
    assert (rig.gesture("swipe_right"), rig.status["overlay"]) == (["seek +10 s"], True)
    rig.desktop.focus = App("browser", playing=False, fullscreen=True)
    assert rig.gesture("swipe_right") == ["keys page_down"]
    until(lambda: rig.status["overlay"] == "discreet")


def test_with_no_player_a_fist_is_no_problem(rig):
    rig.desktop.outcome = NOTHING_PLAYING
    rig.gesture("hold_palm")
    rig.gesture("palm_to_fist")
    (outcome,) = until(lambda: rig.reported("outcome"))
    assert (outcome["action"], outcome["label"], outcome["text"]) == ("media play_pause", "Pause", "Nothing is playing")
    assert rig.reported("problem") == []


def test_the_ring_is_sent_when_it_changes_and_taken_down_when_the_frames_stop(rig):
    for ring in (0, 0, 0.4, 0.4, 0.8):
        rig.see(state="asleep", awake_left=0, ring=ring)
    until(lambda: len(rig.reported("ring")) == 2)
    rig.command("pause")
    until(lambda: [report["progress"] for report in rig.reported("ring")] == [0.4, 0.8, 0])


def test_the_time_left_is_sent_only_when_it_is_renewed(rig):
    for time, left in ((10, 6), (10.1, 6), (11, 5.1), (12, 4.1), (13, 6)):
        rig.see(time, awake_left=left)
    assert shown(rig, "time_left", "seconds") == [6, 6]


def test_a_palm_that_stays_up_is_shown_the_focused_apps_bindings(rig):
    rig.desktop.focus = App("mpv", playing=True)
    rig.see(1, palm_held=1.0, awake_left=6)
    rig.see(2, palm_held=2.0, awake_left=6)
    (guide,) = until(lambda: rig.reported("guide"))
    assert {entry["gesture"]: entry["label"] or entry["actions"] for entry in guide["entries"]} == {
        "swipe_right": ["seek +10 s"],
        "push": ["gestured sleep"],
        "palm_to_fist": "Pause",
    }
    rig.see(3, palm_held=0.0, awake_left=5)
    assert until(lambda: rig.reported("guide")[1:])[0]["entries"] == []


def test_a_near_miss_is_shown_unless_unbound_or_disarmed(rig):
    asked = []
    rig.desktop.focused_app = lambda: asked.append(True) or App()
    rig.see(near_miss=Event(0.0, "fold_up", 0.5), awake_left=6)
    until(lambda: asked)
    rig.see(near_miss=Event(0.0, "push", 0.5), awake_left=6)
    until(lambda: rig.reported("near_miss"))
    rig.command("disarm")
    rig.see(near_miss=Event(0.0, "palm_to_fist", 0.5), awake_left=6)
    assert shown(rig, "near_miss", "gesture") == ["push"]
