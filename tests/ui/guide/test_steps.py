"""Single steps, with no window."""

import codecs

import cv2
import numpy as np
import pytest

from gestured.cli.main import main
from gestured.config import Settings, file_in_use, load, user_file
from gestured.config.setting_writer import write_setting
from gestured.errors import GesturedError
from gestured.simulation.performance import shifted
from gestured.teaching.demonstration import Refusal
from gestured.teaching.store import Store
from gestured.teaching.stroke_tries import StrokeTries
from gestured.teaching.teacher import Learnt
from gestured.teaching.tries import samples_of
from gestured.ui.guide import fitting
from gestured.ui.guide.fingers import HeldFingers
from gestured.ui.guide.guide import Guide
from gestured.ui.guide.offer import OfferStep
from gestured.ui.guide.picture import PictureStep
from gestured.ui.guide.tries import TriesStep
from gestured.ui.window.sight import Sight
from gestured.ui.window.watcher import Watcher
from tests.teaching import people
from tests.ui.guide.person import FINGERS, FIST, OPEN, Person, TrackedPerson


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


def checked(script, camera, settings=Settings()):  # noqa: B008 (frozen)
    """The picture check, after the script."""
    watcher, person = Watcher(settings), Person(script, camera)
    person.guide = Guide(watcher, [PictureStep(watcher, file_in_use())])
    for time, picture in person.frames:
        person.guide.see(watcher.see(picture, time))
    return person


@pytest.mark.parametrize(
    ("quarters", "is_mirrored", "known_mirror", "rotate"),
    [(1, False, False, 90), (2, True, False, 180), (3, True, True, 270)],
)
def test_a_turned_camera_is_put_right_in_a_new_file(quarters, is_mirrored, known_mirror, rotate):
    def script(person):
        yield from person.move(OPEN)
        yield from person.wait_for("upright now?")
        assert not user_file().exists()
        person.guide.choose(1)
        if is_mirrored and not known_mirror:
            yield from person.wait_for("your right hand?")
            person.guide.choose(1)
        yield from person.wait_for("The picture is fine")

    def camera(picture):
        return np.ascontiguousarray(np.rot90(cv2.flip(picture, 1) if is_mirrored else picture, quarters))

    checked(script, camera, Settings(mirror=known_mirror))
    settings = load(user_file()).profile().settings
    assert (settings.rotate, settings.mirror) == (rotate, is_mirrored and not known_mirror)
    assert settings.wake, "the default is still included"


def test_a_left_hand_changes_nothing():
    def script(person):
        yield from person.move(OPEN)
        yield from person.wait_for("your right hand?")
        person.guide.choose(2)
        yield from person.wait_for("The picture is fine")

    checked(script, lambda picture: cv2.flip(picture, 1))
    assert not user_file().exists()


@pytest.mark.parametrize(
    ("change", "camera", "advice"),
    [
        ({}, lambda picture: picture // 5, "Too dark"),
        ({"z": -0.22, "y": 0.02}, np.asarray, "Too near"),
        ({"y": -0.2}, np.asarray, "Your hand is cut off"),
        ({"x": -0.27}, np.asarray, "Too near the edge"),
    ],
)
def test_a_poor_picture_holds_the_check_up_and_says_why(change, camera, advice):
    person = checked(lambda person: person.move(shifted(OPEN, **change), 0.5, 1.8), camera)
    assert (person.card.prompt.headline, person.guide.is_over) == (advice, False)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Mirror: false   # mine\nhand: left\n", "Mirror: true   # mine\nhand: left\n"),
        ("mirror:\nhand: left", "mirror: true\nhand: left"),
        ("# é\n  hand: left", "# é\n  hand: left\n  mirror: true"),
        (
            "---\nbindings:\n  push: {type: 'mirror: no'}\n",
            "---\nmirror: true\nbindings:\n  push: {type: 'mirror: no'}\n",
        ),
        ("{hand: left} # all", "{mirror: true, hand: left} # all"),
        (
            "hand: left\nprofiles:\n  a: {mirror: false}\n",
            "hand: left\nmirror: true\nprofiles:\n  a: {mirror: false}\n",
        ),
        ("\ufeffinclude:\r\n- default\r\n", "\ufeffmirror: true\r\ninclude:\r\n- default\r\n"),
    ],
)
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF16_BE])
def test_a_setting_is_written_and_nothing_else_changes(tmp_path, before, after, mark):
    def encoded(text):
        return mark + text.removeprefix("\ufeff").encode("utf-16-be") if mark else text.encode()

    (real := tmp_path / "dotfile").write_bytes(encoded(before))
    real.chmod(0o640)
    (link := tmp_path / "bindings.yaml").symlink_to(real)
    write_setting(link, "mirror", "true")
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (encoded(after), 0o640, True)
    assert load(link).profile().settings.mirror


