"""`gestured doctor`: tries each thing that gestured needs, and says how to mend what fails."""

import argparse
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from gestured import Recognizer
from gestured.cli.autostart import describe_autostart
from gestured.cli.cameras import check_camera
from gestured.desktop import autostart, choose_desktop
from gestured.desktop.diagnosis import CHECKS
from gestured.errors import GesturedError
from gestured.ui.overlay.windows import describe_overlay
from gestured.user_files import load_bindings

_DISPENSABLE = {"tray", "overlay"}


def doctor(arguments: argparse.Namespace) -> int:
    if arguments.install_gnome_extension:
        from gestured.desktop.gnome.extension import install

        print(f"Installed {install()}. Log out and in to start it.")
        return 0
    with closing(choose_desktop(arguments.desktop)) as desktop:
        if arguments.report:
            from gestured.cli.bug_report import print_report

            print_report(desktop, lambda: load_bindings(arguments.config).profile().settings)
            return 0
        checks: dict[str, Callable[[], str]] = {
            "bindings": partial(_check_bindings, arguments),
            "camera": partial(_check_camera, arguments),
            "models": partial(_check_models, arguments),
            **{name: partial(check, desktop) for name, check in CHECKS.items()},
            "tray": _check_tray,
            "overlay": describe_overlay,
            "autostart": _check_autostart,
        }
        passed = [_report(name, check) for name, check in checks.items()]
    return 0 if all(passed) else 1


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        passed, detail = True, check()
    except GesturedError as error:
        passed, detail = False, str(error)
    verdict = "ok" if passed else "note" if name in _DISPENSABLE else "FAIL"
    label = f"{verdict:<6}{name:<10}"
    print(label + detail.replace("\n", "\n" + " " * len(label)), flush=True)
    return verdict != "FAIL"


def _check_bindings(arguments: argparse.Namespace) -> str:
    return str(load_bindings(arguments.config).path)


def _check_camera(arguments: argparse.Namespace) -> str:
    try:
        settings = load_bindings(arguments.config).profile().settings
    except GesturedError as error:
        raise GesturedError("the bindings choose the camera; mend them first") from error
    return check_camera(settings)


def _check_tray() -> str:
    if sys.platform != "linux":
        return "the system's own"
    from gestured.ui.linux_panel import describe_tray

    return describe_tray()


def _check_autostart() -> str:
    if (entry := autostart.enabled_entry()) and not entry.runs(autostart.login_command()):
        raise GesturedError('the login starts another installation or version; "gestured autostart enable" mends it')
    return describe_autostart()


def _check_models(arguments: argparse.Namespace) -> str:
    try:
        Recognizer()
    except GesturedError as error:
        raise GesturedError(f"{error}\ninstalling gestured again restores the models") from error
    own = None
    with suppress(GesturedError):  # the check of the bindings tells of that
        own = load_bindings(arguments.config).profile().settings.model
    return f"loaded, with {len(Recognizer(model=own).gestures)} gestures from {own}" if own else "loaded"
