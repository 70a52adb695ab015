"""What a platform's folder supplies. Its `parts()` puts them together."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Protocol, TypeAlias, TypeVar

from gestured.actions import Button, Direction, MediaAction
from gestured.desktop.link import Link
from gestured.desktop.protocols import Absence, App
from gestured.keys import Chord

Step: TypeAlias = Callable[[], None]
Key = TypeVar("Key")


class Device(Protocol):
    """A keyboard and a pointer. Each method and each step leaves nothing held down."""

    def ping(self) -> None:
        """Returns once the desktop has answered."""

    def plan(self, chords: Sequence[Chord], *, as_text: bool) -> list[Step]:
        """The steps that press the chords on the layout now in force. Sends nothing; raises if any is impossible."""

    def click(self, button: Button, count: int) -> None: ...

    def scroll(self, direction: Direction, notches: int) -> None: ...

    def move(self, x: int, y: int) -> None: ...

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

    def perform(self, action: MediaAction) -> None: ...

    def describe_players(self) -> str: ...

    def describe_volume(self) -> str: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Parts:
    device: Link[Device]
    focus: Link[Focus]
    screen: Screen
    media: MediaService
    permission: Permission | None = None


def tap(keys: Iterable[Key], set_down: Callable[[Key, bool], object]) -> None:
    """Presses the keys in order and releases them in reverse, whatever goes wrong in between."""
    with ExitStack() as held:
        for key in keys:
            held.callback(set_down, key, False)
            set_down(key, True)
