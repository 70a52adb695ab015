"""What the daemon knows just now, and the status that it shows of that."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gestured.config import Settings
from gestured.config.bindings import Overlay
from gestured.daemon.channel import Message
from gestured.daemon.choices import Choices
from gestured.daemon.closing import WhyClosed
from gestured.daemon.reports import Reports
from gestured.daemon.saved_state import SavedState, write_state
from gestured.errors import GesturedError
from gestured.recognition.result import State


class LiveState:
    """Any thread may read it. It changes only inside `changing`, where no call to the desktop may be made."""

    def __init__(self, reports: Reports, file: Path, options: Message, aim: Callable[[Settings | None], None]) -> None:
        """After each change `aim` is told the settings to watch with, or None if the camera is to be closed."""
        self.file, self._reports, self._options, self._aim = file, reports, options, aim
        self.lock = threading.RLock()
        self.choices = Choices(SavedState())
        self.closed_for: WhyClosed | None = None
        self.has_asked = False  # whether `closed_for` is known
        self.camera: str | None = None  # its name, while it delivers
        self.loan: str | None = None  # why another program has the camera
        self.borrowers: list[str] = []  # clients that have asked for it
        self.mode: State | None = None  # of the last frame
        self.overlay: Overlay | None = None  # as the app that last had a gesture wants it
        self.overlay_shown = False
        self.problems: dict[str, str] = {}  # by topic
        self._published: Message = {}

    @contextmanager
    def changing(self) -> Iterator["LiveState"]:
        """Holds the lock, then brings the camera and the listeners up to date."""
        with self.lock:
            yield self
            profile = self.choices.profile
            is_off = self.choices.saved.paused or self.closed_for or self.borrowers or not self.has_asked
            self._aim(profile.settings if profile and not is_off else None)
            if self.choices.saved.paused:
                self.has_asked = False
            if (status := self.status()) != self._published:
                self._published = status
                self._reports.publish("status", **status)

    def choose(self, choices: Choices) -> None:
        """And saves them."""
        self.choices = choices
        with self.noting("state"):
            write_state(self.file, choices.saved)

    @contextmanager
    def noting(self, topic: str, advice: str = "") -> Iterator[None]:
        """A failure in the block stands in the status until the block next succeeds."""
        problem = None
        try:
            yield
        except GesturedError as error:
            problem = f"{error}{advice}"
        with self.changing():
            self.set_problem(topic, problem)

    def set_problem(self, topic: str, problem: str | None) -> None:
        if problem is None:
            self.problems.pop(topic, None)
        elif problem != self.problems.get(topic):
            self.problems[topic] = problem
            self._reports.problem(problem)

    def status(self) -> Message:
        config, profile = self.choices.config, self.choices.profile
        loan = f"{self.borrowers[0]} is using the camera" if self.borrowers else self.loan
        states = {
            "paused": self.choices.saved.paused,
            str(self.closed_for): bool(self.closed_for),
            "error": not profile or "camera" in self.problems,
            "lent": bool(loan),
            "starting": not self.camera,
            "disarmed": not self.choices.saved.armed,
        }
        state = next((state for state, holds in states.items() if holds), "watching")
        settings = self.choices.settings
        mode = self.mode or ("asleep" if settings.wake else "awake")
        return {
            "state": state,
            "mode": mode if state in ("watching", "disarmed") else None,
            "sensitivity": profile and settings.sensitivity,
            "profile": profile and profile.name,
            "profiles": list(config.profiles) if config else [],
            "wake": settings.wake and settings.wake.gesture,
            "resumes_at": self.choices.saved.resumes_at,
            "overlay": bool(profile) and (settings.overlay if self.overlay is None else self.overlay),
            "overlay_shown": self.overlay_shown,
            "notices": settings.notices,
            "sound": settings.sound,
            "camera": self.camera,
            "loan": loan,
            "bindings": config and str(config.path.absolute()),
            "options": self._options,
            # The camera's first: it is the cause of the state "error", and the tray has room for only one.
            "problems": [self.problems[topic] for topic in sorted(self.problems, key=lambda each: each != "camera")],
        }
