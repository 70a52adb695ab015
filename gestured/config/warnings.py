"""What a valid file asks for that will not work as its author hopes."""

from collections.abc import Callable, Iterator

from gestured.actions import Action, Control
from gestured.config.mistakes import Mistake, Place
from gestured.config.profiles import Config, Profile

_ARM, _DISARM = Control("arm"), Control("disarm")
_MOST_NAMED = 4


def obstacles(config: Config, obstacle: Callable[[Action], str | None]) -> list[Mistake]:
    """One warning for each reason why the desktop cannot perform some actions."""
    by_reason: dict[str, dict[str, Place]] = {}
    for action, place in config.actions():
        if reason := obstacle(action):
            by_reason.setdefault(reason, {}).setdefault(f'"{action}"', place)
    found = []
    for reason, places in by_reason.items():
        names = ", ".join(list(places)[:_MOST_NAMED])
        more = f" and {len(places) - _MOST_NAMED} more" if len(places) > _MOST_NAMED else ""
        found.append(Mistake(next(iter(places.values())), f"warning: cannot do {names}{more} here: {reason}"))
    return found


def dead_ends(config: Config) -> list[Mistake]:
    return sorted({*config.ignored, *(each for profile in config.profiles.values() for each in _dead_ends(profile))})


def _dead_ends(profile: Profile) -> Iterator[Mistake]:
    bindings, wake = profile.bindings, profile.settings.wake
    if not any(_ARM in binding.actions for binding in bindings):
        for binding in bindings:
            if _DISARM in binding.actions:
                yield Mistake(binding.place, "warning: this disarms, and no gesture is bound to {gestured: arm}")
    if wake:
        for binding in bindings.of(wake.gesture):
            if set(binding.actions) - {_ARM}:
                yield Mistake(binding.place, f"warning: this never runs, because {wake.gesture} is the wake gesture")
