"""gestured eval"""

import argparse
import sys
from importlib.util import find_spec

from gestured.cli.progress import progress
from gestured.cli.recognize import chosen_recognizer
from gestured.errors import GesturedError
from gestured.evaluation.corpus import run_corpus
from gestured.evaluation.labels import read_labels
from gestured.evaluation.pictures import write_strip
from gestured.evaluation.playback import is_track
from gestured.evaluation.report import report


def evaluate(arguments: argparse.Namespace) -> None:
    if arguments.plot and not find_spec("matplotlib"):
        raise GesturedError("--plot needs matplotlib: install gestured with its [plot] extra.")
    clips = read_labels(arguments.labels)
    names = list(dict.fromkeys(clip.set for clip in clips))
    spelled = {name.casefold(): name for name in names}
    arguments.sets = [spelled.get(name.casefold(), name) for name in arguments.sets]
    if unknown := [name for name in arguments.sets if name not in names]:
        raise GesturedError(f'{arguments.labels}: there is no set "{unknown[0]}", only {", ".join(names)}')

    recognizer, make_recognizer = chosen_recognizer(arguments)
    if recognizer.model.pixel_encoder and not arguments.sets:  # it cannot judge hand tracks
        with_tracks = {clip.set for clip in clips if is_track(clip.file)}
        if with_tracks and len(with_tracks) < len(names):
            print(f"Leaving out the sets with hand tracks: {', '.join(sorted(with_tracks))}", file=sys.stderr)
            names = [name for name in names if name not in with_tracks]
    with progress("Recognising", total=1) as advance:
        result = run_corpus(make_recognizer, clips, arguments.sets or names, advance)
    outcomes = result.outcomes()
    print(report(outcomes, recognizer.reported, result.wakings() if arguments.wake else None), flush=True)

    if arguments.plot:
        from gestured.evaluation.plot import write_plot

        write_plot(result, recognizer.model.thresholds, arguments.plot)
    if arguments.failures:
        failures = [outcome for outcome in outcomes if outcome.is_failure]
        with progress("Drawing failures", len(failures)) as advance:
            for failure in failures:
                write_strip(recognizer, failure, arguments.failures)
                advance(1)
