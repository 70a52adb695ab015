"""Installs the Shell extension that names the focused window."""

import ast
import json
import re
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from gestured.atomic_write import write_atomically
from gestured.desktop.programs import output_of
from gestured.desktop.values import DesktopError

UUID = "focus@gestured"
_ENABLED = ("org.gnome.shell", "enabled-extensions")
_PATIENCE = 60.0  # seconds
_FIRST_WITH_MODULES = 45
_YEARS_OF_UPGRADES = 5  # the Shell refuses an extension that does not list its version, and has two a year

_AS_MODULE = """import Gio from 'gi://Gio';
import * as Keyboard from 'resource:///org/gnome/shell/ui/status/keyboard.js';
BODY
export default FocusExtension;
"""
_AS_SCRIPT = """const Gio = imports.gi.Gio;
const Keyboard = imports.ui.status.keyboard;
BODY
function init() { return new FocusExtension(); }
"""


def folder() -> Path:
    return platformdirs.user_data_path() / "gnome-shell" / "extensions" / UUID


def install() -> Path:
    """Installs and enables it for this user. The Shell loads it at the next login."""
    version = int(re.findall(r"\d+", _run("gnome-shell", "--version"))[0])
    try:
        for name, text in files_for(version).items():
            write_atomically(folder() / name, text.encode())
    except OSError as error:
        raise DesktopError(f"cannot write {folder()}: {error.strerror}") from error
    if UUID not in (enabled := _enabled()):
        _run("gsettings", "set", *_ENABLED, repr([*enabled, UUID]))
    return folder()


def uninstall() -> None:
    if folder().exists():
        shutil.rmtree(folder())
        with suppress(DesktopError):  # GNOME itself may have gone
            _run("gsettings", "set", *_ENABLED, repr([other for other in _enabled() if other != UUID]))


def files_for(version: int) -> dict[str, str]:
    body = Path(__file__).with_suffix(".js").read_text()
    if version >= _FIRST_WITH_MODULES:
        script = _AS_MODULE.replace("BODY", body)
        versions = range(version, version + 2 * _YEARS_OF_UPGRADES)
    else:
        script = _AS_SCRIPT.replace("BODY", body)
        versions = range(version, _FIRST_WITH_MODULES)
    metadata = {
        "uuid": UUID,
        "name": "gestured",
        "description": "Tells gestured which application has the focus, and which keyboard layout is in force.",
        "shell-version": list(map(str, versions)),
    }
    return {"extension.js": script, "metadata.json": json.dumps(metadata, indent=2)}


def _enabled() -> list[str]:
    return ast.literal_eval(_run("gsettings", "get", *_ENABLED).removeprefix("@as "))


def _run(*command: str) -> str:
    try:
        return output_of(*command, patience=_PATIENCE)
    except DesktopError as error:
        raise DesktopError(f"the extension needs GNOME Shell: {error}") from error
