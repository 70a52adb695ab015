"""Scores each video of some sets eight times, slightly changed, since the tracker makes one pass a matter of luck.

usage: python benchmarks/replays.py [--model DIR] LABELS.csv SET...
"""

import argparse
from itertools import islice, product
from pathlib import Path

import cv2

from gestured import Recognizer
from gestured.capture.video import read_video
from gestured.evaluation.corpus import Outcome, grouped, share_out, tally_sets
from gestured.evaluation.labels import Clip, read_labels
from gestured.evaluation.playback import play_frames
from gestured.evaluation.workers import in_parallel

GAINS = (0.94, 0.97, 1.03, 1.06)


def replayed(job: tuple[Path | None, list[Clip]]) -> list[Outcome]:
    """At each gain, plain and flipped. Every other gain starts a frame late, and so uses the other half of them."""
    model, clips = job
    outcomes, recognizers = [], {flipped: Recognizer(model=model, mirrored=flipped) for flipped in (False, True)}
    for (turn, gain), (flipped, recognizer) in product(enumerate(GAINS), recognizers.items()):
        frames = (
            (time, cv2.convertScaleAbs(cv2.flip(frame, 1) if flipped else frame, alpha=gain))
            for time, frame in islice(read_video(clips[0].file), turn % 2, None)
        )
        outcomes += share_out(clips, (event for step in play_frames(recognizer, frames) for event in step.events))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    files = grouped((clip for clip in read_labels(arguments.labels) if clip.set in arguments.sets), lambda c: c.file)
    results = in_parallel(replayed, [(arguments.model, clips) for clips in files.values()])
    for name, tally in tally_sets(outcome for outcomes in results for outcome in outcomes).items():
        print(f"{name:<16} {tally.errors} errors in {tally.expected} gestures and {tally.seconds / 60:.0f} minutes")


if __name__ == "__main__":
    main()
