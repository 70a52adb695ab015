"""Performs each gesture's actions in order, away from the thread that recognises gestures."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gestured.actions import Control, DesktopAction, Dial, KeyDial, SwitchProfile, Wait
from gestured.daemon.list_focus import ListFocus
from gestured.daemon.responses import Response
from gestured.desktop import Desktop, Outcome
from gestured.desktop.values import LOCKED
from gestured.errors import GesturedError

STALE_AFTER = 1.0  # seconds; any later and the user has moved on, perhaps to another window


class _Job(NamedTuple):
    due: float
    number: int  # keeps jobs that are due together in order
    gesture: str
    steps: Iterator[float]  # acts, and yields the seconds of each wait
    round: int


class ActionQueue:
    """A list's `wait` puts the rest of it back in the queue, so nothing waits behind it."""

    def __init__(
        self,
        desktop: Desktop,
        command: Callable[[str, str], object],
        on_problem: Callable[[str], None],
        on_outcome: Callable[[Response, DesktopAction, Outcome | None], None] = lambda *_: None,
    ) -> None:
        """`on_outcome` is called on the queue's thread after each action that the desktop has performed."""
        self._desktop, self._command, self._on_problem, self._on_outcome = desktop, command, on_problem, on_outcome
        self._changed = threading.Condition()
        self._jobs: list[_Job] = []
        self._numbers = itertools.count()
        self._round = 0  # `cancel` starts a new one, which ends the list in progress
        self._closing = False
        self._thread: int | None = None  # the one that performs
        self._running: str | None = None  # the gesture whose job is out of the queue

    def submit(self, gesture: str, respond: Callable[[], Response]) -> None:
        """`respond` runs on the queue's thread, because asking for the focused app can be slow."""
        with self._changed:
            now = time.monotonic()
            self._add(_Job(now, next(self._numbers), gesture, self._steps(respond, now, self._round), self._round))

    def submit_if_idle(self, gesture: str, respond: Callable[[], Response]) -> None:
        """Unless that gesture's actions are still under way: repeats must not pile up and outlast the hand."""
        with self._changed:
            if gesture != self._running and all(job.gesture != gesture for job in self._jobs):
                self.submit(gesture, respond)

    def cancel(self) -> None:
        """Stops every list, and lets go of any key that is down."""
        with self._changed:
            self._round += 1
            self._jobs.clear()
            self._changed.notify()
        self._desktop.release()

    def cancel_others(self) -> None:
        """As `cancel`, but a list that has itself led to this call goes on, as `[disarm, wait, arm]` must."""
        if threading.get_ident() != self._thread:
            self.cancel()
            return
        with self._changed:
            self._jobs.clear()

    def close(self) -> None:
        """Makes `run` return once the queue is empty."""
        with self._changed:
            self._closing = True
            self._changed.notify()

    def run(self) -> None:
        self._thread = threading.get_ident()
        while job := self._next_due():
            try:
                _refuse_stale(job.due)
                wait = next(job.steps, None)
            except GesturedError as error:
                self._on_problem(f"{job.gesture}: {error}")
                continue
            with self._changed:
                if wait is not None and job.round == self._round:
                    self._add(job._replace(due=time.monotonic() + wait))

    def _add(self, job: _Job) -> None:
        heapq.heappush(self._jobs, job)
        self._changed.notify()

    def _next_due(self) -> _Job | None:
        with self._changed:
            self._running = None
            while self._jobs or not self._closing:
                delay = self._jobs[0].due - time.monotonic() if self._jobs else None
                if delay is not None and delay <= 0:
                    self._running = self._jobs[0].gesture
                    return heapq.heappop(self._jobs)
                self._changed.wait(delay)
        return None

    def _steps(self, respond: Callable[[], Response], submitted: float, own_round: int) -> Iterator[float]:
        """A failed action ends its list: what follows a lost ctrl+l would be typed in the wrong place."""
        response = respond()
        if response.actions:
            _refuse_stale(submitted)
        focus = ListFocus(self._desktop) if len(response.actions) > 1 else None
        for number, action in enumerate(response.actions):
            if self._desktop.finds("locked"):
                raise GesturedError(LOCKED)
            if focus and number and not isinstance(action, Control | SwitchProfile | Wait):
                focus.require_unmoved()
            if own_round != self._round:
                return
            match action:
                case Wait(seconds):
                    yield from focus.pauses(seconds) if focus else (seconds,)
                case Control(command):
                    self._command(command, "")
                case Dial() | KeyDial():
                    raise GesturedError("a dial moves only with a sliding hand")
                case SwitchProfile(name):
                    self._command("profile", name)
                case _:
                    self._on_outcome(response, action, self._desktop.perform(action, response.gesture, response.app))
            if focus:
                focus.note(action)


def _refuse_stale(due: float) -> None:
    if (late := time.monotonic() - due) > STALE_AFTER:
        raise GesturedError(f"dropped, because the desktop was busy and it would be {late:.1f} s late")
