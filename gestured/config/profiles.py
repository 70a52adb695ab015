"""A loaded bindings file: for each profile, its settings and its bindings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gestured.actions import Action
from gestured.config.bindings import Bindings
from gestured.config.mistakes import Mistake, Place, unknown
from gestured.config.shapes import bare
from gestured.errors import GesturedError
from gestured.gestures import GESTURES, HandChoice, Sensitivity

DEFAULT_PROFILE = "default"


class Wake(NamedTuple):
    gesture: str
    seconds: float = 6.0

    def __str__(self) -> str:
        return f"{self.gesture}, for {self.seconds:g} s"


class Resolution(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


RESOLUTIONS = {"480p": Resolution(640, 480), "720p": Resolution(1280, 720), "1080p": Resolution(1920, 1080)}


@dataclass(frozen=True)
class Settings:
    sensitivity: Sensitivity = "medium"
    cooldown: float = 0.0  # seconds; the recogniser already reports each stroke only once
    sensitivity_of: Mapping[str, Sensitivity] = field(default_factory=dict)
    cooldown_of: Mapping[str, float] = field(default_factory=dict)
    wake: Wake | None = None
    camera: str = "auto"
    resolution: Resolution = RESOLUTIONS["480p"]
    mirror: bool = False
    hand: HandChoice = "either"
    model: Path | None = None
    on_battery: bool = True
    with_lid_closed: bool = False
    notices: bool = True
    sound: bool = False


class Profile(NamedTuple):
    name: str
    settings: Settings
    bindings: Bindings


class Config(NamedTuple):
    path: Path
    profiles: Mapping[str, Profile]
    gestures: tuple[str, ...] = GESTURES  # those that it may name
    ignored: tuple[Mistake, ...] = ()  # warnings about what names a gesture that is forgotten, or not in the model

    def find(self, name: str) -> Profile | None:
        return next((profile for profile in self.profiles.values() if bare(profile.name) == bare(name)), None)

    def profile(self, name: str = DEFAULT_PROFILE) -> Profile:
        if profile := self.find(name):
            return profile
        raise GesturedError(unknown("profile", name, self.profiles))

    def actions(self) -> Iterator[tuple[Action, Place]]:
        """Every action that some profile can reach, once for each place where it is written."""
        bindings = dict.fromkeys(binding for profile in self.profiles.values() for binding in profile.bindings)
        return ((action, binding.place) for binding in bindings for action in binding.actions)
