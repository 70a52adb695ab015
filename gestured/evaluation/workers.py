"""Spreads independent jobs over the cores."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import cv2

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job], chunk: int = 1) -> Iterator[Result]:
    """The results in the jobs' order, so that they do not depend on the number of cores."""
    with multiprocessing.get_context("spawn").Pool(initializer=_start_worker) as pool:
        yield from pool.imap(work, jobs, chunk)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C, and ends the pool
    cv2.setNumThreads(0)
