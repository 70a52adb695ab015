"""`gestured start` and `gestured autostart`."""

import argparse
import time

from gestured.daemon.channel import status_if_running
from gestured.desktop import autostart
from gestured.errors import GesturedError

_START_PATIENCE = 60.0  # seconds


def start_daemon() -> None:
    """Unless one runs. Returns once it has read the bindings."""
    if not status_if_running():
        autostart.start()
    deadline = time.monotonic() + _START_PATIENCE
    while not ((status := status_if_running()) and (status["profile"] or status["problems"])):
        if time.monotonic() > deadline:
            raise GesturedError('gestured did not start; "gestured run" shows why')
        time.sleep(0.2)


def describe_autostart() -> str:
    if entry := autostart.enabled_entry():
        return f"starts at login, by {entry.describe()}"
    return 'does not start at login; "gestured autostart enable" changes that'


def start(arguments: argparse.Namespace) -> None:
    start_daemon()
    print('gestured is running; "gestured status" tells more')


def change(arguments: argparse.Namespace) -> None:
    if arguments.change == "enable":
        autostart.enable()
    elif arguments.change == "disable":
        autostart.disable()
    print("gestured", describe_autostart())
