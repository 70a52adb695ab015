import pytest

from gestured.actions import Control, Keys, Media, Seek, Volume
from gestured.config import load, load_default
from gestured.config.loading import presets
from gestured.config.warnings import dead_ends

HARMLESS_KEYS = {"left", "right", "up", "down", "page_up", "page_down", "ctrl+tab", "ctrl+shift+tab"}


@pytest.mark.parametrize("name", ["default", "browser", "media", "presentation", "reading"])
def test_no_preset_closes_submits_types_clicks_or_navigates(name):
    config = load(presets()[name])
    assert list(config.actions())
    assert dead_ends(config) == []
    mpv_blocks = [block for block in config.profile().bindings.blocks if block.apps == {"mpv"}]
    in_mpv_alone = {binding.place for block in mpv_blocks for binding in block.bindings.values()}  # it has no text box
    for action, place in config.actions():
        if isinstance(action, Keys):
            assert set(map(str, action.chords)) <= HARMLESS_KEYS or place in in_mpv_alone
        else:
            assert isinstance(action, Media | Seek | Volume) or action in (Control("arm"), Control("disarm"))


@pytest.mark.parametrize("gesture", ["turn_clockwise", "turn_counterclockwise", "fold_up"])
def test_what_people_do_while_talking_does_nothing_in_a_call(gesture):
    assert load_default().profile().bindings.actions_for(gesture, "zoom") == ()


@pytest.mark.parametrize("profile", ["default", "presentation", "reading"])
def test_the_default_waits_for_an_open_hand(profile):
    assert load_default().profile(profile).settings.wake.gesture == "fist_to_palm"
