import textwrap

import pytest

from gestured.config import ConfigError, load


@pytest.fixture
def write(tmp_path):
    def write(content, name="bindings.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    return write


@pytest.fixture
def read(write):
    """The default profile of a file with this content."""
    return lambda content: load(write(content)).profile()


@pytest.fixture
def mistakes(write, tmp_path):
    """The lines with which a file is refused, without their folder."""

    def mistakes(content):
        with pytest.raises(ConfigError) as refusal:
            load(write(content))
        return [line.replace(f"{tmp_path}/", "") for line in str(refusal.value).splitlines()]

    return mistakes
