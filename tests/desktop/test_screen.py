"""Lock detection and the idle timer, over D-Bus."""

import math
from typing import get_args

import pytest
from dbus_fast import BusType, Variant

from gestured.desktop import Absence
from gestured.desktop.linux import lock_sources
from gestured.desktop.linux.bus import PROPERTIES
from tests.rigs.rig import until
from tests.rigs.services import Service


class Logind(Service):
    name = "org.freedesktop.login1"
    kind = BusType.SYSTEM
    locked = False

    def __init__(self):
        self.properties = {"Active": True, "PreparingForSleep": False, "LidClosed": False, "OnExternalPower": True}

    def Get(self, interface, name):
        assert interface.endswith(".Session" if name in ("LockedHint", "Active") else ".Manager")
        return "v", Variant("b", self.locked if name == "LockedHint" else self.properties[name])

    def lock(self):
        self.locked = True
        change = "org.freedesktop.login1.Session", {"LockedHint": Variant("b", True)}, []
        self.emit("/org/freedesktop/login1/session/_32", PROPERTIES, "PropertiesChanged", "sa{sv}as", *change)


class KdeSaver(Service):
    name = "org.freedesktop.ScreenSaver"
    locked = False

    def GetActive(self):
        return "b", self.locked

    def SimulateUserActivity(self):
        pass

    def lock(self):
        self.locked = True
        self.emit("/ScreenSaver", self.name, "ActiveChanged", "b", True)


class GnomeSaverProxy(Service):
    name = "org.freedesktop.ScreenSaver"

    def Inhibit(self, application, reason):
        return "u", 7

    def UnInhibit(self, cookie):
        self.released = cookie


@pytest.mark.parametrize("kind", [Logind, KdeSaver])
def test_a_lock_is_seen_and_ends_with_its_source(no_display, desktop, kind, monkeypatch):
    monkeypatch.setattr(lock_sources, "_SHELF_LIFE", math.inf)  # so that only signals tell
    with kind() as source:
        assert not any(desktop.finds("locked") for _ in range(20))
        assert len(source.calls) == 1
        source.lock()
        until(lambda: desktop.finds("locked"), "the lock")
    until(lambda: not desktop.finds("locked"), "the unlock")


@pytest.mark.parametrize(
    ("name", "absence"),
    [
        ("Active", "other_session"),
        ("PreparingForSleep", "suspended"),
        ("LidClosed", "lid_closed"),
        ("OnExternalPower", "on_battery"),
    ],
)
def test_logind_tells_the_other_absences(no_display, desktop, name, absence, monkeypatch):
    monkeypatch.setattr(lock_sources, "_SHELF_LIFE", math.inf)
    with Logind() as logind:
        assert not any(map(desktop.finds, get_args(Absence)))
        logind.properties[name] ^= True
        logind.emit("/org/freedesktop/login1", "org.freedesktop.login1.Manager", "PrepareForSleep", "b", True)
        assert until(lambda: list(filter(desktop.finds, get_args(Absence)))) == [absence]


def test_with_no_bus_at_all_the_screen_counts_as_unlocked(no_display, desktop, monkeypatch, caplog):
    for bus in ("SESSION", "SYSTEM"):
        monkeypatch.setenv(f"DBUS_{bus}_BUS_ADDRESS", f"unix:path={no_display.home}/absent")
    desktop.reset_idle_timer()
    desktop.delay_sleep(True)
    assert not desktop.finds("locked")
    assert caplog.text == ""


def test_activity_is_reported_to_the_screen_saver(no_display, desktop):
    with KdeSaver() as saver:
        desktop.reset_idle_timer()
        assert until(lambda: saver.calls) == ["SimulateUserActivity"]


def test_where_that_is_impossible_idleness_is_inhibited_for_a_moment(no_display, desktop):
    with GnomeSaverProxy() as saver:
        desktop.reset_idle_timer()
        assert until(lambda: getattr(saver, "released", None), "the end of the inhibition") == 7
