"""Teaches the wake gesture."""

import math

from gestured.config import Settings
from gestured.ui.guide.step import Card, Prompt, Step
from gestured.ui.instructions import instruction
from gestured.ui.window.sight import Sight

_PRAISE = 3.0  # seconds
LOWER_YOUR_HAND = Prompt("Lower your hand", "Wait a moment, and hold it up again.")


class WakeStep(Step):
    name = "Wake"
    stays_awake = False

    def __init__(self, settings: Settings) -> None:
        self._wake = settings.wake
        self.is_over = not self._wake
        self._is_still_up = False
        self._woke_at = math.inf

    def see(self, sight: Sight) -> None:
        self._is_still_up = sight.is_palm_spent
        self._woke_at = min(self._woke_at, sight.time) if sight.woke else self._woke_at
        self.is_over = sight.time - self._woke_at >= _PRAISE

    def card(self) -> Card:
        assert self._wake
        prompt = Prompt("Wake it now", instruction(self._wake.gesture))
        if self._woke_at < math.inf:
            stays = f"It stays awake for {self._wake.seconds:g} seconds after each gesture, and then sleeps again."
            prompt = Prompt("Awake", stays, "good")
        elif self._is_still_up:
            prompt = LOWER_YOUR_HAND
        text = "gestured sleeps until you ask for it, so your hands are free to do anything else."
        return Card("Wake it up", text, prompt, self._wake.gesture, no=self.skip)
