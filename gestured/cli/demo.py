"""gestured demo"""

import argparse

from gestured.cli.progress import progress
from gestured.config import Profile, describe, load_default
from gestured.errors import GesturedError
from gestured.evaluation.playback import play_frames
from gestured.gestures import GESTURES, HOLD_PALM
from gestured.recognition.recognizer import Recognizer
from gestured.simulation.demo import demo_film

_DISTANCES = (0.9, 0.75)  # metres, for the first try and for the second
_APPS = ("firefox", "mpv")
_STROKES = sorted(GESTURES, key=lambda name: name == "push")  # last, since the default bindings sleep on it


def demo(arguments: argparse.Namespace) -> None:
    profile, missed = load_default().profile(), _STROKES
    print("A simulated person wakes gestured, then makes each stroke once.")
    print("These are the default bindings; nothing is sent.\n")
    print(_row("time", "gesture", "score", *(f"in {app}" for app in _APPS)), flush=True)
    for attempt, distance in enumerate(_DISTANCES):
        if attempt:
            print(f"Missed {', '.join(missed)}. The person moves nearer, and tries again.")
        found = _watch(missed, distance, profile)
        if found != [name for name in missed if name in found]:
            raise GesturedError(f"\nThat is wrong: the person made {', '.join(missed)}.")
        if not (missed := [name for name in missed if name not in found]):
            break
    else:
        raise GesturedError(f"\nThat is wrong: {', '.join(missed)} was missed twice.")
    print(f"\nFound all {len(_STROKES)} strokes, once each.")
    if wake := profile.settings.wake:
        print(f"After {wake.gesture}, gestured stays awake until {wake.seconds:g} s pass without a gesture.")
    print("With a webcam, try: gestured run --dry-run")


def _watch(strokes: list[str], distance: float, profile: Profile) -> list[str]:
    """Prints what is recognised, and gives all of it but the palms: any pause with an open hand may count as one."""
    film, found = demo_film([HOLD_PALM, *strokes], distance), []
    with progress("Watching", len(film)) as advance:
        for step in play_frames(Recognizer.from_settings(profile.settings), film):
            for event in step.events:
                if event.gesture != HOLD_PALM:
                    found.append(event.gesture)
                    actions = [describe(profile.bindings.actions_for(event.gesture, app)) for app in _APPS]
                elif step.result.woke:
                    actions = ["wakes"] * len(_APPS)
                else:
                    continue
                print(_row(f"{event.time:.1f} s", event.gesture, f"{event.confidence:.2f}", *actions), flush=True)
            advance(1)
    return found


def _row(time: str, gesture: str, score: str, first_app: str, second_app: str) -> str:
    return f"{time:>6}  {gesture:<21}  {score:<5}  {first_app:<22}  {second_app}"
