"""Lets the user try it all for real, wake included, on a player that is only a drawing."""

from collections.abc import Callable

from gestured.ui.captions import name_gesture
from gestured.ui.guide.step import Card, Choice, PretendPlayer, Prompt, Row, Step
from gestured.ui.guide.waking import LOWER_YOUR_HAND
from gestured.ui.instructions import instruction
from gestured.ui.window.sight import Sight
from gestured.ui.window.watcher import Watcher

_SEEK, _VOLUME = 10, 0.1
_PROMPT_STAYS = 2.5  # seconds

# As the default bindings have them in a player.
_EFFECTS: dict[str, tuple[str, Callable[[PretendPlayer], PretendPlayer]]] = {
    "swipe_right": ("Forward 10 s", lambda p: p._replace(position=(p.position + _SEEK) % p.duration)),
    "swipe_left": ("Back 10 s", lambda p: p._replace(position=max(p.position - _SEEK, 0))),
    "palm_to_fist": ("Play or pause", lambda p: p._replace(is_playing=not p.is_playing)),
    "turn_clockwise": ("Volume up", lambda p: p._replace(volume=min(p.volume + _VOLUME, 1))),
    "turn_counterclockwise": ("Volume down", lambda p: p._replace(volume=max(p.volume - _VOLUME, 0))),
}
EVERYDAY_GESTURES = tuple(_EFFECTS)


class TryOutStep(Step):
    name = "Try it"
    stays_awake = False

    def __init__(self, watcher: Watcher) -> None:
        self._wake = watcher.settings.wake
        self._gestures = [gesture for gesture in _EFFECTS if gesture in watcher.thresholds]
        self.is_over = not self._gestures
        self._player, self._done = PretendPlayer(), set[str]()
        self._sight: Sight | None = None
        self._last: tuple[float, str] | None = None

    def see(self, sight: Sight) -> None:
        player = self._player
        if self._sight and player.is_playing:
            elapsed = min(abs(sight.time - self._sight.time), 1)
            player = player._replace(position=(player.position + elapsed) % player.duration)
        for gesture in sight.fired:
            if gesture in sight.scores and not (self._wake and gesture == self._wake.gesture):
                player = _EFFECTS[gesture][1](player) if gesture in _EFFECTS else player
                self._done.add(gesture)
                self._last = sight.time, gesture
        self._player, self._sight = player, sight

    def card(self) -> Card:
        rows = tuple(
            Row(name_gesture(each).text, _EFFECTS[each][0], "good" if each in self._done else "plain")
            for each in self._gestures
        )
        text = "This player is only a drawing."
        return Card("Try it out", text, self._prompt(), player=self._player, rows=rows, yes=Choice("Go on", self.end))

    def _prompt(self) -> Prompt:
        if self._sight and self._last and 0 <= self._sight.time - self._last[0] < _PROMPT_STAYS:
            name = name_gesture(gesture := self._last[1]).text
            return Prompt(_EFFECTS[gesture][0], name, "good") if gesture in _EFFECTS else Prompt(name, mark="good")
        if self._sight and self._sight.is_palm_spent:
            return LOWER_YOUR_HAND
        if self._wake and (not self._sight or self._sight.state == "asleep"):
            return Prompt("Wake it first", instruction(self._wake.gesture))
        return Prompt("Now make a gesture", "Raise, pause, gesture: it can all be one movement.")
