"""Types what a layout lacks, by lending it unused places on the keyboard."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from gestured.desktop.linux.keycodes import keysym_of
from gestured.desktop.linux.layout import Layout, Position
from gestured.desktop.parts import Step
from gestured.desktop.values import DesktopError
from gestured.keys import Chord

# Seconds. X11 programs look a key up when they get round to it, so its meaning must outlast the press.
LINGER = 0.4


class BorrowedKeys:
    def __init__(self, install: Callable[[Mapping[Position, int]], None]) -> None:
        """`install` gives places their keysyms, and takes back those that it gave before."""
        self._install = install
        self._lent = False
        self._in_use_until = 0.0

    def plan(
        self,
        chords: Sequence[Chord],
        layout: Layout,
        places: Sequence[Position],
        tap: Callable[[Chord, Position], None],
    ) -> list[Step]:
        """`tap` is given each chord, and where its key is."""
        steps: list[Step] = []
        for run, missing in _runs(chords, layout, len(places)):
            lent = dict(zip(missing, places, strict=False))
            if lent:
                steps.append(partial(self._lend, {place: keysym_of(key) for key, place in lent.items()}))
            for chord in run:
                position = layout.find(chord.key) or lent[chord.key]
                steps.append(partial(tap, chord, position))
                if chord.key in lent:
                    steps.append(self._note_use)
        return steps

    def take_back(self) -> None:
        if self._lent:
            self._lend({})

    def _lend(self, keysyms: Mapping[Position, int]) -> None:
        time.sleep(max(0, self._in_use_until - time.monotonic()))
        self._lent = bool(keysyms)
        self._install(keysyms)

    def _note_use(self) -> None:
        self._in_use_until = time.monotonic() + LINGER


def _runs(chords: Sequence[Chord], layout: Layout, room: int) -> Iterator[tuple[list[Chord], list[str]]]:
    """Cuts the chords into runs that each lack at most `room` keys, and names those."""
    run: list[Chord] = []
    missing: list[str] = []
    for chord in chords:
        if chord.key not in missing and not layout.find(chord.key):
            if room == 0:
                raise DesktopError(f'the keyboard layout has no "{chord.key}", and no unused key to put it on')
            if len(missing) == room:
                yield run, missing
                run, missing = [], []
            missing.append(chord.key)
        run.append(chord)
    yield run, missing
