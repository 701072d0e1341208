"""Remembers what the checker and the compiler have worked out."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    """`once(key, make)` calls `make` only the first time that it meets the key."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._known:
            self._known[key] = make()
        result: T = self._known[key]
        return result

    def copy(self) -> Memo:
        twin = Memo()
        twin._known = dict(self._known)
        return twin
