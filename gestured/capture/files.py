"""The check that every recording passes before it is decoded."""

from pathlib import Path

from gestured.errors import GesturedError


def require_content(path: Path) -> None:
    """Decoders say only that they failed; this names a missing, unreadable or empty file."""
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise GesturedError(f"{path}: the file is empty")
    except OSError as error:
        raise GesturedError(f"{path}: {error.strerror}") from None
