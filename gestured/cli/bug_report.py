"""`gestured doctor --report`: what a bug report needs, with no picture, window title, app or user name."""

import getpass
import os
import platform
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import metadata
from pathlib import Path

from gestured.capture.camera import Camera
from gestured.capture.choice import camera_system, find_camera
from gestured.capture.devices import CameraInfo, Kind
from gestured.capture.exposure import brightness
from gestured.config import Settings
from gestured.daemon.channel import NotRunning, borrowed_camera, status_if_running
from gestured.desktop.desktop import Desktop
from gestured.desktop.diagnosis import CHECKS
from gestured.errors import GesturedError
from gestured.frames import Frame
from gestured.recognition.recognizer import Recognizer
from gestured.recognition.scheduler import Attention

_LIBRARIES = ("gestured", "numpy", "opencv-python-headless", "onnxruntime", "pygame-ce", "dbus-fast", "pynput")
_PLAIN_SETTINGS = ("resolution", "rotate", "mirror", "hand", "sensitivity")  # the others may hold the user's words
_COUNTING, _LOOKING = 2.0, 3.0  # seconds for the rate, then for the hand; a slow recogniser must not lower the rate


@dataclass
class _Trial:
    """What a few seconds of the camera showed."""

    opening: float  # seconds
    shape: tuple[int, ...] = ()
    arrivals: list[float] = field(default_factory=list)
    levels: list[float] = field(default_factory=list)
    palms: list[float] = field(default_factory=list)  # their lengths, in picture heights
    costs: list[float] = field(default_factory=list)  # CPU seconds, for each frame that the recogniser used


def print_report(desktop: Desktop, load_settings: Callable[[], Settings]) -> None:
    print("Hold up an open hand, where you make your gestures, for five seconds.", file=sys.stderr)
    for name, value in _facts(desktop, load_settings):
        print(f"{name:<12}{_anonymous(value)}", flush=True)


def _facts(desktop: Desktop, load_settings: Callable[[], Settings]) -> Iterator[tuple[str, str]]:
    yield "versions", ", ".join([f"Python {platform.python_version()}", *_versions()])
    yield "system", _system()
    session = (os.environ.get(name) for name in ("XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE"))
    yield "desktop", ", ".join(filter(None, (desktop.name, *session)))
    for name, check in CHECKS.items():
        yield name, _verdict(partial(check, desktop))
    with suppress(GesturedError):
        yield "daemon", status["state"] if (status := status_if_running()) else "not running"
    for camera in camera_system().cameras():
        if camera.kind not in (Kind.NO_PICTURES, Kind.BARE_SENSOR):
            yield "camera", f"{_label(camera)}, {camera.kind.value}{_modes(camera)}"
    try:
        settings = load_settings()
    except GesturedError:
        yield "bindings", "broken, so the default settings are tried"
        settings = Settings()
    yield "settings", ", ".join(f"{name} {_plain(getattr(settings, name))}" for name in _PLAIN_SETTINGS)
    try:
        yield "chosen", _label(camera := find_camera(settings.camera))
        yield from _findings(_try_out(camera, settings))
    except GesturedError as error:
        yield "picture", f"none: {_without_camera_names(str(error))}"


def _try_out(chosen: CameraInfo, settings: Settings) -> _Trial:
    recognizer = Recognizer(attention=Attention.ALWAYS)
    with ExitStack() as stack:
        with suppress(NotRunning):
            stack.enter_context(borrowed_camera("gestured doctor"))
        start = time.monotonic()
        camera = stack.enter_context(closing(Camera(chosen, settings.resolution, settings.rotate)))
        trial = _Trial(time.monotonic() - start)
        for when, frame in _frames(camera, lambda time: True, _COUNTING):
            trial.shape = frame.shape
            trial.arrivals.append(when)
        for when, frame in _frames(camera, recognizer.wants, _LOOKING):
            start = time.thread_time()
            result = recognizer.see(frame, when)
            trial.costs.append(time.thread_time() - start)
            trial.levels.append(brightness(frame))
            if result and (hand := result.scene.sighting):
                trial.palms.append(hand.palm_length)
    if len(trial.arrivals) < 2 or not trial.costs:
        raise GesturedError("hardly any came")
    return trial


def _frames(camera: Camera, wants: Callable[[float], bool], seconds: float) -> Iterator[tuple[float, Frame]]:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if timed_frame := camera.read(wants):
            yield timed_frame


def _findings(trial: _Trial) -> Iterator[tuple[str, str]]:
    height, width, _ = trial.shape
    rate = (len(trial.arrivals) - 1) / (trial.arrivals[-1] - trial.arrivals[0])
    yield "picture", f"{width}x{height}, {rate:.1f} frames a second, opened in {trial.opening:.1f} s"
    yield "brightness", f"{statistics.median(trial.levels):.0f} of 255"
    size = f"; its palm is {statistics.median(trial.palms) * height:.0f} pixels long" if trial.palms else ""
    yield "hand", f"found in {len(trial.palms)} of {len(trial.costs)} frames{size}"
    yield "timing", f"{1000 * statistics.mean(trial.costs):.1f} ms of CPU a frame, always looking for the hand"


def _versions() -> Iterator[str]:
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            yield f"{name} {metadata.version(name)}"


def _system() -> str:
    parts = [platform.platform(), f"{os.cpu_count()} cores"]
    with suppress(OSError):
        parts.insert(0, platform.freedesktop_os_release()["PRETTY_NAME"])
    return ", ".join(parts)


def _verdict(check: Callable[[], str]) -> str:
    """What a check found may name the user's apps. Why it failed names only the system's parts."""
    try:
        check()
    except GesturedError as error:
        return "fails: " + " ".join(str(error).split())
    return "ok"


def _label(camera: CameraInfo) -> str:
    """Phones and virtual cameras are often called after their owners."""
    return f"a camera ({camera.address})" if camera.kind in (Kind.PHONE, Kind.VIRTUAL) else str(camera)


def _without_camera_names(message: str) -> str:
    for camera in camera_system().cameras():
        message = message.replace(str(camera), _label(camera))
    return re.sub(r'^no camera ".*"', "no camera of that name", message)  # it may hold a serial number


def _modes(camera: CameraInfo) -> str:
    """Only Linux tells."""
    if sys.platform != "linux":
        return ""
    from gestured.capture import v4l2

    with suppress(OSError):
        return "".join(
            f"; {name} " + " ".join(f"{width}x{height}@{rate:.3g}" for width, height, rate in sizes)
            for name, sizes in v4l2.modes(camera.address).items()
        )
    return ""


def _plain(value: object) -> str:
    return "x".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def _anonymous(text: str) -> str:
    text = text.replace(str(Path.home()), "~")
    return re.sub(rf"(?<=[/\\-]){re.escape(getpass.getuser())}\b", "USER", text)
