"""Media actions as presses of the media keys, which the system routes to the current player."""

import math
import time
from collections.abc import Sequence

from gestured.actions import Keys, Media, MediaAction, Volume
from gestured.desktop.link import Link
from gestured.desktop.parts import InputDevice
from gestured.desktop.sender import Sender
from gestured.desktop.values import App, DesktopError, Outcome, Playback
from gestured.keys import Chord

CANNOT_SEEK = Outcome("Cannot seek in this player")
_KEYS = {"play_pause": "play_pause", "next": "media_next", "previous": "media_previous", "mute": "mute"}
_SAME_RUN = 1.0  # seconds between two amounts


class Presses:
    """Turns amounts into presses of a key that moves by a fixed step.

    A lone amount gets at least one. In a run of them, as from a dial, what rounding left is carried over.
    """

    def __init__(self) -> None:
        self._left_over, self._last = 0.0, -math.inf

    def chords(self, steps: float, less: str, more: str) -> tuple[Chord, ...]:
        if time.monotonic() - self._last < _SAME_RUN:
            count = round(steps + self._left_over)
            count *= count * steps > 0  # never against the hand
            steps += self._left_over
        else:
            count = round(math.copysign(max(abs(steps), 1), steps)) if steps else 0
        self._left_over, self._last = steps - count, time.monotonic()
        return (Chord(more if count > 0 else less),) * abs(count)


class MediaKeys:
    def __init__(self, device: Link[InputDevice], percent_per_press: float) -> None:
        self._device = device
        self._percent_per_press = percent_per_press
        self._volume_presses = Presses()

    def prepare(self, actions: Sequence[MediaAction]) -> None:
        if actions:
            self._device.call(lambda device: device.ping())

    def perform(self, action: MediaAction, focus: App) -> Outcome | None:
        match action:
            case Volume(percent):
                chords = self._volume_presses.chords(percent / self._percent_per_press, "volume_down", "volume_up")
            case Media(command) if command in _KEYS:
                chords = (Chord(_KEYS[command]),)
            case _:
                raise DesktopError(f"no media key can do this: {action}")
        Sender(self._device).send(Keys(chords))
        return None

    def is_playing(self, focus: App | None = None) -> bool | None:
        """Keys bring no answer, so this and the two values below are unknown."""
        return None

    def volume(self) -> float | None:
        return None

    def playback(self, focus: App) -> Playback | None:
        return None

    def set_volume(self, level: float) -> None:
        raise DesktopError("media keys change the volume only by steps")

    def set_position(self, seconds: float) -> None:
        raise DesktopError("no media key can seek")

    def describe_players(self) -> str:
        return "by media keys"

    def describe_volume(self) -> str:
        return f"by media keys, in steps of {self._percent_per_press:g}%"

    def close(self) -> None:
        """The device is closed by its owner."""
