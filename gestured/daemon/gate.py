"""Decides whether a recognised gesture counts, and what it does."""

import math
from typing import NamedTuple

from gestured.actions import Action, Control
from gestured.config import Binding, Bindings, Settings
from gestured.desktop import App, UnknownApp
from gestured.gestures import Event

_ARM = Control("arm")


class Plan(NamedTuple):
    gesture: str
    app: str = ""
    actions: tuple[Action, ...] = ()
    note: str = ""  # why there are no actions
    repeat: bool = False

    def withheld(self, note: str) -> "Plan":
        return self._replace(actions=(), note=note, repeat=False)


def plan_for(gesture: str, focus: App | UnknownApp, bindings: Bindings) -> Plan:
    if isinstance(focus, App):
        return _plan(gesture, focus.name, bindings.find(gesture, focus.name, focus.title))
    plan = _plan(gesture, "", bindings.find(gesture))
    in_apps, unknown = bindings.in_apps(gesture), f"the focused app is unknown ({focus.reason})"
    if not plan.actions:
        return plan.withheld(f"bound only in some apps, and {unknown}" if in_apps else "not bound")
    if off := next((binding for binding in in_apps if not binding.actions), None):
        return plan.withheld(f"withheld, because {off.place} turns it off in some apps and {unknown}")
    return plan


def _plan(gesture: str, app: str, binding: Binding | None) -> Plan:
    if binding and binding.actions:
        return Plan(gesture, app, binding.actions, repeat=binding.repeat)
    return Plan(gesture, app, note="not bound")


class Gate:
    """Arming, the wake gesture and cooldowns. Times are the events' own."""

    def __init__(self) -> None:
        self.armed = True
        self._woken_at = -math.inf
        self._counted_at: dict[str, float] = {}

    def admit(self, event: Event, plan: Plan, settings: Settings) -> Plan:
        wake = settings.wake
        if wake and event.gesture == wake.gesture:
            self._woken_at = event.time
            if self.armed:
                return plan.withheld(f"awake for {wake.seconds:g} s")
            plan = plan._replace(actions=tuple(action for action in plan.actions if action == _ARM))
        elif wake and event.time - self._woken_at > wake.seconds:
            return plan.withheld(f"asleep until {wake.gesture}")
        if not self.armed and _ARM not in plan.actions:
            return plan.withheld("disarmed")
        cooldown = settings.cooldown_of.get(event.gesture, settings.cooldown)
        if event.time - self._counted_at.get(event.gesture, -math.inf) < cooldown:
            return plan.withheld("cooling down")
        if plan.actions:
            self._counted_at[event.gesture] = event.time
        return plan
