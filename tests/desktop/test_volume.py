"""`volume` and `mute`, against real sound servers with a null sink."""

import pytest

from gestured.actions import Media, Volume
from gestured.desktop import DesktopError
from tests.rigs.rig import require, until
from tests.rigs.sound import PipeWire, PulseAudio


@pytest.mark.parametrize("kind", [PulseAudio, PipeWire])
def test_the_volume_changes_within_its_limits_and_mutes(no_display, desktop, kind):
    server = kind(no_display)
    for before, change, after in ((40, 10, 50), (50, -5, 45), (95, 10, 100), (4, -10, 0), (120, 10, 120)):
        server.set(before)
        desktop.perform(Volume(change))
        until(lambda after=after: server.percent() == after, f"{before}% {change:+} to give {after}%")
    for muted in (True, False):
        desktop.perform(Media("mute"))
        until(lambda muted=muted: server.is_muted() == muted, "the mute")


def test_a_quieter_channel_stays_quieter(no_display, desktop):
    server = PulseAudio(no_display)
    server.set(40, 80)
    desktop.perform(Volume(50))
    assert server.channels() == [60, 100]


def test_with_no_sound_server_the_user_is_told(no_display, desktop):
    require("pactl", "wpctl")
    with pytest.raises(DesktopError, match="no sound server was found"):
        desktop.perform(Volume(5))
