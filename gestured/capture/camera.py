"""Webcams to timestamped frames."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from gestured.errors import GesturedError

# How long a stalled camera blocks a read. The default of 10 s would hold up a pause for as long.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")

_SIZE = (640, 480)  # a hand at two metres is still large enough, and every webcam offers it
_DEVICES = Path("/dev")
_DEVICE_NAMES = Path("/sys/class/video4linux")


class Camera:
    """An open webcam. No other program can use it until `close`."""

    def __init__(self, choice: str = "auto") -> None:
        """`choice` is auto, a number or, on Linux, a device's path or part of its name."""
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # our one line says it better
        linux = sys.platform == "linux"
        devices = _linux_devices(choice) if linux else _numbered_device(choice)
        # Most webcams come with a second device for metadata, which does not open.
        for device, name in devices.items():
            self.name = name
            self._capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if linux else cv2.CAP_ANY)
            if self._capture.isOpened():
                self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _SIZE[0])
                self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _SIZE[1])
                return
        device, name = next(iter(devices.items()))
        raise GesturedError(f"cannot open the camera {name}: {_why_closed(device)}")

    def read(self, wants: Callable[[float], bool]) -> tuple[float, np.ndarray] | None:
        """Takes every frame, or the driver's queue would serve old ones, but decodes only those that are wanted."""
        if not self._capture.grab():
            raise GesturedError(f"the camera {self.name} sends no pictures: it is unplugged, stalled or in use")
        now = time.monotonic()
        if not wants(now):
            return None
        decoded, frame = self._capture.retrieve()
        return (now, frame) if decoded else None

    def close(self) -> None:
        self._capture.release()


def _numbered_device(choice: str) -> dict[int | str, str]:
    number = "0" if choice.casefold() == "auto" else choice
    if not number.isdecimal() or len(number) > 2:
        raise GesturedError(f'no camera "{choice}": on this system cameras go by number, starting from 0')
    return {int(number): f"number {number}"}


def _linux_devices(choice: str) -> dict[int | str, str]:
    """The paths of the devices that fit, each with a name for people."""
    paths = sorted(_DEVICES.glob("video[0-9]*"), key=lambda path: (len(path.name), path.name))
    names = {path: _name(path) for path in paths}
    if choice.casefold() != "auto":
        named = _DEVICES / f"video{choice}" if choice.isdecimal() else _DEVICES / "v4l" / "by-id" / choice
        paths = [path for path in paths if str(path) == os.path.realpath(named)]
        if not choice.isdecimal() and "/" not in choice:
            paths = paths or [path for path, name in names.items() if choice.casefold() in name.casefold()]
    if not names:
        raise GesturedError('no camera found: there is no /dev/video device; "gestured demo" needs none')
    if not paths:
        raise GesturedError(f'no camera "{choice}"; there are {", ".join(names.values())}')
    return {str(path): names[path] for path in paths}


def _name(device: Path) -> str:
    try:
        return f"{(_DEVICE_NAMES / device.name / 'name').read_text(errors='replace').strip()} ({device})"
    except OSError:
        return str(device)


def _why_closed(device: int | str) -> str:
    if isinstance(device, int):
        return "there is none, another program is using it, or the system's privacy settings forbid it"
    if not os.access(device, os.R_OK | os.W_OK):
        return "permission denied; add yourself to the video group"
    return "another program is using it, or it gives no pictures"
