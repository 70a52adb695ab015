"""`gestured calibrate`: fits the built-in gestures to the user."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack

from gestured.cli.borrowing import follow_the_daemon
from gestured.cli.guided import lead, open_display
from gestured.config.file_syntax import gesture_named
from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.teaching.store import Store
from gestured.ui.guide.fitting import FittingStep
from gestured.ui.guide.picture import PictureStep
from gestured.ui.guide.step import Step
from gestured.ui.guide.tries import TriesStep
from gestured.ui.guide.try_out import EVERYDAY_GESTURES, TryOutStep
from gestured.ui.window.watcher import Watcher
from gestured.user_files import load_bindings, taught_gestures


def calibrate(arguments: argparse.Namespace) -> None:
    watcher = Watcher(follow_the_daemon(arguments).settings, taught_gestures())
    known = [name for name in dict.fromkeys((*EVERYDAY_GESTURES, *GESTURES)) if name in watcher.thresholds]
    gestures = list(dict.fromkeys(gesture_named(name, known) for name in arguments.gestures)) or known
    if not gestures:
        raise GesturedError('this model has none of the built-in gestures; "gestured teach" adds gestures to it')
    with ExitStack() as stack:
        heading = "Fit the gestures to you" if open_display(stack, arguments) else ""
        lead_through_fitting(arguments, watcher, gestures, "gestured calibrate", heading)


def lead_through_fitting(
    arguments: argparse.Namespace,
    watcher: Watcher,
    gestures: Sequence[str],
    command: str,
    heading: str,
    first: Sequence[Step] = (),
    last: Sequence[Step] = (),
) -> None:
    """The steps that come `first` follow the picture check. Without a `heading` there is no window, and only tries."""
    tries = [TriesStep(gesture) for gesture in gestures if gesture in watcher.thresholds]
    fitting = FittingStep(watcher, Store.of_user(), tries)
    steps: list[Step] = [*tries, fitting]
    if heading:
        picture = PictureStep(watcher, load_bindings(arguments.config, arguments.model).path)
        steps = [picture, *first, *steps, TryOutStep(watcher), *last]
    lead(steps, watcher, arguments.camera, command, heading)
    fitting.wait()
    for line in fitting.report():
        print(line)
