"""Scores each video of some sets eight times, slightly changed, since the tracker makes one pass a matter of luck.

usage: python benchmarks/replays.py [--awake | --wake GESTURE] [--model DIR] LABELS.csv SET...
"""

import argparse
from functools import partial
from itertools import islice, product
from pathlib import Path

import cv2

from gestured import Recognizer
from gestured.capture.video import read_video
from gestured.evaluation.corpus import ClipEvents, grouped, share_out, tally_sets
from gestured.evaluation.labels import Clip, read_labels
from gestured.evaluation.playback import play_frames
from gestured.evaluation.workers import in_parallel
from gestured.gestures import GESTURES

GAINS = (0.94, 0.97, 1.03, 1.06)


def replayed(options: dict, clips: list[Clip]) -> list[ClipEvents]:
    """At each gain, plain and flipped. Every other gain starts a frame late, and so uses the other half of them."""
    outcomes, recognizers = [], {flipped: Recognizer(mirrored=flipped, **options) for flipped in (False, True)}
    for (turn, gain), (flipped, recognizer) in product(enumerate(GAINS), recognizers.items()):
        frames = (
            (time, cv2.convertScaleAbs(cv2.flip(frame, 1) if flipped else frame, alpha=gain))
            for time, frame in islice(read_video(clips[0].file), turn % 2, None)
        )
        events = (event for step in play_frames(recognizer, frames) for event in step.events)
        outcomes += share_out(clips, (each for each in events if options["wake"] or each.gesture in GESTURES))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--awake", action="store_true", help="judge generously; only strokes are scored")
    parser.add_argument("--wake", metavar="GESTURE", help="start asleep; a waking counts as an event")
    arguments = parser.parse_args()
    files = grouped((clip for clip in read_labels(arguments.labels) if clip.set in arguments.sets), lambda c: c.file)
    options = {name: getattr(arguments, name) for name in ("model", "awake", "wake")}
    results = in_parallel(partial(replayed, options), files.values())
    for name, tally in tally_sets(outcome for outcomes in results for outcome in outcomes).items():
        print(f"{name:<16} {tally.errors} errors in {tally.expected} gestures and {tally.seconds / 60:.0f} minutes")
        for (wanted, got), count in tally.confusions.most_common():
            print(f"  {count:4} x {wanted or 'nothing'} -> {got or 'nothing'}")


if __name__ == "__main__":
    main()
