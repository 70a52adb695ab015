"""What Windows and macOS share, and the macOS checks, with pynput on Xvfb. Apple's framework is a stand-in."""

import importlib.util
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import gestured.desktop
from gestured.actions import Media, Volume
from gestured.desktop import DesktopError
from gestured.keys import Chord
from tests.rigs.portable import PynputRig


@pytest.fixture(scope="module")
def rig(patience):
    with PynputRig() as rig, pytest.MonkeyPatch.context() as patch:
        yield rig.enter(patch)


@pytest.fixture
def mac(rig, monkeypatch):
    """A MacDevice, and the state of the Accessibility permission."""
    state = SimpleNamespace(is_trusted=False, prompts=0)

    def is_trusted(options):
        state.prompts += options["prompt"]
        return state.is_trusted

    framework = SimpleNamespace(AXIsProcessTrustedWithOptions=is_trusted, kAXTrustedCheckOptionPrompt="prompt")
    monkeypatch.setitem(sys.modules, "ApplicationServices", framework)
    # Loaded by its path, as its package needs the rest of macOS.
    spec = importlib.util.spec_from_file_location("mac", Path(gestured.desktop.__file__).parent / "macos/device.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module.MacDevice(), state


def test_media_actions_become_media_keys(rig):
    with rig.connected() as desktop, rig.window() as window:
        received = window.receive(
            desktop, Media("play_pause"), Media("previous"), Media("mute"), Volume(12), Volume(-1)
        )
    names = ["Play", "Prev", "Mute", "RaiseVolume", "RaiseVolume", "LowerVolume"]
    assert received.keys() == [f"XF86Audio{name}" for name in names]


def test_a_mac_without_accessibility_permission_says_so_and_prompts_once(mac):
    device, permission = mac
    for _ in range(2):
        with pytest.raises(DesktopError, match="Accessibility"):
            device.ping()
    permission.is_trusted = True
    device.ping()
    assert permission.prompts == 1


def test_a_mac_refuses_a_shortcut_that_has_no_key(mac):
    device, _ = mac
    device._keyboard._mapping = {"t": 17}
    with pytest.raises(DesktopError, match='no unshifted "\\?" key'):
        device.plan([Chord("t", ("super",)), Chord("?", ("super",))], as_text=False)
