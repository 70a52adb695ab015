"""`gestured practice`: a window that shows each gesture, asks for it, and explains a miss."""

import argparse
from contextlib import closing
from functools import partial

from gestured.cli.borrowing import follow_the_daemon, open_source
from gestured.cli.options import is_video
from gestured.config.file_syntax import gesture_named
from gestured.errors import GesturedError
from gestured.teaching.memory import typical_examples
from gestured.teaching.store import Store
from gestured.ui.practice.coach import Coach, Judgement
from gestured.ui.practice.page import PracticePage
from gestured.ui.practice.would_run import would_run
from gestured.ui.window.loop import display, show
from gestured.ui.window.watcher import Watcher
from gestured.user_files import taught_gestures


def practice(arguments: argparse.Namespace) -> None:
    def tell(judgement: Judgement) -> None:
        result = "hit" if judgement.is_hit else f"miss: {judgement.reason.headline}"
        print(f"{judgement.gesture}: {result}. {judgement.reason.detail}", flush=True)

    if is_video(arguments.gesture):
        raise GesturedError(f"{arguments.gesture} is no gesture; to play a video, put --camera before it")
    profile = follow_the_daemon(arguments)
    watcher, wake = Watcher(profile.settings, taught_gestures()), profile.settings.wake
    only = arguments.gesture and gesture_named(arguments.gesture, watcher.reported)
    coach = Coach(watcher.thresholds, only, wake and wake.gesture, watcher.reported)
    action_of = partial(would_run, profile.bindings, arguments.app)
    page = PracticePage(coach, action_of, typical_examples(Store.of_user()), tell, lambda name: watcher.steer([name]))
    with display(), closing(open_source(arguments.camera, profile.settings, "gestured practice")) as source:
        show(page, "gestured practice", source, watcher)
