"""The `model` setting. It is read before the rest of the file, since it says which gestures there are."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from gestured.config.action_syntax import is_none
from gestured.config.document import Node, Pairs
from gestured.config.mistakes import Mistake, Place, mistake
from gestured.config.profiles import Config
from gestured.config.shapes import bare, text
from gestured.errors import GesturedError
from gestured.gestures import GESTURES
from gestured.model_folder import DESCRIPTION_FILE, Description


def chosen_model(root: Node, before_reading: Callable[[Path], object]) -> tuple[Path | None, tuple[str, ...]]:
    """The folder that a file names, and its gestures."""
    pairs = root.pairs if isinstance(root, Pairs) else []
    node = next((value for key, value in pairs if bare(key.text) == "model"), None)
    if node is None or is_none(node):
        return None, GESTURES
    written = text("a folder").read(node)
    folder = (node.place.file.parent / os.path.expanduser(written)).absolute()  # noqa: PTH111 (as for an include)
    before_reading(folder / DESCRIPTION_FILE)
    try:
        return folder, Description.read(folder).gestures
    except GesturedError as error:
        raise mistake(node.place, str(error)) from None


def unreachable_wakes(config: Config, recognised: Collection[str]) -> Iterator[Mistake]:
    for wake in sorted({each.settings.wake.gesture for each in config.profiles.values() if each.settings.wake}):
        if wake not in recognised:
            cause = f'warning: the model has no {wake}, so nothing wakes gestured; set "wake" to one of its gestures'
            yield Mistake(Place(config.path), cause)
