"""Which actions a gesture has in which application."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gestured.actions import Action
from gestured.config.app_names import usual_name
from gestured.config.mistakes import Place, quoted


class Binding(NamedTuple):
    actions: tuple[Action, ...]  # empty for `none`
    place: Place
    repeat: bool = False  # while the hand holds the pose that the gesture ended in


def describe(actions: Iterable[Action | str]) -> str:
    return ", then ".join(map(str, actions)) or "nothing"


@dataclass(frozen=True)
class AppBlock:
    label: str  # as the user would recognise it
    apps: frozenset[str]  # usual names; none stands for any application
    titles: tuple[str, ...]  # case folded; none stands for any title
    bindings: Mapping[str, Binding]

    @classmethod
    def for_apps(cls, apps: list[str], titles: tuple[str, ...], bindings: Mapping[str, Binding]) -> "AppBlock":
        label = (", ".join(apps) or "any app") + (
            f" with {' or '.join(map(quoted, titles))} in the title" if titles else ""
        )
        return cls(label, frozenset(map(usual_name, apps)), tuple(title.casefold() for title in titles), bindings)

    def without(self, gestures: Iterable[str]) -> "AppBlock":
        return replace(self, bindings={name: each for name, each in self.bindings.items() if name not in gestures})


@dataclass(frozen=True)
class Bindings:
    blocks: tuple[AppBlock, ...] = ()
    everywhere: Mapping[str, Binding] = field(default_factory=dict)

    def actions_for(self, gesture: str, app: str = "", title: str = "") -> tuple[Action, ...]:
        return binding.actions if (binding := self.find(gesture, app, title)) else ()

    def find(self, gesture: str, app: str = "", title: str = "") -> Binding | None:
        """The first matching block that binds the gesture wins; then the global bindings."""
        app, title = usual_name(app), title.casefold()
        for block in self.blocks:
            in_scope = gesture in block.bindings and (app in block.apps or not block.apps)
            if in_scope and (not block.titles or any(map(title.__contains__, block.titles))):
                return block.bindings[gesture]
        return self.everywhere.get(gesture)

    def in_apps(self, gesture: str) -> list[Binding]:
        return [block.bindings[gesture] for block in self.blocks if gesture in block.bindings]

    def of(self, gesture: str) -> list[Binding]:
        return ([self.everywhere[gesture]] if gesture in self.everywhere else []) + self.in_apps(gesture)

    def __iter__(self) -> Iterator[Binding]:
        yield from self.everywhere.values()
        for block in self.blocks:
            yield from block.bindings.values()

    def without(self, gestures: Collection[str]) -> "Bindings":
        blocks = (block.without(gestures) for block in self.blocks)
        everywhere = {name: each for name, each in self.everywhere.items() if name not in gestures}
        return Bindings(tuple(block for block in blocks if block.bindings), everywhere)

    def before(self, other: "Bindings") -> "Bindings":
        """Both as equals: these come first, but the other's app blocks still beat these global bindings."""
        return Bindings(self.blocks + other.blocks, {**other.everywhere, **self.everywhere})

    def over(self, base: "Bindings") -> "Bindings":
        """A gesture that these bind globally is theirs in every application, whatever the base says."""
        return self.before(Bindings(base.without(self.everywhere).blocks, base.everywhere))
