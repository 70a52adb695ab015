"""Which cameras there are, and which one the user means."""

import os
import sys
from enum import Enum
from typing import NamedTuple

from gestured.errors import GesturedError


class Kind(Enum):
    """Best first."""

    COLOUR = "colour"
    FORBIDDEN = "permission denied"
    VIRTUAL = "virtual"
    INFRARED = "infrared"
    NO_PICTURES = "no pictures"  # most webcams come with a second device, for metadata


class Device(NamedTuple):
    address: str  # a path on Linux, a number elsewhere
    name: str
    kind: Kind = Kind.COLOUR
    stable_name: str = ""  # unlike the address, the same after every boot

    def __str__(self) -> str:
        return f"{self.name} ({self.address})" if self.name else f"number {self.address}"


class CameraTaken(GesturedError):
    """Another program has the camera, or wants it."""


class CameraInterrupted(GesturedError):
    """The machine has slept with the camera open, so it may be another camera by now."""


def find_device(choice: str) -> Device:
    """`choice` is auto, a number or, on Linux, a device's path or part of its name."""
    if sys.platform == "linux":
        from gestured.capture import v4l2

        return choose_among(v4l2.devices(), choice)
    number = "0" if choice.casefold() == "auto" else choice
    if not number.isdecimal() or len(number) > 2:
        raise GesturedError(f'no camera "{choice}": on this system cameras go by number, starting from 0')
    return Device(number, "")


def choose_among(devices: list[Device], choice: str) -> Device:
    """Whether a camera is busy plays no part: the next one may face somewhere that the user never meant."""
    cameras = sorted(devices, key=lambda device: list(Kind).index(device.kind))
    cameras = [camera for camera in cameras if camera.kind is not Kind.NO_PICTURES]
    if not cameras:
        raise GesturedError('no camera found: no /dev/video device gives pictures; "gestured demo" needs none')
    if chosen := next((camera for camera in cameras if _fits(camera, choice)), None):
        return chosen
    wanted = "in colour" if choice.casefold() == "auto" else f'"{choice}"'
    raise GesturedError(f"no camera {wanted}; there are {', '.join(map(str, cameras))}")


def _fits(camera: Device, choice: str) -> bool:
    if choice.casefold() == "auto":
        return camera.kind is not Kind.INFRARED
    if choice.isdecimal():
        return camera.address.endswith(f"/video{choice}")
    if choice.startswith("/"):
        return camera.address == os.path.realpath(choice)
    return choice == camera.stable_name or choice.casefold() in camera.name.casefold()
