"""A camera, a recogniser and a desktop that a test can direct, around the real daemon."""

import math
import queue
import threading
from unittest.mock import Mock

import numpy as np

from gestured.daemon.daemon import Daemon
from gestured.daemon.watched_config import WatchedConfig
from gestured.desktop import App, DesktopError
from gestured.errors import GesturedError
from gestured.frames import ArrayFrame
from gestured.gestures import Event
from gestured.recognition.result import Result
from gestured.recognition.wake import WakeRule
from tests.rigs.rig import until


class Staged(ArrayFrame):
    def __init__(self, content):
        super().__init__(np.zeros((1, 1, 3), np.uint8))
        self.content = content


class Cameras:
    """Opens a camera whose "frames" carry the events, or whole results, that the recogniser is to find in them."""

    def __init__(self):
        self.frames = queue.SimpleQueue()
        self.name = None  # while it is open
        self.openings = 0
        self.unplugged = False
        self.stalled = False
        self.trouble = None

    def open(self, choice, size, rotate=0):
        self.openings += 1
        self._require_plug()
        self.name, self.size, self.rotate = choice, size, rotate
        return self

    def read(self, wants):
        self._require_plug()
        if self.stalled:
            raise GesturedError("the camera is stalled")
        try:
            frame = self.frames.get(timeout=0.01)
        except queue.Empty:
            return None
        if isinstance(frame, Exception):
            raise frame
        return 0.0, Staged(frame)

    def close(self):
        self.name = None

    def _require_plug(self):
        if self.trouble:
            raise self.trouble
        if self.unplugged:
            raise GesturedError("the camera is unplugged")


class Recognizer:
    """It has the real wake rule."""

    def __init__(self, settings):
        self.made_for = settings.hand, settings.mirror
        self.model_folder = settings.model
        self.sensitivity = None
        self.resets = 0
        self.steering = Mock()
        self._wake = WakeRule(None, math.inf)
        self.is_awake, self.sleep = self._wake.is_awake, lambda: self._wake.sleep(time=0.0)

    def wants(self, time):
        return True

    def see(self, frame, time):
        if isinstance(seen := frame.content, Result):
            return seen
        return self._wake.apply(Result(seen.time, None, events=(seen,)), None)

    def reset(self):
        self.resets += 1
        self._wake.reset()

    def retune(self, settings):
        self.sensitivity = settings.sensitivity, settings.sensitivity_of
        self._wake.gesture, self._wake.seconds = settings.wake or (None, math.inf)


class Desktop:
    name = "stand-in"

    def __init__(self):
        self.performed = []
        self.prepared = None
        self.focus = App("editor", "a private title")
        self.absences = set()
        self.plays = False
        self.outcome = None
        self.announce = lambda: None
        self.questions = 0
        self.delays_sleep = False
        self.idle_resets = 0
        self.releases = 0
        self.player_answers = threading.Event()
        self.player_answers.set()

    def prepare(self, actions):
        self.prepared = [str(action) for action in actions]

    def perform(self, action, gesture="", app=""):
        if str(action) == "keys f13":
            raise DesktopError("there is no such key")
        self.performed.append(str(action))
        if str(action).startswith("media"):
            self.player_answers.wait()
        return self.outcome

    def focused_app(self):
        return self.focus

    def is_playing(self):
        return self.plays

    def on_change(self, listener):
        self.announce = listener

    def finds(self, absence):
        self.questions += 1
        return absence in self.absences

    def delay_sleep(self, wanted):
        self.delays_sleep = wanted

    def reset_idle_timer(self):
        self.idle_resets += 1

    def release(self):
        self.releases += 1


class Harness:
    def __init__(self, config_path, state_path, absences=(), memory=None):
        self.camera, self.desktop, self.recognizer = Cameras(), Desktop(), None
        self.desktop.absences.update(absences)
        config = WatchedConfig(config_path, memory and memory.store)
        self.daemon = Daemon(config, self.desktop, self._make_recognizer, state_path, memory)
        self.command = self.daemon.command
        self.reports = []
        subscribed = threading.Event()
        threading.Thread(target=self._listen, args=(subscribed,), daemon=True).start()
        subscribed.wait()
        self.daemon.load(or_wait=True)
        self._watcher = threading.Thread(target=self.daemon.watch, args=(self.camera.open,), daemon=True)
        self._watcher.start()
        until(lambda: self.status["state"] != "starting")

    @property
    def status(self):
        return self.command("status")

    def await_state(self, state):
        until(lambda: self.status["state"] == state, f"the state {state}")

    def reported(self, kind):
        return [report for report in self.reports if report["event"] == kind]

    def gesture(self, name, at=0.0):
        """Makes the gesture, and returns what the daemon decided: its actions, or why there are none."""
        seen = len(self.reported("gesture"))
        self.camera.frames.put(Event(at, name, 0.9))
        (report,) = until(lambda: self.reported("gesture")[seen:])
        return report["note"] or report["actions"]

    def see(self, time=0.0, **fields):
        """Has the recogniser give this result."""
        self.camera.frames.put(Result(time, None, **fields))

    def performs(self, *actions):
        until(lambda: len(self.desktop.performed) >= len(actions))
        return self.desktop.performed == list(actions)

    def stop(self):
        self.command("quit")
        self._watcher.join(20)
        self.daemon.reports.end()
        assert not self._watcher.is_alive()

    def _make_recognizer(self, settings):
        self.recognizer = Recognizer(settings)
        return self.recognizer

    def _listen(self, subscribed):
        with self.daemon.reports.subscribe(feedback=True) as reports:
            subscribed.set()
            for report in reports:
                self.reports.append(report)
