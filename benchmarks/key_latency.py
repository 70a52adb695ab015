"""Times the way from a recognised gesture to the key press in a real window, on X11 and sway.

    python -m benchmarks.key_latency

The clock runs from the daemon being handed the event until the window has printed the press. That includes the
checks of the lock screen, the focused app, the choice of binding, and the hand-over between threads.
"""

import statistics
import threading
import time
from collections.abc import Callable
from contextlib import closing
from unittest import mock

import pytest

from gestured.daemon.daemon import Daemon
from gestured.daemon.watched_config import WatchedConfig
from gestured.desktop import choose_desktop
from gestured.gestures import Event
from gestured.recognition.result import Result
from tests.rigs.rig import until
from tests.rigs.sway import SwayRig
from tests.rigs.x11 import X11Rig

GESTURES = 200
PRESS = {"x11": b"keysym 0xff53", "wlroots": b"sym: Right"}  # what the window prints


class NoPictures:
    name = "none"

    def read(self, wants: Callable[[float], bool]) -> None:
        time.sleep(0.1)

    def close(self) -> None:
        pass


def latencies(rig: X11Rig | SwayRig) -> list[float]:
    (bindings := rig.home / "bindings.yaml").write_text("bindings: {swipe_right: {keys: ctrl+right}}")
    seconds = []
    with rig.window() as window, window.log.open("rb") as printed, closing(choose_desktop()) as desktop:
        daemon = Daemon(WatchedConfig(bindings), desktop, lambda settings: mock.MagicMock(), rig.home / "state")
        daemon.load(or_wait=False)
        (playing := threading.Thread(target=daemon.play, args=[NoPictures()])).start()
        until(lambda: daemon.command("status")["state"] == "watching")
        for number in range(GESTURES):
            time.sleep(0.1)
            printed.read()
            start = time.perf_counter()
            daemon.on_result(Result(0.0, mock.Mock(), events=(Event(10.0 * number, "swipe_right", 1.0),)))
            while PRESS[rig.desktop] not in printed.read():
                time.sleep(0.0002)
            seconds.append(time.perf_counter() - start)
        daemon.command("quit")
        playing.join()
    return seconds


def main() -> None:
    for kind in (X11Rig, SwayRig):
        with kind() as rig, pytest.MonkeyPatch.context() as patch:
            times = [1000 * seconds for seconds in latencies(rig.enter(patch))]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{kind.desktop}: median {median:.1f} ms, 95th percentile {slow:.1f} ms, slowest {max(times):.1f} ms")


if __name__ == "__main__":
    main()
