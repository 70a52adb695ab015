from contextlib import closing

import pytest

from gestured.desktop import choose_desktop


@pytest.fixture
def desktop():
    """The desktop of the session that the test has entered; name that fixture first."""
    with closing(choose_desktop()) as desktop:
        yield desktop
