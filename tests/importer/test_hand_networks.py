import pytest

from models.importer.hand_networks import LOCAL_COPY_VARIABLE, HandNetworksError, write_hand_networks


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"another wheel", "SHA-256 differs")])
def test_a_wrong_local_copy_is_refused(tmp_path, monkeypatch, content, cause):
    if content:
        (tmp_path / "copy.whl").write_bytes(content)
    monkeypatch.setenv(LOCAL_COPY_VARIABLE, str(tmp_path / "copy.whl"))
    with pytest.raises(HandNetworksError, match=cause):
        write_hand_networks(tmp_path / "hand")
    assert not (tmp_path / "hand").exists()


def test_a_failed_download_says_how_to_build_without_it(tmp_path, monkeypatch):
    monkeypatch.delenv(LOCAL_COPY_VARIABLE, raising=False)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(HandNetworksError, match=f"download failed.*{LOCAL_COPY_VARIABLE}"):
        write_hand_networks(tmp_path / "hand")
