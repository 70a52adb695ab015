"""Spreads independent jobs over the cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import cv2

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_parallel(
    work: Callable[[Job], Result], jobs: Iterable[Job], chunk: int = 1, cores: int | None = None
) -> Iterator[Result]:
    """The results in the jobs' order, so that they do not depend on the number of cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers, which are one a core already
    pool = ProcessPoolExecutor(cores, mp_context=multiprocessing.get_context("spawn"), initializer=_start_worker)
    try:
        yield from pool.map(work, jobs, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C, and ends the pool
    cv2.setNumThreads(0)
