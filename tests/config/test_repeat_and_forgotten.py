import json

import jsonschema
import pytest
import yaml

from gestured.config import load
from gestured.config.listing import listing
from gestured.config.schema import json_schema
from gestured.config.warnings import dead_ends


@pytest.mark.parametrize(
    ("written", "count", "repeats"),
    [
        ("{volume: 5, repeat: true}", 1, True),
        ("{repeat: false, volume: 5}", 1, False),
        ("[{keys: a}, {keys: b}, {repeat: true}]", 2, True),
    ],
)
def test_repeat_belongs_to_the_whole_binding(write, written, count, repeats):
    text = f"bindings: {{push: {written}}}"
    config = load(write(text))
    (binding,) = config.profile().bindings
    assert (len(binding.actions), binding.repeat) == (count, repeats)
    assert ("repeated while held" in "".join(listing(config))) == repeats
    jsonschema.validate(yaml.safe_load(text), json.loads(json_schema()))


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{repeat: true}", "needs an action"),
        ("{volume: 5, repeat: often}", 'unknown value "often"'),
        ("{gestured: pause, repeat: true}", "cannot repeat"),
    ],
)
def test_a_senseless_repeat_is_a_mistake(mistakes, written, cause):
    (line,) = mistakes(f"bindings: {{push: {written}}}")
    assert cause in line


def test_a_forgotten_gesture_is_reported_and_disables_nothing_else(write):
    text = """\
        wake: {gesture: horns, seconds: 9}
        gestures: {horns: {cooldown: 1}}
        bindings: {push: {keys: a}}
        apps: [{match: mpv, bindings: {horns: {keys: b}}}]
    """
    config = load(write(text), forgotten=["horns"])
    assert [warning.place.line for warning in dead_ends(config)] == [0, 4]
    assert config.profile().settings.wake == ("hold_palm", 9)
    assert [str(action) for action, _ in config.actions()] == ["keys a"]
