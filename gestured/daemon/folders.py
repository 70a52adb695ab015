"""Where the daemon keeps things."""

import os
from pathlib import Path


def state_folder() -> Path:
    import platformdirs  # here, because `gestured status` is quicker without it and seldom needs it

    return platformdirs.user_state_path("gestured", appauthor=False)


def runtime_folder() -> Path:
    """Never the shared temporary folder, where another user could take the name first."""
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    return Path(runtime, "gestured") if runtime else state_folder()
