"""`gestured` on the camera that live_daemon simulates. SIGUSR1 prints the CPU seconds that each part has had.

It imports nothing that gestured would not, and nothing earlier, so that memory and the start are the real ones.
"""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gestured.cli import run
from gestured.cli.main import main

FOLDER, FORMAT = Path(sys.argv[1]), sys.argv[2]
spent = {"capture": 0.0, "recogniser": 0.0, "simulation": 0.0}


def metered(part: str, work: Callable[..., Any]) -> Callable[..., Any]:
    def meter(*arguments: Any, **options: Any) -> Any:
        start = time.thread_time()
        result = work(*arguments, **options)
        spent[part] += time.thread_time() - start
        return result

    return meter


def report(*_: object) -> None:
    parts = spent | {"capture": spent["capture"] - spent["simulation"]}
    line = json.dumps({"all": time.process_time() - parts.pop("simulation"), **parts})
    os.write(sys.stderr.fileno(), f"{line}\n".encode())  # `print` fails if the next signal interrupts it


def simulate_camera() -> None:
    import cv2
    import numpy as np

    from gestured.capture import v4l2
    from gestured.capture.camera import Camera
    from gestured.capture.devices import CameraInfo
    from gestured.recognition.recognizer import Recognizer

    class Capture:
        def __init__(self, address: str, backend: int) -> None:
            self._pipe = open(address, "rb", buffering=0)  # noqa: PTH123, SIM115
            self._properties = {cv2.CAP_PROP_POS_MSEC: 0.0, cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*FORMAT)}
            self._own: np.ndarray | None = None
            self.get, self.release = self._properties.get, self._pipe.close

        def isOpened(self) -> bool:
            return True

        def set(self, name: int, value: float) -> bool:
            if name != cv2.CAP_PROP_FOURCC:  # it has only the one format
                self._properties[name] = value
            return True

        def grab(self) -> bool:
            self._number = os.read(self._pipe.fileno(), 65536)[-1]
            return True

        def retrieve(self, picture: np.ndarray | None = None) -> tuple[bool, np.ndarray]:
            packed = metered("simulation", np.fromfile)(f"{FOLDER}/{self._number}", np.uint8)
            if not self.get(cv2.CAP_PROP_CONVERT_RGB, True):
                return True, packed.copy()  # OpenCV copies the driver's buffer
            return True, self._decode(packed, picture)

        def _decode(self, packed: np.ndarray, picture: np.ndarray | None) -> np.ndarray:
            """As OpenCV does: into a picture that it keeps, and from there into the caller's."""
            if FORMAT == "MJPG":
                self._own = None  # Python cannot decode in place, and must not hold a third picture
                self._own = cv2.imdecode(packed, cv2.IMREAD_COLOR)
            else:
                rows = packed.reshape(int(self.get(cv2.CAP_PROP_FRAME_HEIGHT)), -1, 2)
                self._own = cv2.cvtColor(rows, cv2.COLOR_YUV2BGR_YUYV, self._own)
            return cv2.copyTo(self._own, None, picture)

    cv2.VideoCapture = Capture
    v4l2.devices = lambda: [CameraInfo(str(FOLDER / "video0"), "simulated")]
    Camera.read = metered("capture", Camera.read)  # waiting for each frame, taking it, and its first decoding
    Recognizer.see = metered("recogniser", Recognizer.see)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, report)
    start_daemon = run._run
    run._run = lambda arguments: (simulate_camera(), start_daemon(arguments))
    sys.exit(main(sys.argv[3:]))
