"""A folder for each class, as `gestured record` writes: CLASS/PERSON/clip.mp4, or CLASS/clip.mp4."""

import math
from pathlib import Path

from gestured.capture import tracks
from gestured.errors import GesturedError
from gestured.evaluation.labels import Clip
from gestured.gestures import NO_GESTURE
from gestured.training.datasets.names import class_named

_SUFFIXES = {tracks.SUFFIX, ".3gp", ".avi", ".gif", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".webm", ".wmv"}


def read_class_folders(root: Path) -> list[Clip]:
    clips = []
    for file in sorted(file for folder in root.iterdir() if folder.is_dir() for file in folder.rglob("*")):
        folders = file.parent.relative_to(root).parts
        is_hidden = any(name.startswith((".", "__MACOSX")) for name in (*folders, file.name))
        if file.suffix.lower() in _SUFFIXES and not is_hidden:
            try:
                name = class_named(folders[0])
            except GesturedError as error:
                raise GesturedError(f"{root / folders[0]}: {error}") from None
            person = "".join(folders[1:2]).casefold()
            clips.append(Clip(name, file, 0, math.inf, () if name == NO_GESTURE else (name,), person=person))
    return clips
