"""The names that Python written for the core may use. `subset.py` gives them their meaning.

Such code is read as text and never run by Python, so these are declarations for the type checker.
"""

from collections.abc import Callable
from typing import NoReturn, Protocol, Self, SupportsInt


class Ints(Protocol):
    """The address of a row of integers. Adding to it moves along the row."""

    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, value: int) -> None: ...
    def __add__(self, words: int) -> Self: ...
    def __int__(self) -> int: ...


class Floats(Protocol):
    """The address of a row of floats."""

    def __getitem__(self, index: int) -> float: ...
    def __setitem__(self, index: int, value: float) -> None: ...
    def __add__(self, words: int) -> Self: ...
    def __int__(self) -> int: ...


class Record:
    """The address of named words, one for each annotated field of a subclass, in order.

    `Node(address)` views an address as a Node, `int(node)` gives it back, and 0 is false.
    """

    def __init__(self, address: int) -> None:
        self._address = address

    def __int__(self) -> int:
        return self._address


ints: Callable[[int], Ints]
floats: Callable[[int], Floats]
size_of: Callable[[type[Record]], int]
copy: Callable[[SupportsInt, SupportsInt, int], None]  # target, source, words
fail: Callable[[int, int], NoReturn]  # site, detail
wrapping_add: Callable[[int, int], int]
wrapping_mul: Callable[[int, int], int]
count_bits: Callable[[int], int]
low_bit: Callable[[int], int]
drop_low: Callable[[int], int]
sqrt: Callable[[float], float]
WATCHED: bool  # `if WATCHED:` keeps its body out of searches
