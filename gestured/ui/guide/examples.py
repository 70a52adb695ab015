"""Collects the performances of a gesture that is being taught."""

import math

from gestured.hand import Track
from gestured.teaching.example import Example
from gestured.teaching.tries import Tries
from gestured.ui.guide.step import Card, Mark, Prompt, Step
from gestured.ui.instructions import title
from gestured.ui.practice.diagnosis import hindrance
from gestured.ui.window.sight import Sight

_PRAISE = 0.8  # seconds
_HOW = "Each time: raise your hand, pause, make the gesture, pause, and lower your hand."


class ExamplesStep(Step):
    """It offers no choice, since one or two fingers may be the very gesture."""

    def __init__(self, gesture: str, count: int) -> None:
        self._gesture, self._count = gesture, count
        self.tracks: list[Track] = []
        self._cutter = Tries()
        self._sight: Sight | None = None
        self._last: Example | None = None
        self._complete_at = math.inf

    def see(self, sight: Sight) -> None:
        self._sight = sight
        if len(self.tracks) < self._count:
            self._keep(self._cutter.add(sight.sample))
        else:
            self._complete_at = min(self._complete_at, sight.time)
            self.is_over = sight.time - self._complete_at >= _PRAISE

    def miss_frames(self) -> None:
        if len(self.tracks) < self._count:
            self._keep(self._cutter.finish())
        self.is_over = len(self.tracks) == self._count

    def card(self) -> Card:
        got = len(self.tracks)
        prompt = Prompt(f"Show {self._gesture} {self._count} times", "Take as long as you like.")
        if got:
            prompt = Prompt(f"Got {got} of {self._count}", "Again, in the same way." * (got < self._count), "good")
        if self._sight and (reason := hindrance([self._sight])):
            prompt = Prompt(*reason, "warning")
        tries: tuple[Mark, ...] = tuple("good" if number < got else "plain" for number in range(self._count))
        return Card(title(self._gesture), _HOW, prompt, self._gesture, self._last, tries=tries)

    def _keep(self, track: Track | None) -> None:
        if track:
            self.tracks.append(track)
            self._last = Example(track, self._gesture)
