"""The daemon: it takes commands, and connects the camera loop, the bindings and the dispatcher."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from gestured.actions import made_of
from gestured.capture.devices import CameraTaken
from gestured.config import Config, Settings
from gestured.config.bindings import Overlay
from gestured.config.warnings import dead_ends
from gestured.daemon.camera_loop import CameraLoop, FrameSource, OpenCamera, Recognizer
from gestured.daemon.channel import Message
from gestured.daemon.choices import Choices
from gestured.daemon.closing import ClosingRule
from gestured.daemon.continuous.output import steering_settings
from gestured.daemon.dispatcher import Dispatcher
from gestured.daemon.feedback import Feedback
from gestured.daemon.live_state import LiveState
from gestured.daemon.playback import TrackPlayback
from gestured.daemon.reports import Reports
from gestured.daemon.saved_state import SavedState, read_state
from gestured.daemon.watched_config import WatchedConfig
from gestured.daemon.workers import Workers
from gestured.desktop import Desktop
from gestured.errors import GesturedError
from gestured.recognition.result import Result, State


class TaughtMemory(Protocol):
    """The taught gestures that `make_recognizer` uses."""

    problems: list[str]

    def refresh(self) -> bool:
        """Whether they have changed. It may take some seconds."""


class Daemon:
    """Any thread may call `command`."""

    def __init__(
        self,
        config: WatchedConfig,
        desktop: Desktop,
        make_recognizer: Callable[[Settings], Recognizer],
        state_file: Path,
        memory: TaughtMemory | None = None,
        options: Message | None = None,
        explain_miss: Callable[[Result], str] = lambda result: "",
    ) -> None:
        """`options` are those of the command line that beat the bindings file. They are only shown in the status."""
        self.reports = Reports()
        self._config, self._desktop, self._memory = config, desktop, memory
        self._camera_loop = CameraLoop(self, make_recognizer)
        self._state = LiveState(self.reports, state_file, options or {}, self._camera_loop.aim)
        self._dispatcher = Dispatcher(desktop, self.reports, lambda: self._state.choices, self.command)
        self._feedback = Feedback(desktop, self.reports, lambda: self._state.choices, self._on_overlay, explain_miss)
        self._closing_rule = ClosingRule(desktop)
        self._workers = Workers(on_failure=self._camera_loop.stop)
        self._needs_preparing = threading.Event()
        self._needs_recalling = threading.Event()
        self._needs_checking = threading.Event()

    def load(self, *, or_wait: bool) -> None:
        """Reads the saved state and the bindings. With `or_wait`, a broken file is waited out instead of raised."""
        with self._state.changing() as state:
            try:
                state.choices = Choices(read_state(state.file))
            except GesturedError as error:
                state.choices = Choices(SavedState(paused=True))  # the file may have held a pause
                state.set_problem("state", f'{error}, so gestured starts paused; "gestured resume" mends it')
            if or_wait:
                self._reload()
            else:
                self._adopt(self._config.load())
        self._recall()

    def watch(
        self, open_camera: OpenCamera, *, or_wait: bool = False, interrupt: Callable[[], None] = lambda: None
    ) -> None:
        """Runs until `quit`. Call it on the main thread: macOS asks for the camera nowhere else.

        `interrupt` has the open camera's `read` return soon.
        """
        self._camera_loop.interrupt = interrupt
        with self._running():
            self._camera_loop.watch(open_camera, or_wait)

    def play(self, recording: FrameSource | TrackPlayback) -> None:
        """Runs until `quit`, or until the recording and the actions that it started have ended."""
        with self._running():
            self._camera_loop.play(recording)
            self._dispatcher.finish_lists()

    def command(self, name: str, value: str = "") -> Message:
        """Carries out a command, and returns the status."""
        with self._state.changing() as state:
            name = {"toggle": "resume" if state.choices.saved.paused else "pause"}.get(name, name)
            match name:
                case "pause" | "resume":
                    state.choose(state.choices.with_pause(name == "pause", minutes=value))
                    self._needs_checking.set()
                case "arm" | "disarm":
                    state.choose(state.choices.with_armed(name == "arm"))
                case "sensitivity":
                    state.choose(state.choices.with_sensitivity(value))
                case "profile":
                    state.choose(state.choices.with_profile(value))
                    self._on_new_bindings()
                case "sleep":
                    self._camera_loop.sleep()
                case "pointer":
                    raise GesturedError("the pointer moves only with a pointing hand")
                case "quit":
                    self._camera_loop.stop()
                case _ if name != "status":
                    raise GesturedError(f'unknown command "{name}"')
        if name in ("pause", "quit"):
            self._dispatcher.stop_all()
        elif name == "disarm":
            self._dispatcher.stop_others()
        elif name in ("sleep", "profile"):
            self._dispatcher.let_go()
        if name == "pause":
            self._camera_loop.wait_until_closed()
        with self._state.lock:
            return self._state.status() | {"last_gesture": self._dispatcher.last_gesture}

    @contextmanager
    def lending(self, borrower: str) -> Iterator[None]:
        """The camera is closed meanwhile. Unlike a pause this is never saved, so it cannot outlast its borrower."""
        with self._state.changing() as state:
            state.borrowers.append(borrower)
        try:
            self._dispatcher.stop_all()
            self._camera_loop.wait_until_closed()
            yield
        finally:
            with self._state.changing() as state:
                state.borrowers.remove(borrower)

    @contextmanager
    def following(self) -> Iterator[Iterator[Message]]:
        """The status, and then every report and all feedback until the block ends."""
        with self.reports.subscribe(feedback=True) as reports:
            yield itertools.chain([{"event": "status", **self.command("status")}], reports)

    def is_healthy(self) -> bool:
        with self._state.lock:  # a deadlock stops the caller here, which is the right answer too
            return not self._camera_loop.hangs

    def on_result(self, result: Result) -> bool:
        self._set_mode(result.state)
        self._feedback.see(result)
        return self._dispatcher.dispatch(result)

    def on_break(self) -> None:
        self._dispatcher.let_go()
        self._feedback.reset()
        self._set_mode(None)

    def on_camera(self, name: str | None, trouble: GesturedError | None = None) -> None:
        with self._state.changing() as state:
            state.camera = name
            state.loan = str(trouble) if isinstance(trouble, CameraTaken) else None
            state.set_problem("camera", str(trouble) if trouble and not state.loan else None)
        self._needs_preparing.set()
        self._needs_checking.set()

    def on_model(self, trouble: GesturedError | None) -> None:
        with self._state.changing() as state:
            state.set_problem("model", f"{trouble}\nthe last good model stays in use" if trouble else None)

    def on_overlay_shown(self, is_shown: bool) -> None:
        with self._state.changing() as state:
            state.overlay_shown = is_shown

    @contextmanager
    def _running(self) -> Iterator[None]:
        self._desktop.on_change(self._needs_checking.set)
        self._check_closing()  # before the camera first opens
        try:
            self._workers.whenever(self._needs_checking, self._keep_up, lambda: self._closing_rule.interval)
            self._workers.whenever(self._needs_preparing, self._prepare_desktop)
            self._workers.whenever(self._needs_recalling, self._recall)
            self._feedback.start(self._workers)
            self._dispatcher.start(self._workers)
            with self.reports.including_log(), self._config.watching(self._workers, self._on_save):
                yield
        finally:
            self._dispatcher.close()
            self._workers.stop()

    def _set_mode(self, mode: State | None) -> None:
        if mode != self._state.mode:
            with self._state.changing() as state:
                state.mode = mode

    def _on_overlay(self, overlay: Overlay) -> None:
        with self._state.changing() as state:
            state.overlay = overlay

    def _recall(self) -> None:
        if self._memory:
            with self._state.noting("taught"):
                if self._memory.refresh():
                    self._camera_loop.renew()
                if self._memory.problems:
                    raise GesturedError("\n".join(self._memory.problems))

    def _on_save(self) -> None:
        self._needs_recalling.set()
        self._reload()
        self._dispatcher.let_go()

    def _reload(self) -> None:
        meanwhile = "the last good bindings stay in force" if self._state.choices.config else "gestured does nothing"
        with self._state.noting("bindings", f"\n{meanwhile} until this is mended"):
            self._adopt(self._config.load())

    def _adopt(self, config: Config) -> None:
        with self._state.changing() as state:
            reloaded = bool(state.choices.config)
            before, state.choices = state.choices.saved, state.choices.with_config(config)
            if state.choices.saved != before:
                state.choose(state.choices)
            if reloaded and config.profile().settings.model:  # its folder may hold another by now
                self._camera_loop.renew()
            if reloaded:
                self.reports.publish("reloaded", file=str(config.path))
            state.set_problem("dead ends", "\n".join(map(str, dead_ends(config))) or None)
            self._on_new_bindings()

    def _on_new_bindings(self) -> None:
        if profile := self._state.choices.profile:
            self._camera_loop.steering = steering_settings(profile.bindings, profile.settings)
        self._state.overlay = None
        self._needs_preparing.set()
        self._needs_checking.set()

    def _keep_up(self) -> None:
        with self._state.lock:
            if self._state.choices.pause_is_over:
                self.command("resume")
        self._check_closing()

    def _check_closing(self) -> None:
        """Nobody is asked during a pause or without bindings, so afterwards the camera waits for a fresh answer."""
        state, choices = self._state, self._state.choices
        settings, asks = choices.settings, bool(choices.profile) and not choices.saved.paused
        in_use = bool(settings.wake) and state.mode in ("awake", "pointing")
        reason = self._closing_rule.reason(settings, in_use) if asks else None
        problem = self._closing_rule.problem
        if (reason, asks, problem) != (state.closed_for, state.has_asked, state.problems.get("camera_when")):
            with state.changing():
                state.closed_for, state.has_asked = reason, asks
                state.set_problem("camera_when", problem)
            if reason and reason != "idle":
                self._dispatcher.stop_all()
                self._camera_loop.wait_until_closed()
        self._desktop.delay_sleep(bool(state.camera) and not reason)

    def _prepare_desktop(self) -> None:
        """Only once there are pictures: without them a permission prompt would be for nothing."""
        if self._state.camera and (profile := self._state.choices.profile):
            with self._state.noting("desktop"):
                actions = (action for binding in profile.bindings for action in binding.actions)
                self._desktop.prepare([step for action in actions for step in made_of(action)])
