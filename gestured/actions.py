"""What a gesture can be bound to. `str(action)` is a short description for people."""

import shlex
from dataclasses import dataclass
from typing import Literal, TypeAlias

from gestured.keys import Chord

Button: TypeAlias = Literal["left", "middle", "right"]
Direction: TypeAlias = Literal["up", "down", "left", "right"]
MediaCommand: TypeAlias = Literal["play_pause", "play", "pause", "next", "previous", "mute"]
ControlCommand: TypeAlias = Literal["arm", "disarm", "pause"]


@dataclass(frozen=True)
class Keys:
    """Presses chords, one after the other."""

    chords: tuple[Chord, ...]

    def __str__(self) -> str:
        return "keys " + " ".join(map(str, self.chords))


@dataclass(frozen=True)
class Type:
    text: str

    def __str__(self) -> str:
        # The text may be a password, and descriptions end up in logs and notices.
        return f"type {len(self.text)} character{'' if len(self.text) == 1 else 's'}"


@dataclass(frozen=True)
class Click:
    button: Button = "left"
    count: int = 1

    def __str__(self) -> str:
        return f"click {self.button}" + (f" {self.count} times" if self.count > 1 else "")


@dataclass(frozen=True)
class Scroll:
    """Turns the wheel by `amount` notches.

    On Wayland the wheel goes to the window under the pointer. Only keys, such as `page_down`, reach the focused
    window on every desktop.
    """

    direction: Direction
    amount: int = 5

    def __str__(self) -> str:
        return f"scroll {self.direction} {self.amount}"


@dataclass(frozen=True)
class Move:
    """Moves the pointer from where it is, in pixels to the right and down."""

    x: int = 0
    y: int = 0

    def __str__(self) -> str:
        return f"move {self.x:+} {self.y:+}"


@dataclass(frozen=True)
class Media:
    """Commands the player that is playing or last played. `mute` toggles the system's sound."""

    command: MediaCommand

    def __str__(self) -> str:
        return f"media {self.command}"


@dataclass(frozen=True)
class Seek:
    seconds: float

    def __str__(self) -> str:
        return f"seek {self.seconds:+g} s"


@dataclass(frozen=True)
class Volume:
    """Raises or lowers the system's volume."""

    percent: float

    def __str__(self) -> str:
        return f"volume {self.percent:+g}%"


@dataclass(frozen=True)
class Run:
    """Starts a program, with no shell."""

    arguments: tuple[str, ...]

    def __str__(self) -> str:
        return f"run {shlex.join(self.arguments)}"


@dataclass(frozen=True)
class Shell:
    command: str

    def __str__(self) -> str:
        return f"shell {self.command}"


@dataclass(frozen=True)
class Wait:
    seconds: float

    def __str__(self) -> str:
        return f"wait {self.seconds:g} s"


@dataclass(frozen=True)
class Control:
    """Commands gestured itself."""

    command: ControlCommand

    def __str__(self) -> str:
        return f"gestured {self.command}"


@dataclass(frozen=True)
class SwitchProfile:
    name: str

    def __str__(self) -> str:
        return f"gestured profile {self.name}"


InputAction: TypeAlias = Keys | Type | Click | Scroll | Move
MediaAction: TypeAlias = Media | Seek | Volume
DesktopAction: TypeAlias = InputAction | MediaAction | Run | Shell
DaemonAction: TypeAlias = Wait | Control | SwitchProfile
Action: TypeAlias = DesktopAction | DaemonAction
