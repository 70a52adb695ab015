"""The commands that talk to a running daemon."""

import argparse
import json

from gestured.cli.parsing import Commands
from gestured.gestures import SENSITIVITIES
from gestured.ui.wording import describe_status

_SWITCHES = {
    "resume": "open the camera and watch again",
    "toggle": "pause, or resume if paused",
    "disarm": "keep watching, but ignore every gesture except one that arms",
    "arm": "act on gestures again",
}
_DETAILS = ("camera", "bindings", "last_gesture")


def register(commands: Commands) -> None:
    parser = commands.add_parser("status", help="show what the daemon is doing")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=_status)

    parser = commands.add_parser("pause", help="close the camera, until resume")
    parser.add_argument("--for", dest="value", default="", metavar="MINUTES", help="resume by itself after this long")
    parser.set_defaults(run=_send, command="pause")

    for name, summary in _SWITCHES.items():
        commands.add_parser(name, help=summary).set_defaults(run=_send, command=name, value="")

    parser = commands.add_parser("sensitivity", help="set how readily gestures are recognised")
    parser.add_argument("value", type=str.lower, choices=SENSITIVITIES)
    parser.set_defaults(run=_send, command="sensitivity")

    parser = commands.add_parser("profile", help="switch to a profile, or list them")
    parser.add_argument("value", nargs="?", metavar="NAME", help='"default" is the file without any profile')
    parser.set_defaults(run=_profile, command="profile")

    commands.add_parser("events", help="print what happens, as JSON lines").set_defaults(run=_events)
    commands.add_parser("quit", help="end the daemon").set_defaults(run=_quit)


def _status(arguments: argparse.Namespace) -> None:
    from gestured.daemon.channel import ask

    status = ask("status")
    if arguments.json:
        print(json.dumps(status))
    else:
        sources = [f"{name.replace('_', ' ')}: {status[name]}" for name in _DETAILS if status[name]]
        print(describe_status(status), *sources, *status["problems"], sep="\n")


def _send(arguments: argparse.Namespace) -> None:
    from gestured.daemon.channel import ask

    status = ask(arguments.command, arguments.value)
    print(describe_status(status), *status["problems"], sep="\n")


def _profile(arguments: argparse.Namespace) -> None:
    from gestured.daemon.channel import ask

    if arguments.value is not None:
        _send(arguments)
        return
    status = ask("status")
    for name in status["profiles"]:
        print("*" if name == status["profile"] else " ", name)


def _events(arguments: argparse.Namespace) -> None:
    from gestured.daemon.channel import events

    for event in events():
        print(json.dumps(event), flush=True)


def _quit(arguments: argparse.Namespace) -> None:
    from gestured.daemon.channel import ask_to_quit

    ask_to_quit()
