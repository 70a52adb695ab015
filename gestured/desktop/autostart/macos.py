"""gestured.app, and the LaunchAgent that opens it.

macOS grants the camera and Accessibility to the signed app that started a process, and refuses the camera to one
that gives no reason for it. A terminal's permissions would therefore not reach a bare Python started at login.
"""

import os
import plistlib
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from gestured.atomic_write import write_atomically
from gestured.desktop.programs import output_of
from gestured.desktop.values import DesktopError

_IDENTITY = {
    "CFBundleIdentifier": "local.gestured",
    "CFBundleName": "gestured",
    "LSUIElement": True,  # no icon in the Dock
    "NSCameraUsageDescription": "gestured watches for your hand gestures. No picture is stored or sent.",
}
# An AppleScript applet is the one native, signable program that every Mac can make without a compiler.
_APPLET = 'do shell script "/bin/sh " & quoted form of POSIX path of (path to resource "start.sh")'
_SCRIPT = Path("Contents/Resources/start.sh")
_PATIENCE = 60.0  # seconds


class AppBundle:
    def __init__(self) -> None:
        self.path = Path.home() / "Applications/gestured.app"
        self.opener = ["/usr/bin/open", "-g", str(self.path)]

    def runs(self, command: Sequence[str]) -> bool:
        return (self.path / _SCRIPT).exists() and (self.path / _SCRIPT).read_bytes() == _script(command)

    def add(self, command: Sequence[str]) -> None:
        if self.runs(command):
            return  # a new signature would lose the permissions that it has
        if self.path.exists() and not (self.path / _SCRIPT).exists():
            raise DesktopError(f"{self.path} was not made by gestured; move it away first")
        self.path.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=self.path.parent) as folder:
            _build(built := Path(folder, self.path.name), command)
            self.remove()
            built.rename(self.path)

    def remove(self) -> None:
        if (self.path / _SCRIPT).exists():
            shutil.rmtree(self.path)

    def open(self) -> None:
        output_of(*self.opener, patience=_PATIENCE)


class LaunchAgent:
    def __init__(self) -> None:
        self.path = Path.home() / "Library/LaunchAgents/gestured.plist"
        self._app = AppBundle()

    def describe(self) -> str:
        return f"{self.path}, which opens {self._app.path}"

    def is_enabled(self) -> bool:
        return self.path.exists()

    def runs(self, command: Sequence[str]) -> bool:
        return self.path.read_bytes() == self._content() and self._app.runs(command)

    def enable(self, command: Sequence[str]) -> None:
        self._app.add(command)
        write_atomically(self.path, self._content())

    def disable(self) -> None:
        self.path.unlink(missing_ok=True)

    def _content(self) -> bytes:
        agent = {"ProgramArguments": self._app.opener, "RunAtLoad": True, "LimitLoadToSessionType": "Aqua"}
        return plistlib.dumps({"Label": "gestured", **agent})


def _build(app: Path, command: Sequence[str]) -> None:
    output_of("osacompile", "-o", str(app), "-e", _APPLET, patience=_PATIENCE)
    info = app / "Contents/Info.plist"
    info.write_bytes(plistlib.dumps(plistlib.loads(info.read_bytes()) | _IDENTITY))
    (app / _SCRIPT).write_bytes(_script(command))
    (app / "Contents/Resources/Scripts/main.scpt").chmod(0o444)  # or the applet saves itself, and breaks the seal
    output_of("codesign", "--force", "--sign", "-", str(app), patience=_PATIENCE)


def _script(command: Sequence[str]) -> bytes:
    """Starts the daemon again after a crash. It never fails, since the applet would show that in a dialog."""
    return os.fsencode(
        'exec > "$HOME/Library/Logs/gestured.log" 2>&1\n'
        f"while test -x {shlex.quote(command[0])} && ! {shlex.join(command)}; do sleep 10; done\n"
    )
