"""The volume of the default sound output."""

import re
from typing import NamedTuple

from gestured.desktop.link import Link, NoAnswer
from gestured.desktop.programs import output_of
from gestured.desktop.values import DesktopError


class Loudness(NamedTuple):
    level: float  # 1 is 100%
    muted: bool


class NoSoundServer(DesktopError):
    pass


class _PulseAudio:
    """Over one open connection. Also serves nearly all PipeWire systems, which speak its protocol."""

    def __init__(self) -> None:
        import pulsectl  # it loads libpulse, which may be missing

        self._make_volume = pulsectl.PulseVolumeInfo
        self._server = pulsectl.Pulse("gestured", connect=False)
        try:
            self._server.connect(autospawn=False)
        except pulsectl.PulseError as error:
            self._server.close()
            raise ConnectionError(error) from error

    def read(self) -> Loudness:
        self._output = self._server.get_sink_by_name("@DEFAULT_SINK@")
        return Loudness(max(self._output.volume.values), bool(self._output.mute))

    def set_level(self, level: float) -> None:
        # All channels move by as much, so that a quieter one stays quieter.
        channels = self._output.volume.values
        moved = [max(0.0, channel + level - max(channels)) for channel in channels]
        self._server.sink_volume_set(self._output.index, self._make_volume(moved))

    def set_muted(self, muted: bool) -> None:
        self._server.sink_mute(self._output.index, muted)

    def close(self) -> None:
        self._server.close()


class _PipeWire:
    """Where it runs without pipewire-pulse. Each change starts a `wpctl`."""

    _OUTPUT = "@DEFAULT_AUDIO_SINK@"

    def read(self) -> Loudness:
        if found := re.search(r"Volume: (\d+\.\d+)( \[MUTED])?", output_of("wpctl", "get-volume", self._OUTPUT)):
            return Loudness(float(found[1]), bool(found[2]))
        raise DesktopError("wpctl: there is no sound output")

    def set_level(self, level: float) -> None:
        output_of("wpctl", "set-volume", self._OUTPUT, f"{level:.4f}")

    def set_muted(self, muted: bool) -> None:
        output_of("wpctl", "set-mute", self._OUTPUT, str(int(muted)))

    def close(self) -> None:
        """It holds nothing open."""


class SystemVolume:
    """Read before each change: a server that hangs then fails at the reading, and is sent nothing to do late."""

    def __init__(self) -> None:
        self._server = Link("the sound server", _connect)
        self._ceiling = 1.0

    def read(self) -> Loudness:
        try:
            loudness = self._server.call(lambda server: server.read())
        except (NoAnswer, NoSoundServer):
            raise
        except DesktopError:  # the connection was to a server that has since restarted
            loudness = self._server.call(lambda server: server.read())
        self._ceiling = max(1.0, loudness.level)  # what the user has pushed past 100% is not pulled down by raising it
        return loudness

    def set_level(self, level: float) -> float:
        """Returns the level that it has set."""
        level = min(max(level, 0.0), self._ceiling)
        self._server.call(lambda server: server.set_level(level))
        return level

    def set_muted(self, muted: bool) -> None:
        self._server.call(lambda server: server.set_muted(muted))

    def close(self) -> None:
        self._server.close()


def _connect() -> _PulseAudio | _PipeWire:
    try:
        return _PulseAudio()
    except (ImportError, OSError):
        server = _PipeWire()
    try:
        server.read()
    except NoAnswer:
        raise
    except DesktopError as error:
        raise NoSoundServer(f"no sound server was found; start PipeWire or PulseAudio ({error})") from error
    return server
