"""Asks for one gesture after another, tells where a try ends, and judges it. No clock but the frames'."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from gestured.hand import FINGERTIPS, palm_length
from gestured.ui.instructions import instruction, title
from gestured.ui.practice.diagnosis import Reason, explain, hindrance, mistaken_for
from gestured.ui.practice.extent import extent_of
from gestured.ui.window.sight import Sight

# Seconds.
_PRAISE = 1.0  # before the next gesture is asked for
_AT_REST = 0.9  # a hand that has been still or away this long has ended its try
_SETTLED = 0.4  # and after a verdict, this long shows that the next movement is a new one
_WAY_BACK = 3.0  # what is over this soon after a verdict was the hand going back, and no try
_LONGEST_TRY = 6.0
_UNSEEN_EFFORT = 1.5  # of movement with no hand found
_RECENT = 1.0

_MOVEMENT = 0.25  # palm lengths, of the fingertips
# Under both of these the hand was only raised, rested or lowered, and deserves no reproach.
_SOME_EXTENT, _SOME_SCORE = 0.25, 0.3


class Judgement(NamedTuple):
    gesture: str  # that was asked for
    is_hit: bool
    reason: Reason


class Coach:
    def __init__(
        self,
        thresholds: Mapping[str, float],
        only: str | None = None,
        wake: str | None = None,
        others: Iterable[str] = (),
    ) -> None:
        """It asks for the `wake` gesture, then for those with `thresholds`, then for `others`, which have no scores.

        Or it keeps asking for `only` one.
        """
        self.thresholds, self.wake = thresholds, wake
        self.gestures = list(dict.fromkeys(filter(None, (wake, *thresholds, *others))))
        self.asked = only or self.gestures[0]
        self.done: set[str] = set()
        self.judgement: Judgement | None = None
        self._moves_on = only is None
        self.restart()

    def restart(self) -> None:
        """Forgets the try in progress, for frames that will not follow on from the last."""
        self._try: list[Sight] = []
        self._recent: list[Sight] = []
        self._tips: np.ndarray | None = None
        self._moved_at = self._judged_at = -math.inf
        self._next_at = math.inf
        self._is_settling = False

    @property
    def hindrance(self) -> Reason | None:
        return hindrance(self._recent) if self._recent else None

    def ask_for(self, gesture: str) -> None:
        self.asked, self.judgement, self._try, self._next_at = gesture, None, [], math.inf

    def skip(self, steps: int) -> None:
        self.ask_for(self.gestures[(self.gestures.index(self.asked) + steps) % len(self.gestures)])

    def see(self, sight: Sight) -> Judgement | None:
        self._note(sight)
        if sight.time >= self._next_at:
            self._move_on()
        if self._next_at < math.inf:
            return None
        if self.asked in sight.fired:
            self.done.add(self.asked)
            self._next_at = sight.time + _PRAISE if self._moves_on else math.inf
            return self._judge(sight, Reason(f"{title(self.asked)}: got it", self._praise(sight)), is_hit=True)
        if sight.woke:  # the try starts here
            self.judgement, self._try = self.judgement if self.judgement and self.judgement.is_hit else None, []
        if others := [gesture for gesture in sight.fired if gesture != self.wake]:
            return self._judge(sight, mistaken_for(others[0], self.asked))
        rested = sight.time - self._moved_at
        is_calm = rested >= _SETTLED and max(sight.scores.values()) < _SOME_SCORE
        self._is_settling &= not is_calm and sight.time - self._judged_at < _WAY_BACK
        if self._is_settling:
            return None
        self._try.append(sight)
        if rested >= _AT_REST or sight.time - self._try[0].time >= _LONGEST_TRY:
            return self.end_try()
        return None

    def end_try(self) -> Judgement | None:
        sights, self._try = self._try, []
        if not sights:
            return None
        if self._was_an_effort(sights):
            if self.asked != self.wake and all(sight.state == "asleep" for sight in sights):
                return self._judge(
                    sights[-1], Reason("It was asleep", f"Wake it first. {instruction(self.wake or '')}")
                )
            return self._judge(sights[-1], explain(self.asked, sights, self.thresholds))
        self._try = [each for each in sights if sights[-1].time - each.time <= _SETTLED]  # where the next one starts
        return None

    def _praise(self, sight: Sight) -> str:
        if self.asked == self.wake:
            return "gestured is awake, and stays so for as long as you keep using it."
        if self.asked not in self.thresholds:
            return "That is all there is to it."
        return f"It scored {sight.scores[self.asked]:.2f}, and needs {self.thresholds[self.asked]:.2f}."

    def _note(self, sight: Sight) -> None:
        self._recent = [each for each in (*self._recent, sight) if sight.time - each.time <= _RECENT]
        if sight.points is not None:
            tips, size = sight.points[FINGERTIPS, :2], palm_length(sight.points)
            if self._tips is None or np.linalg.norm(tips - self._tips, axis=1).mean() > _MOVEMENT * size:
                self._tips, self._moved_at = tips, sight.time
        elif sight.is_tracked and all(each.points is None for each in self._recent):
            self._moved_at = sight.time

    def _was_an_effort(self, sights: list[Sight]) -> bool:
        if all(sight.points is None for sight in sights):
            sought = [sight.time for sight in sights if sight.is_tracked]
            return bool(sought) and sought[-1] - sought[0] >= _UNSEEN_EFFORT
        # Nothing tells a poor try at a pose from none; and a still hand gets a score when the tracker drops it briefly.
        if self.asked not in self.thresholds or self._moved_at < sights[0].time:
            return False
        if sights[-1].time - self._judged_at < _WAY_BACK:
            return max(sight.scores[self.asked] for sight in sights) >= _SOME_SCORE
        extent = extent_of(self.asked, sights)
        best = max(max(sight.scores.values()) for sight in sights)
        return best >= _SOME_SCORE or bool(extent and extent.part >= _SOME_EXTENT)

    def _judge(self, sight: Sight, reason: Reason, is_hit: bool = False) -> Judgement:
        self.judgement = Judgement(self.asked, is_hit, reason)
        self._try, self._judged_at, self._is_settling = [], sight.time, True
        return self.judgement

    def _move_on(self) -> None:
        """To the next gesture that is not done, or after them all simply to the next. The praise stays up."""
        names = self.gestures
        after = names.index(self.asked) + 1
        ahead = names[after:] + names[:after]
        self.asked = next((name for name in ahead if name not in self.done), ahead[0])
        self._next_at = math.inf
