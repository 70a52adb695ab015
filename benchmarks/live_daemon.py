"""What `gestured run` costs, in sway with its icon in waybar: `python -m benchmarks.live_daemon [--help]`.

Only the camera's driver is simulated. A named pipe announces 30 frames a second, and a frame that is wanted is read
from a file and decoded by the call that OpenCV's V4L2 back end makes. The kernel's USB work is therefore left out.
"""

import argparse
import compileall
import json
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pytest

import gestured
from gestured.daemon.channel import ask, status_if_running
from gestured.simulation.demo import demo_film
from tests.rigs.panels import Waybar
from tests.rigs.rig import Rig, until
from tests.rigs.sway import SwayRig

RATE = 30
FRAMES = 240
NOISE = 3  # grey levels
SIZES = {"480p": (640, 480), "720p": (1280, 720), "1080p": (1920, 1080)}
COMMANDS = ("--help", "status", "check", "pause", "resume")
REPEATS = 9


def store_frames(folder: Path, video: Path | None, size: tuple[int, int], pixel_format: str) -> None:
    """There and back, so that the loop has no cut."""
    if video:
        reader = cv2.VideoCapture(str(video))
        frames = [reader.read()[1] for _ in range(FRAMES // 2)]
    else:
        frames = [next(iter(demo_film(["push"])))[1]] * (FRAMES // 2)  # before the hand comes
    noise = np.empty((*size[::-1], 3), np.int16)
    for number, frame in enumerate(frames + frames[::-1]):
        frame = cv2.add(cv2.resize(frame, size), cv2.randn(noise, (0,) * 3, (NOISE,) * 3), dtype=cv2.CV_8U)
        if pixel_format == "MJPG":
            packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
        else:
            packed = cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_YUYV)
        packed.tofile(folder / str(number))


@contextmanager
def streaming(device: Path) -> Iterator[None]:
    os.mkfifo(device)
    pipe, ended = os.open(device, os.O_RDWR), threading.Event()

    def announce() -> None:
        start, count = time.monotonic(), 0
        while not ended.wait(start + count / RATE - time.monotonic()):
            os.write(pipe, bytes([count % FRAMES]))
            count += 1

    threading.Thread(target=announce, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def shares(daemon: subprocess.Popen, seconds: float) -> dict[str, float]:
    """The share of a core that each part takes."""

    def spent() -> dict[str, float]:
        daemon.send_signal(signal.SIGUSR1)
        return json.loads(daemon.stderr.readline())

    before = spent()
    time.sleep(seconds)
    after = spent()
    return {part: (after[part] - before[part]) / seconds for part in after}


def megabytes(daemon: subprocess.Popen, field: str) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{daemon.pid}/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e6


def time_command(rig: Rig, command: str) -> str:
    walls, cpus = [], []
    for _ in range(REPEATS):
        start = time.monotonic()
        process = subprocess.Popen([sys.executable, "-m", "gestured", command], env=rig.env, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        walls.append(time.monotonic() - start)
        cpus.append(usage.ru_utime + usage.ru_stime)
    return f"{1000 * statistics.median(walls):.0f} ms, {1000 * statistics.median(cpus):.0f} ms of CPU"


def measure(rig: Rig, bar: Waybar, folder: Path, arguments: argparse.Namespace) -> None:
    (bindings := folder / "bindings.yaml").write_text(f"{{include: reading, resolution: {arguments.resolution}}}")
    command = (sys.executable, "-m", "benchmarks.metered_daemon", str(folder), arguments.format)
    start = time.monotonic()
    daemon = rig.start(*command, "run", "--config", str(bindings), stderr=subprocess.PIPE)
    until(lambda: (status_if_running() or {}).get("state") == "watching")
    wall = time.monotonic() - start
    daemon.send_signal(signal.SIGUSR1)
    print(f"watching after {wall:.2f} s, {json.loads(daemon.stderr.readline())['all']:.2f} s of CPU")
    until(lambda: bar.shows("watching"), "the icon")
    time.sleep(3)
    share = shares(daemon, arguments.seconds)
    share["the rest"] = share["all"] - share["capture"] - share["recogniser"]
    print("watching:", ", ".join(f"{part} {each:.2%}" for part, each in share.items()))
    resident, most, own = (megabytes(daemon, field) for field in ("VmRSS", "VmHWM", "RssAnon"))
    print(f"resident: {resident:.0f} MB, of which {own:.0f} are not libraries; at most {most:.0f}")
    ask("pause")
    time.sleep(1)
    print(f"paused: {shares(daemon, arguments.seconds)['all']:.3%}")
    for name in COMMANDS:
        print(f"gestured {name}: {time_command(rig, name)}")
    start = time.monotonic()
    daemon.terminate()
    print(f"SIGTERM: status {daemon.wait()} after {time.monotonic() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", nargs="?", type=Path, help="its first 4 s are looped; without it, a still person")
    parser.add_argument("--resolution", choices=SIZES, default="480p")
    parser.add_argument("--format", choices=("YUYV", "MJPG"), default="YUYV")
    parser.add_argument("--seconds", type=float, default=24)
    arguments = parser.parse_args()
    compileall.compile_dir(Path(gestured.__file__).parent, quiet=1)  # as an installer does
    with SwayRig() as rig, pytest.MonkeyPatch.context() as patch, Waybar(rig.enter(patch)) as bar:
        (folder := rig.home / "camera").mkdir()
        store_frames(folder, arguments.video, SIZES[arguments.resolution], arguments.format)
        with streaming(folder / "video0"):
            measure(rig, bar, folder, arguments)


if __name__ == "__main__":
    main()
