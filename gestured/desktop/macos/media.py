"""Media on macOS, which lets no program ask or command a player but through the media keys."""

import math
import re
import time

from gestured.actions import Keys, MediaAction, Seek
from gestured.desktop.link import Link
from gestured.desktop.parts import InputDevice
from gestured.desktop.portable.media import CANNOT_SEEK, MediaKeys, Presses
from gestured.desktop.programs import output_of
from gestured.desktop.sender import Sender
from gestured.desktop.values import NOTHING_PLAYING, App, Outcome

# A program that plays keeps the machine awake, and gives a reason. A browser's video does so only while it shows.
_STAY_AWAKE = re.compile(r'pid (\d+)\((.*?)\): .* (\w+) named: "(.*)"')
_BROWSER_VIDEO = re.compile(r"Video Wake Lock|video-playing|HTMLMediaElement playback")  # Chromium, Firefox, Safari
_SOUND_SERVER = "coreaudiod"
_SEEK_STEPS = {"mpv": 5, "IINA": 5, "VLC": 10}  # seconds that an arrow key seeks
_WEB_SEEK_STEP = 10  # or 5, as on YouTube; too short a step is the lesser harm
_FRESH_FOR_AN_APP, _FRESH_FOR_ANY = 1.0, 5.0  # seconds; each answer takes a process


class MacMedia(MediaKeys):
    def __init__(self, device: Link[InputDevice]) -> None:
        super().__init__(device, percent_per_press=6.25)
        self._seek_presses = Presses()
        self._asked_at, self._videos, self._has_sound = -math.inf, set[int](), False

    def perform(self, action: MediaAction, focus: App) -> Outcome | None:
        if not isinstance(action, Seek):
            return super().perform(action, focus)
        if focus.name not in _SEEK_STEPS and not self.is_playing(focus):
            return CANNOT_SEEK if self.is_playing() else NOTHING_PLAYING
        steps = action.seconds / _SEEK_STEPS.get(focus.name, _WEB_SEEK_STEP)
        Sender(self._device).send(Keys(self._seek_presses.chords(steps, "left", "right")))
        return Outcome("Forward" if action.seconds > 0 else "Back")

    def is_playing(self, focus: App | None = None) -> bool:
        if time.monotonic() - self._asked_at > (_FRESH_FOR_AN_APP if focus else _FRESH_FOR_ANY):
            self._ask()
        return focus.process in self._videos if focus else self._has_sound or bool(self._videos)

    def describe_players(self) -> str:
        return "by media keys; seeking, by the arrow keys of a video in front"

    def _ask(self) -> None:
        claims = _STAY_AWAKE.findall(output_of("/usr/bin/pmset", "-g", "assertions"))
        self._videos = {
            int(process)
            for process, program, kind, reason in claims
            if "Display" in kind and (program in _SEEK_STEPS or _BROWSER_VIDEO.search(reason))
        }
        self._has_sound = any(program == _SOUND_SERVER for _, program, _, _ in claims)
        self._asked_at = time.monotonic()
