"""`volume` and `mute`, against real sound servers with a null sink."""

import re

import pytest

from gestured.actions import Media, Volume
from gestured.desktop import DesktopError
from tests.rigs.rig import require, until

NULL_SINK = (
    "{factory.name=support.null-audio-sink node.name=silence media.class=Audio/Sink "
    "object.linger=true audio.position=[FL FR]}"
)


class PulseAudio:
    def __init__(self, rig):
        require("pulseaudio", "pactl")
        self._run = rig.run
        modules = ("-L", "module-native-protocol-unix", "-L", "module-null-sink")
        rig.start("pulseaudio", "-n", "--exit-idle-time=-1", *modules)
        until(lambda: "%" in rig.run("pactl", "get-sink-volume", "@DEFAULT_SINK@", check=False), "PulseAudio")

    def set(self, *percents):
        self._run("pactl", "set-sink-volume", "@DEFAULT_SINK@", *(f"{percent}%" for percent in percents))

    def channels(self):
        return [int(found) for found in re.findall(r"(\d+)%", self._run("pactl", "get-sink-volume", "@DEFAULT_SINK@"))]

    def percent(self):
        return max(self.channels())

    def is_muted(self):
        return "yes" in self._run("pactl", "get-sink-mute", "@DEFAULT_SINK@")


class PipeWire:
    def __init__(self, rig):
        require("pipewire", "wireplumber", "wpctl", "pw-cli")
        self._run = rig.run
        rig.start("pipewire")
        until(lambda: rig.run("pw-cli", "info", "0", check=False), "PipeWire")
        rig.start("wireplumber")
        rig.run("pw-cli", "create-node", "adapter", NULL_SINK)
        until(lambda: "Volume" in self._report(), "the sink")

    def set(self, percent):
        def is_set():  # the session manager sets a new sink's volume too
            self._run("wpctl", "set-volume", "@DEFAULT_AUDIO_SINK@", f"{percent}%")
            return self.percent() == percent

        until(is_set, "the volume")

    def percent(self):
        return round(100 * float(self._report().split()[1]))

    def is_muted(self):
        return "MUTED" in self._report()

    def _report(self):
        return self._run("wpctl", "get-volume", "@DEFAULT_AUDIO_SINK@", check=False)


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
