"""`gestured cameras`."""

import argparse
from contextlib import closing, suppress

from gestured.capture.camera import Camera
from gestured.capture.choice import camera_system, choose_among, find_camera
from gestured.capture.devices import Kind
from gestured.config import Settings
from gestured.daemon.channel import status_if_running
from gestured.errors import GesturedError


def check_camera(settings: Settings, choice: str | None = None) -> str:
    """Takes one picture, and says what it came from. A camera that the daemon has is left to it."""
    if (status := status_if_running()) and status["camera"]:
        return f"{status['camera']}, in use by gestured"
    with closing(Camera(find_camera(choice or settings.camera), settings.resolution)) as camera:
        while not (timed_frame := camera.read(lambda time: True)):
            pass
        height, width, _ = timed_frame[1].shape
        return f"{camera.name}, {width}x{height}"


def list_cameras(arguments: argparse.Namespace) -> None:
    cameras, automatic = [each for each in camera_system().cameras() if each.kind is not Kind.NO_PICTURES], None
    if not cameras:
        raise GesturedError("no camera found")
    with suppress(GesturedError):
        automatic = choose_among(cameras, "auto")
    needless = [camera for camera in cameras if camera.kind is Kind.BARE_SENSOR][1:]  # one sensor has dozens of devices
    for camera in cameras:
        if camera not in needless:
            print(f"{'*' if camera == automatic else ' '} {camera}  {camera.kind.value}  {camera.stable_name}".rstrip())
