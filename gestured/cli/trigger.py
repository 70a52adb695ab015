"""`gestured trigger`: tries a binding with no camera."""

import argparse
import signal
import time
from contextlib import closing

from gestured.cli.options import open_desktop
from gestured.config.file_syntax import gesture_named
from gestured.daemon.action_queue import ActionQueue
from gestured.daemon.channel import ask
from gestured.daemon.responses import Response, response_to
from gestured.desktop import App, Desktop, Outcome
from gestured.errors import GesturedError
from gestured.gestures import POSES, SLIDES
from gestured.ui.wording import describe_response
from gestured.user_files import load_bindings, profile_in_force

_LONGEST_DELAY = 60  # seconds


def trigger(arguments: argparse.Namespace) -> None:
    if not 0 <= arguments.after <= _LONGEST_DELAY:
        raise GesturedError(f"--after takes 0 to {_LONGEST_DELAY} seconds")
    config = load_bindings(arguments.config)
    gesture = gesture_named(arguments.gesture, (*config.gestures, *POSES, *SLIDES))
    profile = config.profile(arguments.profile) if arguments.profile else profile_in_force(config)
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], signal.default_int_handler)  # so that no key stays down
    with closing(open_desktop(arguments)) as desktop:
        time.sleep(arguments.after)
        focus = App(arguments.app) if arguments.app else desktop.focused_app()
        response = response_to(gesture, focus, profile.bindings)
        if not response.actions and (wake := profile.settings.wake) and gesture == wake.gesture:
            response = response.withheld("the wake gesture, which only a hand can make")
        print(describe_response(response._asdict()), flush=True)
        if not arguments.dry_run:
            _perform(response, desktop)


def _perform(response: Response, desktop: Desktop) -> None:
    def command(name: str, value: str) -> None:
        if name == "pointer":
            raise GesturedError("the pointer moves only with a pointing hand")
        ask(name, value)
        if name == "pause":
            queue.cancel()

    def fail(problem: str) -> None:
        raise GesturedError(problem)

    def show(_response: Response, _action: object, outcome: Outcome | None) -> None:
        if outcome:
            print(outcome.text, flush=True)

    desktop.prepare(response.actions)
    queue = ActionQueue(desktop, command, fail, on_outcome=show)
    queue.submit(response.gesture, lambda: response)
    queue.close()
    queue.run()
