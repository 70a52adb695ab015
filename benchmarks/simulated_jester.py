"""Writes simulated people in the layout of the Jester data set, for `gestured train`.

usage: python benchmarks/simulated_jester.py FOLDER [--train N] [--validation N]

Each clip is a new person in a new room, 0.35 to 0.6 m from a laptop, in any of the simulator's styles.
"""

import argparse
import itertools
from functools import partial
from pathlib import Path

import cv2

from gestured.capture.pictures import RATE
from gestured.evaluation.workers import in_parallel
from gestured.simulation import ordinary
from gestured.simulation.dice import Dice
from gestured.simulation.episode import Episode, Setting
from gestured.simulation.film import Film, Staging
from gestured.simulation.gesturing import Manner
from gestured.training.datasets.names import JESTER_NAMES

HEIGHT, MOST_FRAMES = 240, 48
LABELS = list(JESTER_NAMES)


def write_clip(folder: Path, number: int) -> str:
    """Gives its row of the CSV."""
    label = LABELS[number % len(LABELS)]
    for take in itertools.count():
        dice = Dice(f"jester/{number}/{take}")
        episode = Episode(dice, Setting(dice.between(0.35, 0.6), left_handed=dice.chance(0.5), rate=RATE))
        if label == "No gesture":
            episode.ordinary(ordinary.raise_and_rest)
        elif label == "Doing other things":
            episode.ordinary(dice.pick(dict.fromkeys(ordinary.EVERYDAY, 1)))
        else:
            episode.gesture(JESTER_NAMES[label], Manner(pace=dice.scale(0.75, 1.5)))
        recording = episode.rest().record()
        if recording.shows_its_strokes and all(s.end < (MOST_FRAMES - 3) / RATE for s in recording.strokes):
            break
    clip = folder / "20bn-jester-v1" / str(number)
    clip.mkdir(parents=True)
    film = Film(recording, Staging(HEIGHT, skin_darkness=dice.between(0, 1)), dice)
    for index, (_, frame) in enumerate(itertools.islice(film, MOST_FRAMES), 1):
        cv2.imwrite(str(clip / f"{index:05}.jpg"), frame, [cv2.IMWRITE_JPEG_QUALITY, 85])
    return f"{number};{label}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--train", type=int, default=4200)
    parser.add_argument("--validation", type=int, default=600)
    arguments = parser.parse_args()
    rows = list(in_parallel(partial(write_clip, arguments.folder), range(arguments.train + arguments.validation), 16))
    (arguments.folder / "jester-v1-train.csv").write_text("".join(rows[: arguments.train]))
    (arguments.folder / "jester-v1-validation.csv").write_text("".join(rows[arguments.train :]))


if __name__ == "__main__":
    main()