@pytest.mark.parametrize(("text", "mode"), [("mirror: &no false\nsound: *no\n", 0o600), ("hand: left\n", 0o400)])
def test_a_file_that_cannot_safely_be_changed_is_left_to_the_user(tmp_path, text, mode):
    (path := tmp_path / "bindings.yaml").write_text(text)
    path.chmod(mode)
    with pytest.raises(GesturedError, match='Add "mirror: true" to it yourself'):
        write_setting(path, "mirror", "true")
    assert path.read_text() == text


def tries_in(gesture, *acts):
    cutter = StrokeTries(gesture)
    return sum(cutter.add(sample, False) is not None for sample in samples_of(people.track(*acts)))


@pytest.mark.parametrize(
    ("gesture", "change"),
    [
        ("swipe_left", {"x": 0.12}),
        ("swipe_up", {"y": -0.12}),
        ("swipe_down", {"y": 0.12}),
        ("push", {"z": -0.12}),
        ("turn_clockwise", {"roll": -50}),
        ("palm_to_fist", dict.fromkeys(("first", "middle", "ring", "little"), 0.8)),
    ],
)
def test_a_stroke_is_one_try_and_raising_resting_and_lowering_the_hand_none(gesture, change):
    def twice(hand):
        people.up(hand, OPEN, 1)
        for _ in range(2):
            hand.move(shifted(start := hand.pose, **change), 0.4)
            hand.hold(1.2)
            hand.move(start, 0.5)
            hand.hold(0.8)

    assert tries_in(gesture, people.rest, people.rest) == 0
    assert tries_in(gesture, twice, people.stroke(1.5, **change)) == 3


def test_fingers_choose_only_when_held_still_and_once():
    def chosen(*acts):
        fingers, counts = HeldFingers(), []
        for time, points, aspect in samples_of(people.track(*acts)):
            fingers.see(Sight(time, aspect, 1, True, None if np.isnan(points).any() else points, {}))
            if fingers.progress == 1:
                counts.append(fingers.count)
                fingers.spend()
        return counts

    assert chosen(*(lambda hand, n=n: people.up(hand, FINGERS[n], 5) for n in (1, 2, 2))) == [1, 2, 2]
    assert (
        chosen(
            people.rest, people.horns, lambda hand: people.up(hand, FIST, 3), lambda hand: people.up(hand, FINGERS[1])
        )
        == []
    )


def test_undo_brings_back_what_was_there_and_a_refusal_is_explained(tmp_path, monkeypatch):
    def teach(store, missed, *_, **__):
        for name in ("swipe_left", "swipe_right"):
            store.keep(name, b"new")
        return dict.fromkeys(missed, Learnt(False, 3, 3, ())) | dict.fromkeys(
            ("push", "fold_up"), Refusal("it is too small")
        )

    monkeypatch.setattr(fitting, "teach", teach)
    (store := Store(tmp_path)).keep("swipe_left", b"old")
    tries = [TriesStep(name) for name in ("swipe_left", "swipe_right", "push", "fold_up", "swipe_up")]
    for step, hits in zip(tries, ([False] * 3, [True, False, True], [False] * 3, [True] * 3, [False]), strict=True):
        step.hits, step.tracks = hits, hits
    watcher = Watcher(Settings())
    guide = Guide(watcher, [step := fitting.FittingStep(watcher, store, tries)])
    step.wait()
    assert list(step.results) == ["swipe_left", "swipe_right", "push"]
    assert guide.card().prompt[:2] == ("Push was not learnt", "It is too small.")
    guide.choose(2)
    step.wait()
    guide.miss_frames()
    assert guide.is_over and (store.names(), store.content("swipe_left")) == (("swipe_left",), b"old")


def test_an_offer_is_taken_only_with_a_yes_and_its_failure_is_shown():
    def fail():
        raise GesturedError("the disk is full")

    guide = Guide(Watcher(Settings()), [OfferStep("A?", "", "Yes", fail), OfferStep("B?", "", "Yes", fail)])
    guide.choose(2)
    guide.choose(1)
    assert guide.card().text == "the disk is full"
    guide.choose(1)
    assert guide.is_over


def test_without_a_display_calibrate_asks_in_the_terminal(no_display, monkeypatch, capsys):
    def script(person):
        yield from person.move(FIST, 0.4, 1)
        for _ in range(3):  # too small and slow for the built-in model
            yield from person.move(FIST, 0.4, 0.8)
            yield from person.stroke(1, x=-0.11)
            yield from person.wait_for("Not recognised")
        yield from person.move(person.pose, 0.1, 1.5)
        raise EOFError

    def teach(store, tried, *_, **__):
        return {name: Learnt(False, len(tracks), len(tracks), ()) for name, tracks in tried.items()}

    monkeypatch.setattr(fitting, "teach", teach)
    TrackedPerson(script).sits_down(monkeypatch)
    assert main(["calibrate", "swipe-right"]) == 0
    said = capsys.readouterr().out
    assert "Now: swipe right. Once more." in said
    assert "swipe_right: 0 of 3 tries were recognised, and your way is now learnt" in said
