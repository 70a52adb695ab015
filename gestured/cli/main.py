"""The entry point."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gestured.cli.parser import make_parser
from gestured.errors import GesturedError


def main(argv: Sequence[str] | None = None) -> int:
    parser = make_parser()
    arguments = parser.parse_args(argv)
    if "function" not in arguments:
        parser.print_help(sys.stderr)
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console can show every name or text
    try:
        if arguments.command in ("setup", "calibrate", "teach", "practice"):  # `run` does, once it handles signals
            from gestured.daemon.footprint import forgo_thread_pools

            forgo_thread_pools()
        module, function = arguments.function.split(".")
        status = getattr(import_module(f"gestured.cli.{module}"), function)(arguments) or 0
        if sys.stdout:  # pythonw has none
            sys.stdout.flush()
        return status
    except GesturedError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would complain of what it cannot flush at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
