"""Threads that run machines side by side, and a wait for them that Ctrl-C can end."""

from __future__ import annotations

import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")

_STACK_BYTES = 8 * 2**20
_WAIT_SECONDS = 0.1


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_pool(jobs: int) -> ThreadPoolExecutor:
    threading.stack_size(_STACK_BYTES)
    return ThreadPoolExecutor(jobs)


def result_of(future: Future[T]) -> T:
    # On Windows, Ctrl-C does not end a wait that has no limit.
    while not (future.done() or wait([future], _WAIT_SECONDS).done):
        pass
    return future.result()
