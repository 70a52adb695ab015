"""What the overlay shows, and when."""

import pytest

from gestured.desktop.portable.media import CANNOT_SEEK
from gestured.desktop.values import NOTHING_PLAYING, Outcome
from gestured.ui.overlay.director import Director
from gestured.ui.overlay.easing import Easing
from gestured.ui.overlay.scene import Scene, Words
from tests.ui.overlay.screens import ASLEEP, AWAKE

SIX_SECONDS = {"event": "time_left", "seconds": 6, "of": 6}
MISS = {"event": "near_miss", "gesture": "swipe_left", "hint": "Make it larger"}


class Viewer:
    def __init__(self, *messages):
        self._director, self._now = Director(), 0.0
        self.after(0, *messages)

    def after(self, seconds, *messages):
        """The scene that long after these messages."""
        for message in messages:
            self._director.hear(message, self._now)
        self._now += seconds
        return self._director.scene(self._now)


def gesture(*actions, name="swipe_right", **fields):
    return {"event": "gesture", "gesture": name, "actions": list(actions), "note": "", "label": ""} | fields


def outcome(action, **fields):
    return {"event": "outcome", "gesture": "swipe_right", "action": action, "label": ""} | fields


def ring(progress):
    return {"event": "ring", "progress": progress}


@pytest.fixture
def awake():
    viewer = Viewer(ASLEEP, AWAKE)
    viewer.after(1, SIX_SECONDS)
    return viewer


def test_the_ring_fills_while_the_palm_is_held_and_drains_until_it_sleeps():
    viewer = Viewer(ASLEEP)
    assert viewer.after(0.1, ring(0.2)) is None
    assert viewer.after(0.1, ring(0.7)) == Scene("palm", "neutral", 0.7)
    assert viewer.after(0.4, SIX_SECONDS, AWAKE) == Scene("palm", "awake", 1, Words("Awake"))
    assert viewer.after(2.85) == Scene("palm", "awake", 0.5)
    assert viewer.after(0.1, SIX_SECONDS).ring == 1
    assert viewer.after(0, ASLEEP) is None


@pytest.mark.parametrize("then", [[ring(0)], []])
def test_a_hold_that_is_given_up_or_no_longer_reported_leaves_nothing(then):
    assert Viewer(ASLEEP, ring(0.8)).after(1.1, *then) is None


def test_without_a_wake_gesture_only_captions_show():
    viewer = Viewer(AWAKE | {"wake": None})
    assert viewer.after(0, gesture(note="not bound")) is None
    assert viewer.after(1, gesture("keys ctrl+tab")) == Scene("tab", words=Words("Next tab"))
    assert viewer.after(1) is None


def test_what_happened_is_shown_with_no_flicker_of_what_was_asked(awake):
    assert awake.after(0.02, gesture("media play_pause")).words is None
    paused = awake.after(0.1, outcome("media play_pause", text="Paused"))
    assert (paused.symbol, paused.words) == ("pause", Words("Paused"))
    assert awake.after(0.1, gesture("media play_pause")).words == Words("Play or pause")  # the desktop did not tell


def test_a_label_wins_unless_nothing_is_playing(awake):
    assert awake.after(0, outcome("media pause", label="Hush", text="Paused")).words.text == "Hush"
    nothing = awake.after(0, outcome("media pause", label="Hush", text="Nothing is playing"))
    assert nothing.words == Words("Nothing is playing", is_quiet=True)


@pytest.mark.parametrize(
    ("action", "told", "symbol", "words"),
    [
        ("seek +10 s", Outcome("+10 s", position=60, duration=240), "forward", ("Forward 10 s", "1:00 / 4:00", 0.25)),
        ("seek +10 s", Outcome("Forward"), "forward", ("Forward",)),
        ("seek +10 s", CANNOT_SEEK, "silence", ("Cannot seek in this player", "", None, True)),
        ("seek +10 s", NOTHING_PLAYING, "silence", ("Nothing is playing", "", None, True)),
        ("media mute", Outcome("Muted", level=0.5, muted=True), "muted", ("Muted",)),
        ("media mute", Outcome("Sound on", level=0.5, muted=False), "louder", ("Sound on", "50%", 0.5)),
        ("volume +5%", Outcome("Volume 50%", level=0.5, muted=True), "muted", ("Volume up", "50%", 0.5)),
    ],
)
def test_what_the_desktop_tells(awake, action, told, symbol, words):
    scene = awake.after(0, outcome(action, **vars(told)))
    assert (scene.symbol, scene.words) == (symbol, Words(*words))


def test_a_gesture_that_is_not_bound_says_so_unless_it_is_made_in_passing(awake):
    assert awake.after(0, gesture(name="fist_to_palm", note="not bound")).words is None
    assert awake.after(0, gesture(note="not bound")).words == Words("Swipe right", "Does nothing here", is_quiet=True)


