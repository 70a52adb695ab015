"""`gestured practice`: a window that shows each gesture, asks for it, and explains a miss."""

import argparse
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gestured.cli.options import add_config
from gestured.cli.parsing import Commands
from gestured.cli.run import _is_video
from gestured.errors import GesturedError

if TYPE_CHECKING:
    from gestured.config import Profile


def register(commands: Commands) -> None:
    parser = commands.add_parser("practice", help="learn the gestures in a window; no action is sent")
    parser.add_argument("gesture", nargs="?", metavar="GESTURE", help="keep to this one, in place of each in turn")
    parser.add_argument("--camera", metavar="NAME|INDEX|VIDEO", help="which camera, or a video to play")
    add_config(parser)
    parser.add_argument("--app", metavar="NAME", help="show the actions as if this app had the focus")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a trained model in place of the built-in one")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from gestured.config.file_syntax import gesture_named
    from gestured.daemon.lending import SharedCamera
    from gestured.ui.practice.coach import Coach
    from gestured.ui.practice.sight import Watcher
    from gestured.ui.practice.sources import BorrowedCamera, Source, Video
    from gestured.ui.practice.window import Window, display
    from gestured.ui.practice.would_run import would_run

    if _is_video(arguments.gesture):
        raise GesturedError(f"{arguments.gesture} is no gesture; to play a video, put --camera before it")
    profile = _profile_in_force(arguments.config)
    watcher = Watcher(profile.settings, arguments.model)
    coach = Coach(watcher.thresholds, arguments.gesture and gesture_named(arguments.gesture, watcher.thresholds))
    with display():
        source: Source
        if _is_video(arguments.camera):
            source = Video(Path(arguments.camera))
        else:
            choice = arguments.camera or profile.settings.camera
            source = BorrowedCamera(partial(SharedCamera().open, choice, profile.settings.resolution))
        with closing(source):
            for outcome in Window(source, watcher, coach, partial(would_run, profile.bindings, arguments.app)).run():
                result = "hit" if outcome.is_hit else f"miss: {outcome.reason.headline}"
                print(f"{outcome.gesture}: {result}. {outcome.reason.detail}", flush=True)


def _profile_in_force(config: Path | None) -> "Profile":
    """As the daemon has it, or would: its file, and the profile and sensitivity that were last chosen."""
    from gestured.config import file_in_use, load
    from gestured.daemon.channel import status_if_running
    from gestured.daemon.choices import Choices
    from gestured.daemon.saved_state import SavedState, read_state, state_file

    saved = SavedState()
    with suppress(GesturedError):  # the daemon reports a damaged state
        saved = read_state(state_file())
    if not config and (status := status_if_running()) and status["bindings"]:
        config = Path(status["bindings"])
        config = config if config.is_absolute() else None  # the daemon's working folder is unknown
    profile = Choices(saved).with_config(load(config or file_in_use())).profile
    assert profile
    return profile
