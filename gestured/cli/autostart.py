"""`gestured autostart`."""

import argparse

from gestured.cli.parsing import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser("autostart", help="start gestured at login, or no longer")
    parser.add_argument("change", nargs="?", choices=("enable", "disable"), help="without it, say how things stand")
    parser.set_defaults(run=_autostart)


def describe_autostart() -> str:
    from gestured.desktop import autostart

    if entry := autostart.enabled_entry():
        return f"starts at login, by {entry.describe()}"
    return 'does not start at login; "gestured autostart enable" changes that'


def _autostart(arguments: argparse.Namespace) -> None:
    from gestured.desktop import autostart

    if arguments.change == "enable":
        autostart.enable()
    elif arguments.change == "disable":
        autostart.disable()
    print("gestured", describe_autostart())
