"""What a platform's folder supplies. Its `parts()` puts them together."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias, TypeVar

from gestured.actions import Button, Direction, MediaAction
from gestured.desktop.link import Link
from gestured.desktop.values import Absence, App, Monitor, Outcome, Playback
from gestured.keys import Chord

Step: TypeAlias = Callable[[], None]
Key = TypeVar("Key")

PIXELS_PER_NOTCH = 120  # how far a browser scrolls for one notch of the wheel
SCROLL_ENDS = 0.5  # seconds without a step of smooth scrolling, after which the next begins a new scroll


class InputDevice(Protocol):
    """A keyboard and a pointer. Only `set_button` leaves anything held down."""

    def ping(self) -> None:
        """Returns once the desktop has answered."""

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        """The steps that press the chords on the layout now in force. Sends nothing; raises if any is impossible."""

    def click(self, button: Button, count: int) -> None: ...

    def scroll(self, direction: Direction, notches: int) -> None: ...

    def set_button(self, button: Button, down: bool) -> None: ...

    def move(self, x: float, y: float) -> None:
        """As `Desktop.move_pointer`. A `Remainder` keeps the fractions where the desktop takes none."""

    def scroll_smoothly(self, x: float, y: float) -> None:
        """As `Desktop.scroll_smoothly`."""

    def position(self) -> tuple[float, float] | None: ...

    def monitors(self) -> list[Monitor]: ...

    def show_activity(self) -> None:
        """Counts as input for the idle timer, and changes nothing else."""

    def close(self) -> None: ...


class Focus(Protocol):
    def focused_app(self) -> App: ...

    def close(self) -> None: ...


class Permission(Protocol):
    """The user's consent to send input."""

    def describe(self) -> str:
        """How consent stands, without asking for it. Raises when it cannot be had."""

    def obtain(self) -> None: ...

    def close(self) -> None: ...


class Screen(Protocol):
    def finds(self, absence: Absence) -> bool: ...

    def delay_sleep(self, wanted: bool) -> None: ...

    def describe_locks(self) -> str:
        """How a lock is noticed. Raises when it would not be."""

    def reset_idle_timer(self) -> None: ...

    def close(self) -> None: ...


class MediaService(Protocol):
    def prepare(self, actions: Sequence[MediaAction]) -> None: ...

    def perform(self, action: MediaAction, focus: App) -> Outcome | None:
        """The player in the focused app has the first claim to it."""

    def is_playing(self, focus: App | None = None) -> bool | None:
        """Whether that app plays or, without one, any local player."""

    def volume(self) -> float | None:
        """This and the next three are as in `Desktop`."""

    def set_volume(self, level: float) -> None: ...

    def playback(self, focus: App) -> Playback | None: ...

    def set_position(self, seconds: float) -> None: ...

    def describe_players(self) -> str: ...

    def describe_volume(self) -> str: ...

    def close(self) -> None: ...


class Listeners(list[Callable[[], None]]):
    """Those who asked to hear of changes."""

    def notify(self) -> None:
        for listener in self:
            listener()


@dataclass(frozen=True)
class Parts:
    device: Link[InputDevice]
    focus: Link[Focus]
    screen: Screen
    media: MediaService
    permission: Permission | None = None
    listeners: Listeners = field(default_factory=Listeners)


class Remainder:
    """Turns fractional steps into whole ones, and carries over what rounding leaves."""

    def __init__(self) -> None:
        self._x = self._y = 0.0

    def whole(self, x: float, y: float) -> tuple[int, int]:
        x, y = x + self._x, y + self._y
        self._x, self._y = x - round(x), y - round(y)
        return round(x), round(y)


def tap(keys: Iterable[Key], set_down: Callable[[Key, bool], object]) -> None:
    """Presses the keys in order and releases them in reverse, whatever goes wrong in between."""
    with ExitStack() as held:
        for key in keys:
            held.callback(set_down, key, False)
            set_down(key, True)
