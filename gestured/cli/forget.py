"""`gestured forget`."""

import argparse
import sys
from contextlib import suppress

from gestured.config.file_syntax import gesture_named
from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.teaching.store import Store, checked_name
from gestured.user_files import load_bindings


def forget(arguments: argparse.Namespace) -> None:
    store = Store.of_user()
    name = checked_name(arguments.name)
    with suppress(GesturedError):
        name = gesture_named(name, store.gestures())
    if name not in store.names():
        raise GesturedError(f"{name} was not taught; taught gestures: {', '.join(store.names()) or 'none'}")
    store.forget(name)
    print(f"{name} is as it was built in again." if name in GESTURES else f"Forgot {name}.", flush=True)
    with suppress(GesturedError):  # "gestured check" tells of other mistakes
        for warning in load_bindings().warnings:
            print(warning, file=sys.stderr)
