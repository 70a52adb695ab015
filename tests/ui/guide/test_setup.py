"""The guided window in a real X session, driven by a simulated person's hand alone."""

import numpy as np

from gestured.capture.tracks import write_track
from gestured.cli.main import main
from gestured.config import user_file
from gestured.daemon import channel
from gestured.desktop import autostart
from gestured.hand import Track
from gestured.simulation.performance import shifted
from gestured.teaching.store import Store
from tests.rigs.rig import until
from tests.teaching import people
from tests.ui.guide.person import FIST, OPEN, TrackedPerson

STIFF = shifted(OPEN, little=0.9, thumb=0.7, x=-0.09)  # how this person holds their hand to swipe


def own_swipe(person, way, number=0):
    """Short and slow, and a little different each time. 1 is to their left."""
    yield from person.move(shifted(STIFF, y=0.006 * number, roll=3 * number), 0.4, 0.6)
    if person.guide:
        yield from person.wait_for("Now")
    yield from person.stroke(0.85 + 0.06 * number, x=way * (0.105 + 0.004 * number))


def wake(person):
    yield from person.move(OPEN._replace(x=STIFF.x), then=0.9)


def learn_both_swipes(person):
    for way, title in ((-1, "Swipe right"), (1, "Swipe left")):
        yield from person.wait_for(title)
        yield from person.move(STIFF, 0.3, 0.5)
        for number in range(3):
            yield from own_swipe(person, way, number)
            yield from person.wait_for("Not recognised")
        assert person.card.tries == ("warning",) * 3, "the built-in model was to miss them"


def wait_for_the_fitting(person):
    yield from person.wait_for("Fitting it to you")
    person.guide.step.wait()  # in real time, which is not the film's


def test_swipes_that_the_model_misses_are_fitted_and_reach_a_real_client(x11, monkeypatch, tmp_path, capsys):
    def script(person):
        yield from person.move(OPEN)
        yield from person.wait_for("Was that your right hand?")
        yield from person.choose("Yes, my right")
        yield from person.move(OPEN)
        yield from person.wait_for("Lower your hand")
        yield from person.move(people.LOWERED, 0.4, 0.5)
        yield from wake(person)
        assert person.card.prompt.headline == "Awake"

        yield from learn_both_swipes(person)
        yield from person.wait_for("Close your hand")
        for _ in range(3):
            yield from person.move(OPEN, 0.4, 1)
            yield from person.move(FIST, 0.35, 0.9)
        assert person.card.tries[0] == "good"
        yield from person.wait_for("Turn right")
        yield from person.choose("Skip")
        yield from person.choose("Skip")
        yield from wait_for_the_fitting(person)
        assert [row.note for row in person.card.rows[:2]] == ["0 of 3, now 3 of 3"] * 2, person.card.prompt
        yield from person.choose("Keep")

        assert person.card.prompt.headline == "Wake it first"
        yield from wake(person)
        yield from own_swipe(person, -1)
        assert person.card.prompt.headline == "Forward 10 s"
        for label in ("Go on", "Start at login", "Start gestured"):
            yield from person.choose(label)

    def later(person):
        yield from person.move(people.LOWERED, then=0.5)
        yield from wake(person)
        yield from own_swipe(person, 1, -1)
        yield from person.move(people.LOWERED._replace(x=person.pose.x), 0.4, 0.5)
        yield from own_swipe(person, -1, 3)

    time, points = map(np.array, zip(*TrackedPerson(later, is_mirrored=True).frames, strict=True))
    write_track(played := tmp_path / "later.npz", Track(time, points, people.ASPECT))
    login = autostart.login_command()
    monkeypatch.setattr(autostart, "login_command", lambda: [*login, "--camera", str(played)])
    own = "# mine\r\ninclude: default  # all of it\r\nbindings: {swipe_left: {keys: a}, swipe_right: {keys: b}}\r\n"
    user_file().parent.mkdir(parents=True, exist_ok=True)
    user_file().write_bytes(own.encode())
    person = TrackedPerson(script, is_mirrored=True).sits_down(monkeypatch)
    with x11.window() as client:
        try:
            assert main(["setup"]) == 0
            until(lambda: len(client.keys()) >= 2, "both keys")
            assert client.keys() == ["a", "b"]
        finally:
            channel.quit_if_running()
    assert person.now < 90 and autostart.is_enabled()
    assert user_file().read_bytes().decode() == own.replace("of it\r\n", "of it\r\nmirror: true\r\n")
    assert Store.of_user().names() == ("palm_to_fist", "swipe_left", "swipe_right")
    assert "swipe_left: 0 of 3 tries were recognised, and your way is now learnt" in capsys.readouterr().out
