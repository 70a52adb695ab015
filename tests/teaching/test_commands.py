"""A pose is taught from a simulated camera beside a running daemon, used, and forgotten."""

import json
import queue
import tempfile

import pytest

from gestured import Recognizer
from gestured.capture.tracks import write_track
from gestured.cli import borrowing
from gestured.cli.main import main
from gestured.config import Settings
from gestured.daemon.server import serving
from gestured.evaluation.playback import play_frames
from gestured.model_folder import built_in_model
from gestured.simulation.dice import Dice
from gestured.simulation.film import Film, Staging
from gestured.teaching.memory import Memory
from gestured.teaching.store import Store
from gestured.ui.window.watcher import Watcher
from tests.daemon.stand_ins import Harness
from tests.rigs.rig import until
from tests.teaching import people


def film(*acts, seed=0):
    return Film(people.recording(*acts, seed=seed), Staging(), Dice("demo"))


class FilmedCamera:
    def __init__(self, daemon):
        self._frames, self._daemon = iter(film(*[people.horns] * 6)), daemon
        self.loans = queue.SimpleQueue()

    def open(self, *wishes):
        self.loans.put(self._daemon.status["loan"])
        return self

    def read(self, wants):
        return next(self._frames)

    def close(self):
        pass


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    with tempfile.TemporaryDirectory() as short_path:
        monkeypatch.setenv("XDG_RUNTIME_DIR", short_path)
        (tmp_path / "gestured").mkdir()
        yield tmp_path / "gestured"


@pytest.fixture
def gestured(folder, capsys):
    def gestured(*arguments):
        status = main(list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    return gestured


def test_the_life_of_a_taught_gesture(gestured, folder, monkeypatch):
    bindings, memory = folder / "bindings.yaml", Memory(Store.of_user())
    bindings.write_text("bindings: {push: {keys: a}}")
    daemon = Harness(bindings, folder / "state.json", memory=memory)
    try:
        with serving(daemon.daemon):
            camera, before = FilmedCamera(daemon), until(lambda: daemon.recognizer)
            monkeypatch.setattr(borrowing, "SharedCamera", lambda: camera)
            bindings.write_text("bindings:\n  push: {keys: a}\n  rock_on: {keys: b}")  # bound before it is taught
            status, said = gestured("teach", "Rock-On", "--terminal")
            assert status == 0 and "Got 5 of 5" in said and "Taught rock_on, as a held pose" in said, said
            assert camera.loans.get_nowait() == "gestured teach is using the camera"
            until(lambda: memory.taught and daemon.recognizer is not before)

            until(lambda: daemon.gesture("rock_on") == ["keys b"])
            assert "rock_on" in gestured("check")[1]
            assert gestured("trigger", "rock on", "--dry-run", "--app", "x") == (0, "rock_on in x: keys b\n")
            assert "rock_on" in Watcher(Settings(), taught=memory.taught).thresholds
            assert "rock_on" not in Recognizer().gestures

            # Held for longer than a still hand would be tracked.
            steps = play_frames(Recognizer(taught=memory.taught), film(lambda hand: people.horns(hand, 6), seed=9))
            assert [event.gesture for step in steps for event in step.events].count("rock_on") == 1
            write_track(folder / "mine.npz", people.track(people.horns, seed=9))
            assert json.loads(gestured("recognize", folder / "mine.npz", "--json")[1])["gesture"] == "rock_on"

            status, said = gestured("forget", "rock_on")
            assert status == 0 and "bindings.yaml:3: warning: rock_on was forgotten" in said
            until(lambda: not memory.taught and "rock_on was forgotten" in str(daemon.status["problems"]))
            assert daemon.gesture("push") == ["keys a"]
            assert gestured("check")[0] == 0
    finally:
        daemon.stop()


def test_examples_may_come_in_a_folder_and_after_an_option(gestured, folder, tmp_path):
    (clips := tmp_path / "clips").mkdir()
    assert "no video or hand track in" in gestured("teach", "rock", clips)[1]
    for name, track in zip(("clips/a", "clips/b", "c"), people.examples(people.rest, 3), strict=True):
        write_track(tmp_path / f"{name}.npz", track)
    for name in ("notes.txt", ".hidden.npz"):
        (clips / name).write_text("not a track")
    status, said = gestured("teach", "rock", "--model", built_in_model(), clips, "--config", "x", tmp_path / "c.npz")
    assert status == 1 and "raise, rest or lower" in said, said  # so all three were read


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["teach", "../x", "a.npz"], "cannot name a gesture"),
        (["teach", "mine", "missing.mp4"], "missing.mp4: No such file"),
        (["forget", "../bindings"], "cannot name a gesture"),
        (["forget", "push"], "push was not taught"),
    ],
)
def test_bad_input_gets_one_line(gestured, folder, arguments, cause):
    status, said = gestured(*arguments)
    assert (status, said.count("\n")) == (1, 1) and cause in said
    assert not list(folder.iterdir())
