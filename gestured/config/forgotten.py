"""A file may still name a gesture that was taught and forgotten. That is reported, and disables nothing else."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from gestured.config.mistakes import Mistake, Place
from gestured.config.profiles import Config, Profile
from gestured.gestures import HOLD_PALM


def without_forgotten(config: Config, forgotten: Collection[str]) -> Config:
    warnings = {each for profile in config.profiles.values() for each in _warnings(config, profile, forgotten)}
    profiles = {name: _without(profile, forgotten) for name, profile in config.profiles.items()}
    return config._replace(profiles=profiles, warnings=tuple(sorted(warnings)))


def _warnings(config: Config, profile: Profile, forgotten: Collection[str]) -> Iterator[Mistake]:
    for name in forgotten:
        for binding in profile.bindings.of(name):
            yield Mistake(binding.place, f"warning: {name} was forgotten; remove this binding, or teach it again")
        if profile.settings.wake and profile.settings.wake.gesture == name:
            cause = f"warning: the wake gesture {name} was forgotten, so {HOLD_PALM} wakes gestured in its place"
            yield Mistake(Place(config.path), cause)


def _without(profile: Profile, forgotten: Collection[str]) -> Profile:
    settings = profile.settings
    if settings.wake and settings.wake.gesture in forgotten:
        settings = replace(settings, wake=settings.wake._replace(gesture=HOLD_PALM))
    return Profile(profile.name, settings, profile.bindings.without(forgotten))
