"""The daemon's background threads."""

import threading
import time
from collections.abc import Callable

_STOP_TIMEOUT = 0.5  # seconds; a thread that waits for a permission dialog is left behind
_RESTING_INTERVAL = 3.0  # seconds


class Workers:
    """When one crashes the daemon must end too: alive but deaf, nothing would restart it."""

    def __init__(self, on_failure: Callable[[], None]) -> None:
        self._on_failure = on_failure
        self._failure: Exception | None = None
        self._stopping = threading.Event()
        self._awake = threading.Event()
        self._awake.set()
        self._signals = [self._awake]
        self._threads: list[threading.Thread] = []

    def start(self, work: Callable[[], None]) -> threading.Thread:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self._failure = error
                self._on_failure()

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        self._threads.append(thread)
        return thread

    def repeat(self, work: Callable[[], None], seconds: float) -> None:
        def loop() -> None:
            while self._await_turn(seconds):
                work()

        self.start(loop)

    def rest(self, resting: bool) -> None:
        """Meanwhile repeated work is done seldom. When the rest ends, it is done at once."""
        if resting:
            self._awake.clear()
        else:
            self._awake.set()

    def whenever(self, signal: threading.Event, work: Callable[[], None]) -> None:
        def loop() -> None:
            while signal.wait() and not self._stopping.is_set():
                signal.clear()
                work()

        self._signals.append(signal)
        self.start(loop)

    def stop(self) -> None:
        """Raises what a worker raised."""
        for signal in (self._stopping, *self._signals):
            signal.set()
        deadline = time.monotonic() + _STOP_TIMEOUT
        for thread in self._threads:
            thread.join(deadline - time.monotonic())
        if self._failure:
            raise self._failure

    def _await_turn(self, seconds: float) -> bool:
        if self._awake.is_set():
            return not self._stopping.wait(seconds)
        self._awake.wait(_RESTING_INTERVAL)
        return not self._stopping.is_set()
