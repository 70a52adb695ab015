"""Notices when the bindings file, or one that it includes, has been saved, or a gesture taught or forgotten.

It compares what `stat` says, which follows links and renames, needs no folder to exist, and works on network drives.
The system's change notifications only say when to look.
"""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol

from gestured.config import Config, file_in_use, load, user_file
from gestured.daemon.folder_watch import FolderWatch
from gestured.daemon.workers import Workers
from gestured.gestures import GESTURES

# Seconds.
_POLL_INTERVAL = 0.7  # with the settling, a save counts within one
_NOTIFIED_POLL_INTERVAL = 5.0  # for what notifications miss, such as a save from another computer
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
            if (path := file_in_use()) != user_file():  # a preset, which changes only during an upgrade
                return load(path, gestures, forgotten=forgotten, model=self._model)
            self._path = path  # from now on its absence is a save in progress, not a wish for the default
        return load(self._path, gestures, self._note, forgotten, self._model)

    @contextmanager
    def watching(self, workers: Workers, on_save: Callable[[], None]) -> Iterator[None]:
        """`on_save` is to call `load`."""
        (may_be_saved := threading.Event()).set()
        is_stale = True  # folders may have come or gone, and links moved

        def on_change() -> None:
            nonlocal is_stale
            is_stale = True
            may_be_saved.set()

        def look() -> None:
            nonlocal is_stale
            if is_stale:
                is_stale = False
                folders.watch(self._as_read)
            if self.was_saved():
                on_save()
                on_change()  # it may include other files now

        with closing(FolderWatch(on_change)) as folders:
            workers.whenever(may_be_saved, look, lambda: _NOTIFIED_POLL_INTERVAL if folders.active else _POLL_INTERVAL)
            yield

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
