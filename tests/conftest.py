"""Headless desktops for any test. See tests/rigs."""

import pytest

from gestured.desktop import link


@pytest.fixture(scope="module")
def patience():
    """A busy machine must not look like a desktop that hangs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(link, "PATIENCE", 60)
        yield


@pytest.fixture(scope="module")
def x11_rig(patience):
    from tests.rigs.x11 import X11Rig

    with X11Rig() as rig:
        yield rig


@pytest.fixture
def x11(x11_rig, monkeypatch):
    """Xvfb with a window manager, as the session of this test and of the programs that it starts."""
    return x11_rig.enter(monkeypatch)


@pytest.fixture
def no_display(patience, monkeypatch):
    """A session with its own home and buses, and no desktop."""
    from tests.rigs.rig import Rig

    with Rig() as rig:
        yield rig.enter(monkeypatch)
