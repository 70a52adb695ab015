"""What a desktop tells, and how it fails."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gestured.errors import GesturedError

# Reasons to keep the camera closed.
Absence = Literal["suspended", "locked", "other_session", "lid_closed", "on_battery"]
_END_MARGIN = 0.5  # seconds; a position at or past the end is ignored, or starts the next track

LOCKED = "stopped, because the screen is locked"
FOCUS_MOVED = "stopped, because another window has the focus"


class DesktopError(GesturedError):
    """The desktop could not do what was asked. The message says why, and how to mend it."""


@dataclass(frozen=True)
class App:
    """The focused application. Its name and title are empty when no window has the focus.

    `name` is the platform's own: the X11 class (`Chromium`), the Wayland app id (`org.mozilla.firefox`),
    the Windows program without `.exe` (`msedge`), or the macOS name (`Google Chrome`).
    The other fields are None where the desktop does not tell, and play no part in comparisons.
    """

    name: str = ""
    title: str = ""
    fullscreen: bool | None = field(default=None, compare=False)
    playing: bool | None = field(default=None, compare=False)  # this app plays; in a browser, the tab in front does
    window: str | None = field(default=None, compare=False)  # tells the windows of one app apart
    process: int | None = field(default=None, compare=False)

    def is_same_window(self, other: "App") -> bool:
        """Whatever has become of its title."""
        return (self.name, self.window) == (other.name, other.window)


@dataclass(frozen=True)
class UnknownApp:
    """This desktop does not tell which application has the focus."""

    reason: str


@dataclass(frozen=True)
class Outcome:
    """What a media action led to, for showing to the user. A field is None where it is unknown or beside the point."""

    text: str  # such as "Paused" or "Volume 45%"
    playing: bool | None = None
    level: float | None = None  # the volume, where 1 is 100%
    muted: bool | None = None
    position: float | None = None  # seconds
    duration: float | None = None  # seconds


NOTHING_PLAYING = Outcome("Nothing is playing", playing=False)


@dataclass(frozen=True)
class Playback:
    """Where a player is in its track, in seconds. A live stream has no duration."""

    position: float
    duration: float | None
    playing: bool

    def clamped(self, seconds: float) -> float:
        """The nearest position that a player can be sent to."""
        return max(0.0, min(seconds, (self.duration or math.inf) - _END_MARGIN))


class Monitor(NamedTuple):
    """A rectangle in the pixels that the pointer moves by, which are larger than real ones on a scaled screen."""

    x: int
    y: int
    width: int
    height: int
