"""`gestured teach`."""

import argparse
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from gestured.cli.borrowing import follow_the_daemon
from gestured.cli.guided import lead, open_display
from gestured.cli.options import is_video
from gestured.config import Settings
from gestured.config.file_syntax import gesture_named
from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.hand import Track
from gestured.teaching.demonstration import Refusal
from gestured.teaching.recordings import recordings_in, track_in
from gestured.teaching.store import Store, checked_name
from gestured.teaching.teacher import FEWEST_EXAMPLES, require_count, teach
from gestured.teaching.tries import samples_of, tries
from gestured.ui.guide.examples import ExamplesStep
from gestured.ui.window.watcher import Watcher

_PERFORMANCES = 5


def teach_gesture(arguments: argparse.Namespace) -> None:
    store = Store.of_user()
    name = checked_name(arguments.name)
    with suppress(GesturedError):  # bindings would not tell "swipeleft" from "swipe_left"
        name = gesture_named(name, (*store.gestures(), *store.forgotten()))
    if arguments.files and arguments.camera:
        raise GesturedError("give files or --camera, not both")
    replaces = name in store.names()
    try:
        settings = follow_the_daemon(arguments, name).settings
    except GesturedError:  # a broken file matters only for the camera
        if not arguments.files:
            raise
        settings = Settings(model=arguments.model)
    try:
        tracks = (
            _from_files(arguments.files, settings.model) if arguments.files else _from_camera(name, arguments, settings)
        )
        say = partial(print, "Learning...", flush=True)
        learnt = teach(store, {name: tracks}, settings.model, say, awake=bool(settings.wake))[name]
    except Refusal as refusal:
        learnt = refusal
    if isinstance(learnt, Refusal):
        raise GesturedError(f"cannot teach {name}: {learnt}")
    for number in learnt.dropped:
        print(f"Left out example {number}, which is unlike the rest.")
    kind = "a held pose" if learnt.is_pose else "a movement"
    print(
        f"{'Adapted' if name in GESTURES else 'Taught'} {name}{' anew' if replaces else ''}, as {kind}; "
        f"{learnt.recognised} of its {learnt.kept} examples are recognised."
    )
    print(f'Try it with "gestured practice {name}", and bind it with "gestured edit".')


def _from_files(given: list[Path], model: Path | None) -> list[Track]:
    """Each is one performance. If they are too few for that, each may hold several."""
    files = [file for path in given for file in (recordings_in(path) if path.is_dir() else [path])]
    if not files:
        raise Refusal(f"there is no video or hand track in {' or '.join(map(str, given))}")
    require_count(max(len(files), FEWEST_EXAMPLES))  # before any is played
    tracks = [track_in(file, model) for file in files]
    if len(files) >= FEWEST_EXAMPLES:
        return tracks
    if found := [each for track in tracks for each in tries(samples_of(track))]:
        return found
    raise Refusal(f"no hand was found in {' or '.join(map(str, files))}")


def _from_camera(name: str, arguments: argparse.Namespace, settings: Settings) -> list[Track]:
    step = ExamplesStep(name, _PERFORMANCES)
    with ExitStack() as stack:
        # Nobody is there to watch a video, and its window would stay open if it held too few performances.
        has_window = not is_video(arguments.camera) and open_display(stack, arguments)
        heading = "Teach a gesture" if has_window else ""
        is_complete = lead([step], Watcher(settings), arguments.camera, "gestured teach", heading)
    if has_window and not is_complete and len(step.tracks) < _PERFORMANCES:
        raise GesturedError(f"the window was closed, so {name} was not taught")
    return step.tracks
