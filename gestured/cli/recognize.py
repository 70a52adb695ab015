"""gestured recognize"""

import argparse
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gestured.cli.progress import progress
from gestured.errors import GesturedError
from gestured.evaluation.playback import length_of, play
from gestured.gestures import Event
from gestured.recognition.recognizer import Recognizer
from gestured.user_files import taught_gestures


def recognize(arguments: argparse.Namespace) -> int:
    recognizer, _ = chosen_recognizer(arguments)
    status = 0
    for file in arguments.files:
        try:
            with progress(file, length_of(Path(file))) as advance:
                done = 0.0
                for step in play(recognizer, Path(file)):
                    for event in step.events:
                        print(_line(file, event, arguments.json), flush=True)
                    advance(step.result.time - done)
                    done = step.result.time
        except GesturedError as error:  # one bad file does not cost the others
            print(error, file=sys.stderr)
            status = 1
    return status


def chosen_recognizer(arguments: argparse.Namespace) -> tuple[Recognizer, Callable[[], Recognizer]]:
    """And how another process can make one like it."""
    chosen = {name: getattr(arguments, name) for name in ("sensitivity", "model", "awake")}
    wake = arguments.wake and arguments.wake.lower().replace("-", "_")
    make = partial(Recognizer, **chosen, wake=wake, taught=taught_gestures())
    try:
        return make(), make
    except ValueError as error:
        raise GesturedError(f"--{error}") from None


def _line(file: str, event: Event, as_json: bool) -> str:
    if as_json:
        time, confidence = round(event.time, 3), round(event.confidence, 3)
        return json.dumps({"file": file, "time": time, "gesture": event.gesture, "confidence": confidence})
    return f"{file}  {event.time:7.2f} s  {event.gesture:<22} {event.confidence:.2f}"
