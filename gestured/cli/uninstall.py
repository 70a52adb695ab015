"""`gestured uninstall`: takes back what gestured has put on this system."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from gestured.cli.options import agrees
from gestured.config import user_file
from gestured.config.starter import schema_file
from gestured.daemon.address import channel_files
from gestured.daemon.channel import quit_if_running
from gestured.daemon.saved_state import state_file
from gestured.desktop import autostart
from gestured.errors import GesturedError
from gestured.teaching.store import Store
from gestured.ui.tones import tone_files


def uninstall(arguments: argparse.Namespace) -> None:
    folder = user_file().parent
    try:
        doomed = _own_files() if arguments.purge else {}
        if doomed:
            print("This deletes:", *(f"  {path}  ({what})" for path, what in doomed.items()), sep="\n")
            if not (arguments.yes or agrees("Delete them?", by_default=False)):
                raise GesturedError('Nothing was changed. "gestured uninstall" keeps them; --purge --yes does not ask.')
        quit_if_running()
        autostart.disable()
        autostart.remove_shortcut()
        _remove_extension()
        _remove([*_leftovers(), *doomed])
        kept = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise GesturedError(f"cannot remove {error.filename}: {error.strerror}") from None
    print("gestured has ended, and no longer starts at login.")
    if kept:
        hint = "" if arguments.purge else '; "gestured uninstall --purge" deletes the bindings and taught gestures'
        print(f"Your files in {folder} stay ({', '.join(kept)}){hint}.")
    print("Remove the program as you installed it, for example: pipx uninstall gestured")


def _own_files() -> dict[Path, str]:
    """What gestured wrote for the user, each with what it is. Clips, models and whatever else lies there are not."""
    store = Store.of_user()
    link = "only the link; what it leads to stays"  # the user's dotfiles, say
    if user_file().parent.is_symlink():
        return {user_file().parent: link}
    files = {user_file(): "your bindings"}
    if store.folder.is_symlink():
        files[store.folder] = link
    else:
        files |= {store.file(name): "a taught gesture" for name in store.names()}
        files |= dict.fromkeys(store.folder.glob("*.forgotten"), "a note of a forgotten gesture")
        files[store.cache] = "what was learnt from them"
    return {path: link if path.is_symlink() else what for path, what in files.items() if os.path.lexists(path)}


def _leftovers() -> list[Path]:
    """File by file: on Windows and macOS they share a folder with the user's bindings."""
    files = [state_file(), schema_file(), *channel_files(), *tone_files().values()]
    if sys.platform == "linux":
        from gestured.desktop.wayland.portal import token_path

        files.append(token_path())
    return files


def _remove_extension() -> None:
    if sys.platform == "linux":
        from gestured.desktop.gnome import extension

        extension.uninstall()


def _remove(files: list[Path]) -> None:
    """And each of gestured's folders that this leaves empty."""
    for file in files:
        file.unlink(missing_ok=True)
    for folder in sorted({folder for file in files for folder in file.parents[:2]}, reverse=True):
        if "gestured" in (folder.name, folder.parent.name):
            with suppress(OSError):  # not empty
                folder.rmdir()
