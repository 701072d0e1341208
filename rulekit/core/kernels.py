"""Loops over rows of words, in the Python subset. The native engine runs them two words at a time.

This file is read as text and lowered to the core. Python never imports it.
"""

from rulekit.core.prelude import Floats, Ints


def first_difference(one: Ints, other: Ints, start: int, stop: int) -> int:
    """The first index from `start` on at which two rows differ, or `stop`."""
    for index in range(start, stop):
        if one[index] != other[index]:
            return index
    return stop


def add_scaled(target: Floats, source: Floats, factor: float, count: int) -> None:
    """Adds `factor` times one row to another. They do not overlap; `count` is a multiple of 8."""
    for index in range(count):
        target[index] += source[index] * factor


def add_rows(target: Floats, table: Floats, offsets: Ints, factors: Floats, count: int) -> None:
    """Adds to 16 words a multiple of each of `count` rows, at these offsets in a table."""
    for index in range(count):
        add_scaled(target, table + offsets[index], factors[index], 16)
