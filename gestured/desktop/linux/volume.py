"""The system's volume, through PulseAudio's or PipeWire's own command."""

import re

from gestured.desktop import link
from gestured.desktop.programs import output_of
from gestured.desktop.protocols import DesktopError


class _PulseAudio:
    """Also serves most PipeWire systems, which speak its protocol."""

    _FULL = 0x10000

    def read(self) -> float:
        channels = re.findall(r"(\d+) / +\d+%", output_of("pactl", "get-sink-volume", "@DEFAULT_SINK@"))
        return max(map(int, channels), default=0) / self._FULL

    def change(self, old: float, new: float) -> None:
        # A relative change keeps a quieter channel quieter.
        output_of("pactl", "--", "set-sink-volume", "@DEFAULT_SINK@", f"{round((new - old) * self._FULL):+}")

    def toggle_mute(self) -> None:
        output_of("pactl", "set-sink-mute", "@DEFAULT_SINK@", "toggle")


class _PipeWire:
    def read(self) -> float:
        if found := re.search(r"Volume: ([\d.]+)", output_of("wpctl", "get-volume", "@DEFAULT_AUDIO_SINK@")):
            return float(found[1])
        raise DesktopError("wpctl: there is no sound output")

    def change(self, old: float, new: float) -> None:
        output_of("wpctl", "set-volume", "@DEFAULT_AUDIO_SINK@", f"{new:.4f}")

    def toggle_mute(self) -> None:
        output_of("wpctl", "set-mute", "@DEFAULT_AUDIO_SINK@", "toggle")


def read() -> float:
    """The volume, where 1 is 100%."""
    return _running_server()[1]


def change(percent: float) -> None:
    server, old = _running_server()
    ceiling = max(1.0, old)  # a volume that the user has pushed past 100% is not pulled down by raising it
    server.change(old, min(max(old + percent / 100, 0.0), ceiling))


def toggle_mute() -> None:
    _running_server()[0].toggle_mute()


def _running_server() -> tuple[_PulseAudio | _PipeWire, float]:
    reasons = []
    for server in (_PulseAudio(), _PipeWire()):
        try:
            return server, server.read()
        except link.NoAnswer:
            raise link.NoAnswer("the sound server does not answer") from None
        except DesktopError as error:
            reasons.append(str(error))
    raise DesktopError(f"no sound server was found; start PipeWire or PulseAudio ({'; '.join(reasons)})")
