"""What both engines offer, and the limits that they share."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Protocol

from rulekit.core.nodes import Trap
from rulekit.source.limits import MAX_WORDS


class MemoryLimit(MemoryError):
    """A machine was asked for more memory than MAX_WORDS, or than the computer will give."""

    def __str__(self) -> str:
        return (
            f"cannot have {self.args[0] * 8 / 2**20:,.0f} MB of memory: the most allowed is"
            f" {MAX_WORDS * 8 // 2**20:,} MB, or what the computer can spare"
        )


class StackOverflow(Trap, RecursionError):
    """Calls went deeper than the engine's stack allows. The machine stays usable."""

    def __init__(self) -> None:
        super().__init__(0, 0)

    def __str__(self) -> str:
        return "calls are nested too deeply"


class Machine(Protocol):
    """A running program and its memory, for one thread at a time."""

    def call(self, name: str, *arguments: int) -> int:
        """Runs an export and gives its result, or 0. After a Trap the machine stays usable."""

    def read(self, address: int, count: int) -> array[int]: ...

    def write(self, address: int, words: Sequence[int]) -> None: ...

    def write_floats(self, address: int, numbers: Sequence[float]) -> None:
        """Writes floats to memory. `read` gives them back as their bits."""

    def reserve(self, size: int) -> None:
        """Grows memory, with zeros, to at least `size` words, or raises MemoryLimit."""

    def fork(self) -> Machine:
        """Another machine for the same program, with memory as it was at the start."""


def check_range(address: int, count: int, size: int) -> None:
    if not 0 <= address <= address + count <= size:
        raise IndexError(f"{count} words at {address} lie outside a memory of {size}")


def as_floats(numbers: Sequence[float]) -> array[float]:
    if isinstance(numbers, array) and numbers.typecode == "d":
        return numbers
    return array("d", numbers)


def as_words(words: Sequence[int]) -> array[int]:
    """Packs numbers as words. Raises OverflowError, rather than wrap one that does not fit."""
    if isinstance(words, array) and words.typecode == "q":
        return words
    return array("q", words if isinstance(words, list | tuple) else list(words))
