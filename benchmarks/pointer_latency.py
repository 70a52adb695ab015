"""Times the way from a video frame's arrival in the daemon to the X server's pointer having moved.

python -m benchmarks.pointer_latency
"""

import statistics
import time
from contextlib import closing

import pytest

from gestured import Recognizer
from gestured.daemon.continuous.pointer import RealPointer
from gestured.daemon.daemon import Daemon
from gestured.daemon.watched_config import WatchedConfig
from gestured.desktop import choose_desktop
from gestured.simulation.dice import Dice
from gestured.simulation.film import Film, Staging
from tests.rigs.x11 import X11Rig
from tests.steering import point, recorded


def circling(hand):
    point(hand)
    for phase, axis in ((0, "x"), (0.25, "y")):
        hand.swing(cycles=4, hertz=0.5, phase=phase, **{axis: 0.04})
    hand.hold(8)


class Camera:
    name = "film"

    def __init__(self):
        self._frames, self._start = iter(list(Film(recorded(circling), Staging(), Dice("latency")))), None

    def read(self, wants):
        when, frame = next(self._frames, (None, None))
        if frame is None:
            raise EOFError
        self._start = self._start or time.monotonic()
        time.sleep(max(self._start + when - time.monotonic(), 0))
        self.arrived = time.monotonic()
        return (when, frame) if wants(when) else None


def main():
    camera, arrivals, unanswered, seconds, moves = Camera(), {}, [], [], []
    with X11Rig() as rig, pytest.MonkeyPatch.context() as patch:
        rig.enter(patch)
        with closing(choose_desktop()) as desktop:
            daemon = Daemon(WatchedConfig(None), desktop, lambda _: Recognizer(awake=True), rig.home / "state")
            on_result, see, move_pointer = daemon.on_result, RealPointer.see, desktop.move_pointer

            def noting_arrival(result):
                arrivals[id(result.steering)] = camera.arrived
                return on_result(result)

            def noting_frame(pointer, steering, now):
                unanswered[:] = [arrivals[id(steering)]]
                see(pointer, steering, now)

            def noting_move(x, y):
                move_pointer(x, y)
                moves.append(time.monotonic())
                seconds.extend(moves[-1] - arrived for arrived in unanswered)
                unanswered.clear()

            daemon.on_result, desktop.move_pointer = noting_arrival, noting_move
            patch.setattr(RealPointer, "see", noting_frame)
            daemon.load(or_wait=False)
            began, spent = time.monotonic(), time.process_time()
            daemon.play(camera)
            share = (time.process_time() - spent) / (time.monotonic() - began)
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"median {median * 1000:.1f} ms, 95th percentile {slow * 1000:.1f} ms, of {len(seconds)} frames")
    print(f"{len(moves) / (moves[-1] - moves[0]):.0f} moves a second; {share:.1%} of a core, without decoding")


if __name__ == "__main__":
    main()
