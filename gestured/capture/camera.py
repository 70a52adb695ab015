"""Webcams to timestamped frames."""

import sys
import time
from bisect import bisect_left
from collections.abc import Callable
from contextlib import ExitStack

import cv2

from gestured.capture.choice import camera_system
from gestured.capture.devices import STALLED_AFTER, CameraInfo, CameraInterrupted, CameraTaken
from gestured.capture.stream import RATE, NoPictures
from gestured.errors import GesturedError
from gestured.frames import Frame

USUAL_SIZE = (640, 480)  # every webcam offers it
_SLEPT_AFTER = 5.0  # seconds between two frames that nothing but a sleeping machine explains
_LONGEST_WAIT = 0.25  # seconds in a wait for a frame, so that a stalled camera holds up no pause
_MOST_DAMAGED = 30  # frames in a row; a camera's first ones often are
_STEP = 0.5 / RATE  # seconds; how exactly the next wanted frame is foreseen
_WORTH_A_REST = 3 / RATE  # seconds; where frames queue up, a shorter one saves no wake-up and blurs their times


class Camera:
    """An open webcam. No other program can use it until `close`. `rotate` is in degrees, clockwise."""

    def __init__(self, camera: CameraInfo, size: tuple[int, int] = USUAL_SIZE, rotate: int = 0) -> None:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # our one line says it better
        self.name = str(camera)
        self._camera, self._rotate, self._damaged = camera, rotate, 0
        try:
            self._stream = camera_system().open_stream(camera, size)
            self._await_first_frame()
        except NoPictures as cause:
            raise self._failure(f"cannot open the camera {self.name}: {cause}") from None
        self._last_frame = time.time()  # unlike the monotonic clock, it runs on during sleep

    def read(self, wants: Callable[[float], bool]) -> tuple[float, Frame] | None:
        """The next frame, if it is wanted. `wants` is also asked about times just ahead, so as to sleep until then."""
        self._rest_until_wanted(wants)
        try:
            if self._take() and wants(now := time.monotonic()) and (frame := self._intact_frame()):
                return now, frame.turned(self._rotate)
        except NoPictures as cause:
            self.close()
            raise self._failure(f"the camera {self.name} sends no pictures: {cause}") from None
        return None

    def interrupt(self) -> None:
        """From any thread: has `read` return soon."""
        self._stream.interrupt()

    def close(self) -> None:
        self._stream.close()

    def _await_first_frame(self) -> None:
        """A camera that is stalled or in use may open like any other."""
        deadline = time.monotonic() + STALLED_AFTER
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            while not self._stream.take(_LONGEST_WAIT):
                if time.monotonic() > deadline:
                    raise NoPictures("it sends no pictures")
            on_failure.pop_all()

    def _rest_until_wanted(self, wants: Callable[[float], bool]) -> None:
        now, steps = time.monotonic(), range(round(self._stream.longest_rest / _STEP))
        seconds = _STEP * bisect_left(steps, True, key=lambda step: wants(now + step * _STEP))
        if seconds > (_WORTH_A_REST if self._stream.has_queue else 0):
            self._stream.rest(seconds)

    def _take(self) -> bool:
        arrived = self._stream.take(_LONGEST_WAIT)
        silence = time.time() - self._last_frame
        if not 0 <= silence < _SLEPT_AFTER:
            raise CameraInterrupted(f"the pictures of {self.name} were interrupted")
        if arrived:
            self._last_frame += silence
        elif silence > STALLED_AFTER:
            raise NoPictures("it is unplugged or stalled")
        return arrived

    def _intact_frame(self) -> Frame | None:
        frame = self._stream.frame()
        self._damaged = 0 if frame else self._damaged + 1
        if self._damaged > _MOST_DAMAGED:
            raise NoPictures("none can be decoded; try another `resolution:` or `camera:`")
        return frame

    def _failure(self, message: str) -> GesturedError:
        return CameraTaken(f"another program is using {self.name}") if is_busy(self._camera) else GesturedError(message)


def is_busy(camera: CameraInfo) -> bool:
    """Only Linux tells."""
    if sys.platform != "linux":
        return False
    from gestured.capture import v4l2

    return v4l2.is_busy(camera.address)
