"""Finds the few numbers that matter among many, by changing whole groups of them at once."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

_NO_EFFECT = 1e-9


def screen(
    names: Sequence[str], effect: Callable[[Sequence[str]], float], tests: int, wanted: int
) -> list[str]:
    """Up to `wanted` names, those with the most effect first, in at most this many `tests`.

    It starts from a few groups, so that opposite effects seldom cancel, and always halves the
    group with the most effect. Where the tests run out, the likeliest of the rest fill the list.
    """
    count = min(math.isqrt(len(names) - 1) + 1, max(tests // 3, 1))
    groups = {tuple(names[at::count]): 0.0 for at in range(count)}
    groups = {group: effect(group) for group in groups}
    tests, found = tests - count, list[str]()
    while groups and len(found) < wanted:
        group = max(groups, key=groups.__getitem__)
        if (size := groups.pop(group)) < _NO_EFFECT:
            break
        if len(group) == 1 or tests < 2:
            found += group
            continue
        first, second = group[: len(group) // 2], group[len(group) // 2 :]
        groups[first] = effect(first)
        is_elsewhere = groups[first] < _NO_EFFECT  # so the other half need not be played
        groups[second] = size if is_elsewhere else effect(second)
        tests -= 2 - is_elsewhere
    return found[:wanted]
