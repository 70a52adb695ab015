"""Choosing a camera. The devices are plain files, which OpenCV cannot open: the error names the one that was chosen."""

import pytest

from gestured.capture import camera
from gestured.errors import GesturedError


@pytest.fixture
def devices(tmp_path, monkeypatch):
    monkeypatch.setattr(camera, "_DEVICES", tmp_path / "dev")
    monkeypatch.setattr(camera, "_DEVICE_NAMES", tmp_path / "names")
    (tmp_path / "dev/v4l/by-id").mkdir(parents=True)
    for device, name in {"video2": "Integrated Camera", "video10": "HD Pro Webcam C920"}.items():
        (tmp_path / "dev" / device).touch()
        (tmp_path / "names" / device).mkdir(parents=True)
        (tmp_path / "names" / device / "name").write_text(f"{name}\n")
    (tmp_path / "dev/v4l/by-id/usb-046d-video-index0").symlink_to("../../video10")
    return tmp_path / "dev"


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        ("auto", "Integrated Camera"),
        ("2", "Integrated Camera"),
        ("10", "HD Pro"),
        ("c920", "HD Pro"),
        ("usb-046d-video-index0", "HD Pro"),
        ("{devices}/video10", "HD Pro"),
    ],
)
def test_a_camera_is_found_by_number_name_or_path(devices, capfd, choice, chosen):
    with pytest.raises(GesturedError, match=f"^cannot open the camera {chosen}"):
        camera.Camera(choice.format(devices=devices))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("choice", ["0", "9", "brio"])
def test_an_unknown_camera_gets_the_list_of_cameras(devices, choice):
    with pytest.raises(GesturedError, match=f'^no camera "{choice}"; there are Integrated Camera .*, HD Pro'):
        camera.Camera(choice)


def test_no_camera_at_all(tmp_path, monkeypatch):
    monkeypatch.setattr(camera, "_DEVICES", tmp_path)
    with pytest.raises(GesturedError, match=r"^no camera found"):
        camera.Camera()
