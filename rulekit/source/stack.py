"""Lends Python's stack to the deepest rules that the limits allow."""

from __future__ import annotations

import sys
import threading
from contextlib import ContextDecorator

_FRAMES = 100_000


class _DeepStack(ContextDecorator):
    """Only for a while, since the same limit guards the C stack of readers such as `json`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = self._usual = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._usual, _FRAMES))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._usual)


deep_stack = _DeepStack()
