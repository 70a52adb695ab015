"""Asks for a built-in gesture three times, and keeps the tries."""

import math

from gestured.gestures import OPPOSITE
from gestured.hand import Track
from gestured.teaching.stroke_tries import StrokeTries
from gestured.teaching.teacher import FEWEST_EXAMPLES
from gestured.ui.captions import name_gesture
from gestured.ui.guide.fingers import fingers_up
from gestured.ui.guide.step import Card, Mark, Prompt, Step
from gestured.ui.instructions import instruction
from gestured.ui.practice.diagnosis import hindrance
from gestured.ui.window.sight import Sight

# Seconds.
_READING = 1.0  # at the start, while the hand may still be coming back from the last gesture
_PRAISE = 1.0
_WAY_BACK = 2.5  # after a try, in which another gesture is the hand going back
_HINT_STAYS = 3.0
_STUCK = 20.0


class TriesStep(Step):
    name = "Gestures"

    def __init__(self, gesture: str) -> None:
        self.gesture = gesture
        self.tracks: list[Track] = []
        self.hits: list[bool] = []
        self._cutter = StrokeTries(gesture)
        self._sight: Sight | None = None
        self._others: list[tuple[float, str]] = []  # the gestures that fired by mistake, and when
        self._hit_at: float | None = None
        self._began = math.inf
        self._tried_at = -math.inf

    @property
    def is_complete(self) -> bool:
        return len(self.tracks) == FEWEST_EXAMPLES

    def see(self, sight: Sight) -> None:
        self._sight, self._began = sight, min(self._began, sight.time)
        if self.is_complete:
            self.is_over = abs(sight.time - self._tried_at) >= _PRAISE
        elif sight.time - self._began >= _READING:
            self._note_gestures(sight)
            if track := self._cutter.add(sight.sample, self.gesture in sight.fired):
                self._keep(track, sight.time)

    def miss_frames(self) -> None:
        self._cutter.reset()
        self._hit_at = None
        self.is_over |= self.is_complete

    def card(self) -> Card:
        marks: list[Mark] = ["good" if is_hit else "warning" for is_hit in self.hits]
        if self._hit_at is not None:  # at once, though the try is not quite over
            marks.append("good")
        marks += ["plain" for _ in range(FEWEST_EXAMPLES - len(marks))]
        title = name_gesture(self.gesture).text
        return Card(title, instruction(self.gesture), self._prompt(), self.gesture, tries=tuple(marks), no=self.skip)

    def _note_gestures(self, sight: Sight) -> None:
        for gesture in sight.fired:
            if gesture == self.gesture:
                self._hit_at = self._hit_at or sight.time
            elif gesture in sight.scores and sight.time - max(self._tried_at, self._began) > _WAY_BACK:
                self._others.append((sight.time, gesture))

    def _keep(self, track: Track, now: float) -> None:
        """A try that set off another gesture too would have run a wrong action."""
        self.hits.append(self._hit_at is not None and all(time < self._hit_at - 1 for time, _ in self._others))
        self.tracks.append(track)
        self._tried_at, self._hit_at, self._others = now, None, []

    def _prompt(self) -> Prompt:
        sight, left = self._sight, FEWEST_EXAMPLES - len(self.tracks)
        more = {2: "Twice more.", 1: "Once more.", 0: ""}.get(left, "Three times, in your own way.")
        if self._hit_at is not None:
            return Prompt("Got it", mark="good")
        if sight and self.hits and (self.is_complete or not self._cutter.is_ready):
            if self.hits[-1]:
                return Prompt("Got it", more, "good")
            return Prompt("Not recognised yet", f"No matter: gestured will learn it as you make it. {more}", "warning")
        if sight and (reason := hindrance([sight])):
            return Prompt(*reason, "warning")
        if sight and self._others and sight.time - self._others[-1][0] < _HINT_STAYS:
            if self._others[-1][1] == OPPOSITE.get(self.gesture):
                return Prompt("That was the other way", "Follow the hand on the right, as in a mirror.", "warning")
        elif sight and sight.time - max(self._tried_at, self._began) > _STUCK:
            own = f'Skip it if it does not suit you. "gestured teach {self.gesture}" takes any movement in its place.'
            return Prompt("Nothing like it so far", own, "warning")
        if self._cutter.is_ready and sight and sight.points is not None and fingers_up(sight.points) == 1:
            return Prompt(
                "One finger out is for pointing", "Held still, it starts the pointer. Use more fingers.", "warning"
            )
        if self._cutter.is_ready:
            return Prompt(f"Now: {name_gesture(self.gesture).text.lower()}", more)
        return Prompt("Raise your hand, and pause", more)
