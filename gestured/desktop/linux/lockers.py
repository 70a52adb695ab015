"""Finds screen lockers that tell nobody: while one of these runs, keys would land in its password field."""

import os
import time
from pathlib import Path

LOCKERS = ("swaylock", "hyprlock", "gtklock", "waylock", "i3lock", "xsecurelock", "xtrlock", "xlock")
_YOUTH = 10.0  # seconds in which a new process may still become a locker, as a script that ends in `exec` does


class Lockers:
    def __init__(self) -> None:
        self._pids: set[str] = set()
        self._young: dict[str, float] = {}
        self._running: set[str] = set()

    def any_running(self) -> bool:
        """Reads only young processes and known lockers: reading all of them each second would not be idle."""
        now = time.monotonic()
        pids = set(os.listdir("/proc"))  # noqa: PTH208 (a Path for each would cost more than all the rest)
        new = set(filter(str.isdigit, pids - self._pids))
        if self._pids:
            self._young = {pid: born for pid, born in self._young.items() if pid in pids and now - born < _YOUTH}
            self._young |= dict.fromkeys(new, now)
        self._pids = pids
        self._running = set(filter(_is_our_locker, new | self._young.keys() | self._running))
        return bool(self._running)


def _is_our_locker(pid: str) -> bool:
    process = Path("/proc", pid)
    try:
        head, _, tail = (process / "stat").read_text(errors="replace").rpartition(") ")
        # NixOS runs programs as .NAME-wrapped, which the kernel cuts to 15 characters.
        name = head.partition("(")[2].lstrip(".").partition("-wr")[0]
        return name in LOCKERS and not tail.startswith("Z") and process.stat().st_uid == os.getuid()
    except OSError:  # it has just ended
        return False
