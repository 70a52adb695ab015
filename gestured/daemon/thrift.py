"""Settings of the large libraries that suit a process that runs all day."""

import ctypes
import os
import sys

_BLAS_THREADS = "OPENBLAS_NUM_THREADS"


def forgo_thread_pools() -> None:
    """Pictures are small, so a pool's spinning costs more than the work. Call it before numpy is imported."""
    is_users_choice = _BLAS_THREADS in os.environ
    os.environ.setdefault(_BLAS_THREADS, "1")
    import cv2  # noqa: F401  (it and numpy each start a BLAS, which reads the variable only then)

    if not is_users_choice:
        del os.environ[_BLAS_THREADS]  # the user's own commands would inherit it


def return_free_memory() -> None:
    """glibc would keep for good what loading the networks needed for a moment."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
