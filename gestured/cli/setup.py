"""`gestured setup`: from a fresh install to the first gesture."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from gestured.cli.autostart import describe_autostart, start_daemon
from gestured.cli.borrowing import follow_the_daemon
from gestured.cli.calibrate import lead_through_fitting
from gestured.cli.cameras import check_camera
from gestured.cli.guided import open_display
from gestured.cli.options import agrees, is_video
from gestured.config import Profile, Settings
from gestured.daemon.channel import ask, events
from gestured.desktop import autostart
from gestured.desktop.chooser import detect
from gestured.errors import GesturedError
from gestured.ui.captions import name_actions, name_gesture
from gestured.ui.guide.offer import OfferStep
from gestured.ui.guide.step import Prompt, Row
from gestured.ui.guide.try_out import EVERYDAY_GESTURES
from gestured.ui.guide.waking import WakeStep
from gestured.ui.instructions import instruction
from gestured.ui.window.watcher import Watcher
from gestured.ui.wording import describe_status
from gestured.user_files import taught_gestures

_GESTURE_PATIENCE = 60.0  # seconds
_KEYS = "The desktop will ask whether gestured may control the keyboard and pointer; it needs that to press keys."
_PERMISSIONS = {
    "gnome": f'{_KEYS} Switch on "Allow remote interaction", and press Share. No picture of the screen is shared.',
    "kde": f"{_KEYS} Allow it.",
    "macos": "macOS will ask for the camera. To let gestured press keys, allow it under Privacy & Security, "
    "Accessibility.",
}


def setup(arguments: argparse.Namespace) -> None:
    profile, desktop = follow_the_daemon(arguments), detect()
    with ExitStack() as stack:
        has_window = not arguments.yes and open_display(stack, arguments)
        starts = has_window and _in_a_window(arguments, profile, desktop)
    if not has_window:
        _in_the_terminal(arguments, profile.settings, desktop)
    elif starts:  # only now that the window has let go of the camera
        _start()
        print("gestured is running, and", describe_autostart())
    print(
        '"gestured check" lists what each gesture does, "gestured edit" changes it, "gestured uninstall" undoes this.'
    )


def _in_a_window(arguments: argparse.Namespace, profile: Profile, desktop: str) -> bool:
    """Whether the user wants gestured to be started."""
    settings, answers = profile.settings, []
    watcher = Watcher(settings, taught_gestures())
    text = _PERMISSIONS.get(desktop, "gestured waits in the background. Its icon in the tray can pause it.")
    more = Prompt("There is more", '"gestured practice" shows every gesture, and "gestured check" what each does.')
    start = OfferStep("All set", text, "Start gestured", lambda: answers.append(True), "", _reminders(profile), more)
    offers = [*(OfferStep(*offer) for offer in _offers(desktop)), start]
    first = [WakeStep(settings)]
    lead_through_fitting(arguments, watcher, EVERYDAY_GESTURES, "gestured setup", "Set up gestured", first, offers)
    return any(answers)


def _reminders(profile: Profile) -> tuple[Row, ...]:
    """The wake, and some gestures that the window has not shown."""
    notes = {profile.settings.wake.gesture: "Wakes it"} if profile.settings.wake else {}
    for gesture in ("push", "point", "slide_vertical"):
        if (binding := profile.bindings.find(gesture)) and binding.actions:
            notes.setdefault(gesture, name_actions(list(map(str, binding.actions)), binding.label).text)
    return tuple(Row(name_gesture(name).text, note, symbol=name_gesture(name).symbol) for name, note in notes.items())


def _in_the_terminal(arguments: argparse.Namespace, settings: Settings, desktop: str) -> None:
    print("Camera:", check_camera(settings, None if is_video(arguments.camera) else arguments.camera))
    print("Its pictures never leave this machine, and are never stored.")
    if desktop in _PERMISSIONS:
        print(_PERMISSIONS[desktop])
    for question, reason, _, accept, _ in _offers(desktop):
        if arguments.yes or agrees(f"{reason} {question}", by_default=True):
            accept()
    print("gestured", describe_autostart())
    if arguments.yes or agrees("Turn the camera on now, and try a gesture?", by_default=True):
        _start()
        _first_gesture(settings)


def _offers(desktop: str) -> Iterator[tuple[str, str, str, Callable[[], object], str]]:
    """Each is the question, its reason, the yes, what that does, and a symbol."""
    if desktop == "gnome":
        from gestured.desktop.gnome import extension

        reason = "Bindings for single apps need a small GNOME extension, which starts at your next login."
        if not extension.folder().exists():
            yield "Install the extension?", reason, "Install it", extension.install, "tab"
    if not autostart.is_enabled():
        reason = "While gestured watches, the camera's light is on. It gives way to a video call."
        yield "Start at every login?", reason, "Start at login", autostart.enable, "launch"


def _start() -> None:
    autostart.add_shortcut()
    start_daemon()
    ask("resume")


def _first_gesture(settings: Settings) -> None:
    wake, is_told = settings.wake, False
    for report in events(for_seconds=_GESTURE_PATIENCE):
        match report:
            case {"event": "gesture", "gesture": gesture}:
                if wake and gesture == wake.gesture:
                    print(f"That woke it: other gestures count for {wake.seconds:g} s after it, and after each other.")
                print(f'Saw {gesture}. gestured goes on watching; "gestured pause" closes the camera.')
                print('If it misses some of your gestures, "gestured calibrate" fits them to you.')
                return
            case {"state": "error", "problems": problems}:
                raise GesturedError("\n".join(problems))
            case {"state": "watching"}:
                if not is_told:
                    print(
                        "Sit about an arm's length from the camera.",
                        instruction(wake.gesture if wake else "palm_to_fist"),
                        flush=True,
                    )
                is_told = True
            case {"event": "status"}:
                print(describe_status(report), flush=True)
    raise GesturedError('No gesture was seen; gestured goes on watching. Try more light, or "gestured doctor".')
