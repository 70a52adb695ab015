import tempfile
import textwrap

import pytest

from tests.daemon.stand_ins import Harness


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Keeps every test away from the user's own bindings, state and daemon."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with tempfile.TemporaryDirectory() as short_path:  # a socket's path has about 100 characters at most
        monkeypatch.setenv("XDG_RUNTIME_DIR", short_path)
        yield


@pytest.fixture
def bindings_file(tmp_path):
    return tmp_path / "bindings.yaml"


@pytest.fixture
def state_file(tmp_path):
    return tmp_path / "state.json"


@pytest.fixture
def start(bindings_file, state_file):
    """Starts a daemon, after ending the one before. With no text, the bindings file stays as it is."""
    running = []

    def start(bindings=None, path=bindings_file):
        if running:
            running.pop().stop()
        if bindings is not None:
            path.write_text(textwrap.dedent(bindings))
        running.append(Harness(path, state_file))
        return running[0]

    yield start
    for harness in running:
        harness.stop()
