"""CPU time a second of video, for gestured or, where it is installed instead, MediaPipe Hands 0.10.21.

usage: python benchmarks/cpu.py [--mediapipe | --wake GESTURE | --awake | --pointing] [--height PIXELS] VIDEO...

Frames are decoded and given fresh sensor noise outside the timed part, and fed at 30 fps timestamps.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

RATE = 30
NOISE = 3  # grey levels

Feed = Callable[[np.ndarray, float], object]


def gestured_feed(pointing: bool, **options: object) -> Feed:
    from gestured import Recognizer
    from gestured.recognition.scheduler import Attention

    return Recognizer(**({"awake": True, "attention": Attention.POINTER} if pointing else options)).feed


def mediapipe_feed() -> Feed:
    from mediapipe.python.solutions.hands import Hands

    hands = Hands(max_num_hands=1, model_complexity=0)
    return lambda frame, _: hands.process(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB))


def noisy_frames(path: Path, height: int | None) -> Iterator[np.ndarray]:
    video, noise = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1]), None
    while (result := video.read())[0]:
        frame = cv2.resize(result[1], (height * 16 // 9, height)) if height else result[1]
        noise = np.empty(frame.shape, np.int16) if noise is None else noise
        yield cv2.add(frame, cv2.randn(noise, (0,) * 3, (NOISE,) * 3), dtype=cv2.CV_8U)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--mediapipe", action="store_true")
    parser.add_argument("--wake", default=argparse.SUPPRESS)
    parser.add_argument("--awake", action="store_true", default=argparse.SUPPRESS)
    parser.add_argument("--pointing", action="store_true", help="awake, and following the hand in every frame")
    parser.add_argument("--height", type=int, help="stretch the frames to 16:9 at this height")
    arguments = parser.parse_args()
    options, everything = {name: value for name, value in vars(arguments).items() if name.endswith("wake")}, []
    for path in arguments.videos:
        feed, costs = mediapipe_feed() if arguments.mediapipe else gestured_feed(arguments.pointing, **options), []
        for number, frame in enumerate(noisy_frames(path, arguments.height)):
            start = time.process_time()  # of all threads
            feed(frame, number / RATE)
            costs.append(time.process_time() - start)
        print(f"{path.stem:<12} {np.mean(costs) * RATE:6.2%} of a core   dearest frame {1000 * max(costs):.0f} ms")
        everything += costs
    print(f"{'in all':<12} {np.mean(everything) * RATE:6.2%} of a core")


if __name__ == "__main__":
    main()
