from contextlib import ExitStack

import pytest

from gestured.daemon.server import serving
from gestured.ui.presenter import presenting
from tests.daemon.stand_ins import Harness


@pytest.fixture
def present(tmp_path):
    """Starts a daemon with its tray and notices, in the session that the test has entered; name that fixture first."""
    with ExitStack() as stack:

        def present(bindings="{include: default, wake: none}"):
            (path := tmp_path / "bindings.yaml").write_text(bindings)
            rig = Harness(path, tmp_path / "state.json")
            stack.enter_context(serving(rig.daemon))
            stack.enter_context(presenting(rig.daemon, path))
            stack.callback(rig.stop)
            return rig

        yield present


@pytest.fixture(scope="module")
def sway_rig(patience):
    from tests.rigs.sway import SwayRig

    with SwayRig() as rig:
        yield rig


@pytest.fixture
def sway(sway_rig, monkeypatch):
    return sway_rig.enter(monkeypatch)
