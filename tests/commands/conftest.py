import pytest


@pytest.fixture(autouse=True)
def nothing_taught(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
