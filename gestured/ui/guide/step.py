"""A step is shown frames and says what to show, as a card. It draws nothing, and has no clock but the frames'."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gestured.teaching.example import Example
from gestured.ui.window.sight import Sight

Mark = Literal["plain", "good", "warning"]


class Prompt(NamedTuple):
    headline: str
    detail: str = ""
    mark: Mark = "plain"


class Row(NamedTuple):
    """One item of a checklist."""

    text: str
    note: str = ""
    mark: Mark = "plain"
    symbol: str = ""  # in place of the mark


class Choice(NamedTuple):
    label: str
    act: Callable[[], None]


class PretendPlayer(NamedTuple):
    position: float = 60.0  # seconds
    volume: float = 0.5
    is_playing: bool = True
    duration: float = 240.0


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    prompt: Prompt  # what to do now, or what has just happened
    gesture: str = ""  # to be animated
    example: Example | None = None  # of it
    player: PretendPlayer | None = None
    symbol: str = ""  # drawn large
    rows: tuple[Row, ...] = ()
    tries: tuple[Mark, ...] = ()  # plain for one that is still to come
    # Chosen by holding up one finger, and two. The second never changes anything, or takes a change back.
    yes: Choice | None = None
    no: Choice | None = None


class Step:
    name = ""  # in the list of steps; neighbours may share one
    stays_awake = True  # if not, the wake gesture is needed
    is_over = False

    def begin(self) -> None:
        """It may be over at once."""

    def see(self, sight: Sight) -> None:
        """Takes the next frame."""

    def miss_frames(self) -> None:
        """The next frame will not follow on from the last."""

    def card(self) -> Card:
        raise NotImplementedError

    def end(self) -> None:
        self.is_over = True

    @property
    def skip(self) -> Choice:
        return Choice("Skip", self.end)
