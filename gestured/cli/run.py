"""`gestured run`: the daemon."""

import argparse
import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gestured.cli.options import is_video, open_desktop
from gestured.ui.wording import describe_report

if TYPE_CHECKING:
    from gestured.config import Settings
    from gestured.daemon.camera_loop import Recognizer
    from gestured.daemon.channel import Message
    from gestured.daemon.reports import Reports
    from gestured.recognition.result import Result

_ORDERLY_END = 3.0  # seconds
_OVERLAY = (sys.executable, "-P", "-m", "gestured.ui.overlay")


def run(arguments: argparse.Namespace) -> None:
    _end_on_signals()
    with suppress(KeyboardInterrupt):
        from gestured.daemon.footprint import forgo_thread_pools

        forgo_thread_pools()
        _run(arguments)


def _end_on_signals() -> None:
    """In good order, and with success. A second signal does not cut short the release of keys and buttons."""
    first_at = -math.inf

    def end(*_: object) -> None:
        nonlocal first_at
        if time.monotonic() - first_at > _ORDERLY_END:
            first_at = time.monotonic()
            raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, end)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, end)


def _run(arguments: argparse.Namespace) -> None:
    from gestured.daemon.channel import quit_if_running
    from gestured.daemon.daemon import Daemon
    from gestured.daemon.footprint import return_free_memory
    from gestured.daemon.lending import SharedCamera
    from gestured.daemon.overlay_process import showing_overlay
    from gestured.daemon.playback import open_recording
    from gestured.daemon.saved_state import state_file
    from gestured.daemon.server import serving
    from gestured.daemon.supervision import supervised
    from gestured.daemon.watched_config import WatchedConfig
    from gestured.model_folder import Description
    from gestured.teaching.memory import Memory
    from gestured.teaching.store import Store
    from gestured.ui.presenter import presenting

    memory = Memory(Store.of_user())

    def make_recognizer(settings: "Settings") -> "Recognizer":
        from gestured.recognition.recognizer import Recognizer

        return_free_memory()  # what the imports touched would otherwise add to the peak of loading the networks
        return Recognizer.from_settings(settings, memory.taught)

    recording = open_recording(Path(arguments.camera)) if is_video(arguments.camera) else None
    desktop = open_desktop(arguments)
    if arguments.model:
        Description.read(arguments.model)  # unlike a broken bindings file, this is not waited out
    config = WatchedConfig(arguments.config, memory.store, arguments.model)
    options = {
        "camera": str(Path(arguments.camera).absolute()) if recording else arguments.camera,
        "model": arguments.model and str(arguments.model.absolute()),
    }
    daemon = Daemon(config, desktop, make_recognizer, state_file(), memory, options, _explain_miss)
    if arguments.at_login:
        quit_if_running()  # one left from the last login cannot reach this desktop
    with serving(daemon), closing(desktop), _printing(daemon.reports, gestures=not arguments.at_login):
        # Started at login, it must outlast a broken file. A video would be over before that was mended.
        daemon.load(or_wait=not recording and (not arguments.config or arguments.config.exists()))
        with supervised(daemon.is_healthy), presenting(daemon, arguments.config), showing_overlay(daemon, _OVERLAY):
            if recording:
                daemon.play(recording)
            else:
                camera = SharedCamera()
                daemon.watch(
                    lambda choice, *form: camera.open(arguments.camera or choice, *form),
                    or_wait=arguments.at_login,
                    interrupt=camera.interrupt,
                )


def _explain_miss(result: "Result") -> str:
    from gestured.ui.near_miss import hint_for  # at the first miss, so that the start does not wait for it

    return hint_for(result)


@contextmanager
def _printing(reports: "Reports", *, gestures: bool) -> Iterator[None]:
    """Prints on a thread of its own, so that a full or closed pipe does not hold up the daemon."""

    def show() -> None:
        last_status = None
        for report in subscription:
            line = _line_for(report, gestures)
            if report["event"] == "status":
                if line == last_status:  # what changed is not part of the line
                    continue
                last_status = line
            if line:
                with suppress(OSError):
                    print(line, file=sys.stderr if report["event"] == "problem" else sys.stdout, flush=True)

    with reports.subscribe(feedback=gestures) as subscription:
        printer = threading.Thread(target=show, daemon=True)
        printer.start()
        try:
            yield
        finally:
            reports.end()
            printer.join(timeout=2)


def _line_for(report: "Message", gestures: bool) -> str | None:
    """Without `gestures`, nothing tells when or how the user gestured."""
    from gestured.desktop.values import NOTHING_PLAYING

    if not gestures:
        return None if report["event"] in ("gesture", "repeat") else describe_report(report | {"mode": None})
    if report["event"] == "outcome" and report.get("text") == NOTHING_PLAYING.text:
        return f"{report['gesture']}: {NOTHING_PLAYING.text.lower()}"
    return describe_report(report)
