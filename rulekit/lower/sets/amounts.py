"""Small numbers that differ from lane to lane, each as the sets of lanes where it is so large."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce

from attrs import frozen

from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.plans import (
    EVERY,
    NONE,
    Plan,
    all_of,
    any_of,
    choice,
    common,
    implies,
    opposite,
    union,
)

_WIDEST = 64  # values from the lowest to the highest


@frozen
class Amount:
    low: int
    high: int
    _at_least: Callable[[int], Plan]

    def at_least(self, number: int) -> Plan:
        if self.high - self.low > _WIDEST:
            raise NoPlan
        if self.low < number <= self.high:
            return self._at_least(number)
        return EVERY if number <= self.low else NONE

    def __add__(self, other: Amount) -> Amount:
        def at_least(number: int) -> Plan:
            least, most = max(other.low, number - self.high), min(other.high, number - self.low)
            shares = range(least, max(least, most) + 1)
            return any_of(common(self.at_least(number - n), other.at_least(n)) for n in shares)

        return Amount(self.low + other.low, self.high + other.high, cache(at_least))

    def __neg__(self) -> Amount:
        return Amount(-self.high, -self.low, lambda number: opposite(self.at_least(1 - number)))

    def at_most(self, other: Amount) -> Plan:
        return (other + -self).at_least(0)


def exactly(number: int) -> Amount:
    return Amount(number, number, lambda _: EVERY)


def of_cases(cases: Mapping[int, Plan]) -> Amount:
    """From the lanes that have each value."""
    return Amount(
        min(cases), max(cases), lambda least: any_of(cases[one] for one in cases if one >= least)
    )


def either(test: Plan, then: Amount, otherwise: Amount) -> Amount:
    def at_least(number: int) -> Plan:
        sides = then.at_least(number), otherwise.at_least(number)
        return (
            union(common(test, sides[0]), sides[1])
            if implies(*sides[::-1])
            else choice(test, *sides)
        )

    return Amount(min(then.low, otherwise.low), max(then.high, otherwise.high), at_least)


def total(amounts: Sequence[Amount]) -> Amount:
    return reduce(Amount.__add__, amounts, exactly(0))


def how_many(sets: Sequence[Plan]) -> Amount:
    """In each lane, how many of the sets hold it."""
    if all(map(implies, sets[1:], sets)):  # as along a ray that ends where a test fails
        return Amount(0, len(sets), lambda number: sets[number - 1])
    counted = total([of_cases({0: opposite(one), 1: one}) for one in sets])
    return Amount(0, len(sets), lambda n: all_of(sets) if n == len(sets) else counted.at_least(n))