def test_the_volume_bar_stays_through_a_repeat(awake):
    bar = Words("Volume up", "65%", 0.65)
    assert awake.after(0.2, gesture("volume +5%"), outcome("volume +5%", text="Volume 65%", level=0.65)).words == bar
    assert awake.after(0.2, gesture("volume +5%", event="repeat")).words == bar


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"dial": "volume", "level": 1.2}, Words("Volume", "120%", 1)),
        ({"dial": "seek", "offset": -35.2, "position": 60, "duration": 240}, Words("Back 35 s", "1:00 / 4:00", 0.25)),
        ({"dial": "seek", "position": 60, "duration": 0}, Words("Seek", "1:00")),
        ({"dial": "scroll", "level": None}, Words("Scroll")),
        ({"dial": "keys", "label": "Zoom", "offset": 2}, Words("Zoom +2")),
    ],
)
def test_a_dial_shows_its_level_or_time(awake, fields, words):
    assert awake.after(1, {"event": "dial", "done": False, **fields}).words == words
    assert awake.after(1, {"event": "dial", "done": True, **fields}).words is None


def test_pointing_and_each_click(awake):
    click = {"event": "click", "button": "left", "count": 1, "kind": "click"}
    assert awake.after(1, AWAKE | {"mode": "pointing"}).words.text == "Pointing"
    assert awake.after(60) == Scene("pointer", "pointing", 1)
    assert awake.after(0.1, click | {"progress": 0.4}) == Scene("pointer", "pointing", 0.4)
    kinds = ({}, {"count": 2}, {"button": "right"}, {"kind": "press"}, {"kind": "release"})
    names = [awake.after(0.1, click | kind).words.text for kind in kinds]
    assert names == ["Click", "Double click", "Right click", "Dragging", "Dropped"]


def test_the_guide_puts_opposites_side_by_side_and_yields_to_a_gesture(awake):
    bound = {"wave": ["shell command"], "swipe_right": ["seek +10 s"], "swipe_left": ["seek -10 s"], "push": []}
    entries = [{"gesture": name, "actions": actions, "label": ""} for name, actions in bound.items()]
    guide = awake.after(0, {"event": "guide", "app": "mpv", "entries": entries}).guide
    assert [(entry.gesture.text, entry.does) for entry in guide] == [
        *(("Swipe left", "Back 10 s"), ("Swipe right", "Forward 10 s"), ("Wave", "Run a command"))
    ]
    assert awake.after(0, gesture("keys f")).guide == ()


def test_a_near_miss_gets_a_hint_but_not_over_a_caption(awake):
    assert awake.after(0.5, MISS).words == Words("Swipe left?", "Make it larger", is_quiet=True)
    assert awake.after(0.5, gesture("keys f"), MISS).words == Words("Press F")


def test_the_reminder_grows_rare_when_it_is_not_heeded():
    viewer, asleep_gesture = Viewer(ASLEEP), {"event": "asleep_gesture", "gesture": "push", "wake": "hold_palm"}
    assert viewer.after(1, asleep_gesture).words == Words("Hold up your palm first", is_quiet=True)
    minutes = [minute for minute in range(1, 60) if viewer.after(59) or viewer.after(1, asleep_gesture)]
    assert minutes == [2, 6, 14, 30]


def test_a_failure_takes_back_the_caption_without_repeating_its_message(awake):
    problem = {"event": "problem", "message": "swipe_right: cannot run secret"}
    assert awake.after(0.1, gesture("keys f"), problem | {"message": "no camera"}).words.text == "Press F"
    assert awake.after(0.1, problem).words.text == "That did not work"


def test_disarming_is_named_however_it_came_about(awake):
    assert awake.after(0.1, gesture("gestured arm")).words is None
    assert awake.after(0.1, AWAKE | {"state": "disarmed"}).words.text == "Gestures off"


def test_a_lock_clears_everything(awake):
    assert awake.after(0, gesture("keys f"), AWAKE | {"state": "locked", "mode": None}) is None
    assert awake.after(0, {"event": "dial", "dial": "scroll", "done": True}) is None


def test_a_discreet_overlay_has_no_words(awake):
    scene = awake.after(0.1, AWAKE | {"overlay": "discreet"}, gesture("keys page_down"))
    assert (scene.is_discreet, scene.words, scene.flash > 0) == (True, None, True)
    assert awake.after(0, ASLEEP | {"overlay": "discreet"}, {"event": "asleep_gesture"}) is None


def test_a_scene_can_be_read_at_once_and_fades_out_soon():
    easing, wanted = Easing(), Scene("tab", words=Words("Next tab"))
    assert easing.toward(wanted, 100)._replace(opacity=1) == wanted
    assert easing.toward(wanted, 100.04) == wanted
    fading = [easing.toward(None, 100.04 + 0.02 * frame) for frame in range(1, 15)]
    assert 1 > fading[0].opacity > fading[5].opacity > 0
    assert fading[-1] is None


def test_a_ring_that_only_drains_is_painted_less_often(awake):
    easing, now, frames = Easing(), 0, 0
    while scene := awake.after(easing.frame):
        now, frames = now + easing.frame, frames + 1
        easing.toward(scene, now)
    assert frames / now == pytest.approx(15, abs=1)
