"""The commands that talk to a running daemon."""

import argparse
import json

from gestured.daemon.channel import ask, ask_to_quit, events
from gestured.ui.wording import describe_status

_DETAILS = ("camera", "bindings", "last_gesture")


def status(arguments: argparse.Namespace) -> None:
    status = ask("status")
    if arguments.json:
        print(json.dumps(status))
    else:
        sources = [f"{name.replace('_', ' ')}: {status[name]}" for name in _DETAILS if status[name]]
        print(describe_status(status), *sources, *status["problems"], sep="\n")


def send(arguments: argparse.Namespace) -> None:
    status = ask(arguments.command, getattr(arguments, "value", ""))
    print(describe_status(status), *status["problems"], sep="\n")


def profile(arguments: argparse.Namespace) -> None:
    if arguments.value is not None:
        send(arguments)
        return
    status = ask("status")
    for name in status["profiles"]:
        print("*" if name == status["profile"] else " ", name)


def print_events(arguments: argparse.Namespace) -> None:
    for event in events():
        print(json.dumps(event), flush=True)


def end(arguments: argparse.Namespace) -> None:
    ask_to_quit()
