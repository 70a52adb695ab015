"""What the commands and the tray take from the user's folder: the bindings, and the taught gestures."""

import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gestured.config import Config, Profile, file_in_use, load
from gestured.daemon.choices import Choices
from gestured.daemon.saved_state import SavedState, read_state, state_file
from gestured.errors import GesturedError
from gestured.teaching.store import Store

if TYPE_CHECKING:
    from gestured.recognition.taught import Taught


def gesture_names() -> tuple[str, ...]:
    """With those of the user's model, unless the bindings file is broken."""
    with suppress(GesturedError):
        return load_bindings().gestures
    return Store.of_user().gestures()


def load_bindings(path: Path | None = None, model: Path | None = None, to_be_taught: Collection[str] = ()) -> Config:
    """That file, or the one in use. It may name the user's taught gestures."""
    store = Store.of_user()
    return load(path or file_in_use(), (*store.gestures(), *to_be_taught), forgotten=store.forgotten(), model=model)


def taught_gestures() -> "Taught | None":
    """One that cannot be used is reported, and left out."""
    from gestured.teaching.memory import Memory  # with numpy, which quick commands do without

    memory = Memory(Store.of_user())
    memory.refresh()
    for problem in memory.problems:
        print(problem, file=sys.stderr)
    return memory.taught


def profile_in_force(config: Config) -> Profile:
    """As the daemon has it, or would: with the profile and the sensitivity that were last chosen."""
    saved = SavedState()
    with suppress(GesturedError):  # the daemon reports a damaged state
        saved = read_state(state_file())
    profile = Choices(saved).with_config(config).profile
    assert profile
    return profile
