"""Sets up the user's folder for editing."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from gestured.config.loading import user_file
from gestured.config.schema import json_schema
from gestured.errors import GesturedError
from gestured.gestures import GESTURES

_STARTER = Path(__file__).with_name("starter.yaml")


def schema_file() -> Path:
    return user_file().with_suffix(".schema.json")


def prepare_user_file(gestures: Collection[str] = GESTURES) -> Path:
    """Creates the bindings file if there is none, and renews the schema beside it. An existing file is not touched."""
    path = user_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), path.open("xb") as file:
            file.write(_STARTER.read_bytes())
    except OSError as error:
        raise GesturedError(f"cannot create {path}: {error.strerror}") from None
    with suppress(OSError):  # in a read-only folder the user goes without completion
        schema_file().write_text(json_schema(gestures), encoding="utf-8")
    return path
