"""Finds which keys give a character on a keyboard layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from gestured.desktop.linux.keycodes import NAMED, US_KEYS, keysym_of
from gestured.keys import Chord

# For each evdev code, for each group (one of the layouts that the user switches between), the keysym of each level.
Keymap: TypeAlias = Mapping[int, Sequence[Sequence[int]]]

# What selects each level. Layouts disagree about the higher ones.
LEVEL_MODIFIERS = ((), ("shift",), ("alt_gr",))


@dataclass(frozen=True)
class Position:
    code: int
    level: int = 0
    group: int = 0


class Layout:
    def __init__(self, keymap: Keymap, group: int = 0) -> None:
        self._keymap = keymap
        self._groups = range(max(map(len, keymap.values())))
        self.group = group % len(self._groups)
        self._positions: dict[tuple[int, int], Position] = {}
        # Later entries win: low levels over high ones, and the keys that every keyboard has over exotic ones.
        for codes in (keymap.keys() - US_KEYS.keys(), keymap.keys() & US_KEYS.keys()):
            for level in reversed(range(len(LEVEL_MODIFIERS))):
                self._index(sorted(codes, reverse=True), level)

    def find(self, key: str) -> Position | None:
        """Where the key is in the group in force, or else in another."""
        for group in (self.group, *self._groups):
            position = self._positions.get((keysym_of(key), group))
            if position and (position.level == 0 or key not in NAMED):
                return position
        return None

    def has_one_place(self, key: str) -> bool:
        """Whether all the groups that have the key agree on where it is."""
        found = filter(None, (self._positions.get((keysym_of(key), group)) for group in self._groups))
        return len({(position.code, position.level) for position in found}) <= 1

    def codes(self, chord: Chord, position: Position) -> list[int]:
        """The keys to press, in order, for a chord whose own key is at `position`."""
        modifiers = dict.fromkeys((*chord.modifiers, *LEVEL_MODIFIERS[position.level]))
        return [*(self._modifier(name, position.group) for name in modifiers), position.code]

    def _modifier(self, name: str, group: int) -> int:
        position = self._positions.get((NAMED[name].keysym, group))
        return position.code if position and position.level == 0 else NAMED[name].code

    def _index(self, codes: list[int], level: int) -> None:
        for code in codes:
            if groups := self._keymap[code]:
                for group in self._groups:
                    levels = groups[group % len(groups)]  # a key with fewer groups wraps around
                    if level < len(levels):
                        self._positions[levels[level], group] = Position(code, level, group)


US_LAYOUT = Layout({code: [levels] for code, levels in US_KEYS.items()})
