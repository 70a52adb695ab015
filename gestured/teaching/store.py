"""The folder of taught gestures. It knows their names without numpy, so that quick commands stay quick."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from gestured.atomic_write import write_atomically
from gestured.errors import GesturedError
from gestured.gestures import GESTURES, NAME, NO_GESTURE

_EXAMPLES, _FORGOTTEN = ".npz", ".forgotten"
# What a bindings file reads as "nothing", and what Windows takes for a device.
_RESERVED = re.compile(rf"{NO_GESTURE}|nogesture|none|null|off|con|prn|aux|nul|(com|lpt)\d")


def checked_name(written: str) -> str:
    """`Thumbs-Up` is `thumbs_up`."""
    name = re.sub(r"[\s_-]+", "_", written.strip().lower())
    if not NAME.fullmatch(name):
        raise GesturedError(
            f"{written[:60]!r} cannot name a gesture; use up to 40 of a-z, 0-9 and _, and start with a letter"
        )
    if _RESERVED.fullmatch(name):
        raise GesturedError(f"{name!r} is a reserved word; choose another name")
    return name


@dataclass(frozen=True)
class Store:
    """One file a gesture, so that damage to one costs no other."""

    folder: Path

    @classmethod
    def of_user(cls) -> "Store":
        return cls(platformdirs.user_config_path("gestured", appauthor=False) / "taught")

    @property
    def cache(self) -> Path:
        return self.folder / "learnt.cache"

    def file(self, name: str) -> Path:
        return self.folder / (checked_name(name) + _EXAMPLES)

    def names(self) -> tuple[str, ...]:
        return self._named(_EXAMPLES)

    def gestures(self) -> tuple[str, ...]:
        """The built-in ones, then the user's."""
        return tuple(dict.fromkeys((*GESTURES, *self.names())))

    def forgotten(self) -> tuple[str, ...]:
        """Bindings may still name these, which is no misspelling."""
        known = self.gestures()
        return tuple(name for name in self._named(_FORGOTTEN) if name not in known)

    def keep(self, name: str, content: bytes) -> None:
        try:
            write_atomically(self.file(name), content)
        except OSError as error:
            raise GesturedError(f"cannot write {error.filename}: {error.strerror}") from None
        with suppress(OSError):
            self.file(name).with_suffix(_FORGOTTEN).unlink()

    def content(self, name: str) -> bytes | None:
        """For `restore`. None if it has not been taught."""
        try:
            return self.file(name).read_bytes() if name in self.names() else None
        except OSError as error:
            raise GesturedError(f"cannot read {self.file(name)}: {error.strerror}") from None

    def restore(self, name: str, content: bytes | None) -> None:
        self.forget(name) if content is None else self.keep(name, content)

    def forget(self, name: str) -> None:
        path = self.file(name)
        try:
            if name not in GESTURES:
                path.with_suffix(_FORGOTTEN).touch()
            path.unlink()
            if not self.names():
                self.cache.unlink(missing_ok=True)
        except OSError as error:
            raise GesturedError(f"cannot remove {path}: {error.strerror}") from None

    def _named(self, suffix: str) -> tuple[str, ...]:
        try:
            names = [path.stem for path in self.folder.iterdir() if path.suffix == suffix]
        except (FileNotFoundError, NotADirectoryError):
            return ()
        except OSError as error:
            raise GesturedError(f"cannot read {self.folder}: {error.strerror}") from None
        return tuple(sorted(name for name in names if NAME.fullmatch(name) and not _RESERVED.fullmatch(name)))
