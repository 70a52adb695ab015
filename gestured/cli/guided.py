"""What the commands that lead the user in front of the camera share."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress

from gestured.cli.borrowing import camera_frames, open_source
from gestured.ui.guide.guide import Guide
from gestured.ui.guide.page import GuidePage
from gestured.ui.guide.step import Step
from gestured.ui.guide.terminal import follow_in_terminal
from gestured.ui.window.loop import NoDisplay, display, show
from gestured.ui.window.watcher import Watcher


def open_display(stack: ExitStack, arguments: argparse.Namespace) -> bool:
    """Whether a window can be shown, until the stack is closed."""
    with suppress(NoDisplay):
        if not arguments.terminal:
            stack.enter_context(display())
            return True
    return False


def lead(steps: Sequence[Step], watcher: Watcher, camera: str | None, command: str, heading: str = "") -> bool:
    """In a window with that `heading`, or without one in the terminal. False if the user gave up, or a video ended."""
    guide = Guide(watcher, steps)
    with closing(open_source(camera, watcher.settings, command)) as source:
        if heading:
            show(GuidePage(guide, heading), command, source, watcher)
        else:
            follow_in_terminal(guide, camera_frames(source, watcher.wants), watcher)
    return guide.is_over
