import pytest

from gestured.desktop.parts import tap


def test_keys_are_released_when_a_press_fails():
    sent = []

    def set_down(key, down):
        sent.append((key, down))
        if (key, down) in (("t", True), ("shift", False)):
            raise OSError

    with pytest.raises(OSError):
        tap(["ctrl", "shift", "t"], set_down)
    assert sent[3:] == [("t", False), ("shift", False), ("ctrl", False)]
