"""Notices when the bindings file, or one that it includes, has been saved, or a gesture taught or forgotten.

It compares what `stat` says. Unlike change notifications that follows links and renames, needs no folder to exist,
and works on network drives.
"""

import time
from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from gestured.config import Config, file_in_use, load, user_file
from gestured.gestures import GESTURES

# Seconds. Together they make a save count within one.
POLL_INTERVAL = 0.7
_SETTLING = 0.2  # for which a changed file must stay the same

_Stamp = tuple[int, int, int, int] | None


class TaughtNames(Protocol):
    @property
    def folder(self) -> Path: ...

    def gestures(self) -> Collection[str]: ...

    def forgotten(self) -> Collection[str]: ...


class WatchedConfig:
    def __init__(self, path: Path | None, taught: TaughtNames | None = None, model: Path | None = None) -> None:
        """Without a path: the user's file, and the default preset until there is one. `model` beats the file's."""
        self._path = path
        self._taught = taught
        self._model = model
        self._as_read: dict[Path, _Stamp] = {}

    def load(self) -> Config:
        self._as_read = {}
        gestures: Collection[str] = GESTURES
        forgotten: Collection[str] = ()
        if self._taught:
            self._note(self._taught.folder)  # files are renamed into it, which changes the folder
            gestures, forgotten = self._taught.gestures(), self._taught.forgotten()
        if self._path is None:
            self._note(user_file())
            if (path := file_in_use()) != user_file():
                return load(path, model=self._model)
            self._path = path  # from now on its absence is a save in progress, not a wish for the default
        return load(self._path, gestures, self._note, forgotten, self._model)

    def was_saved(self) -> bool:
        """Whether something has changed since `load`. If so, it waits a moment to see that the writing has ended."""
        if (seen := self._stamps()) == self._as_read:
            return False
        time.sleep(_SETTLING)
        return self._stamps() == seen

    def _stamps(self) -> dict[Path, _Stamp]:
        return {path: _stamp(path) for path in self._as_read}

    def _note(self, path: Path) -> None:
        self._as_read.setdefault(path, _stamp(path))


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
