"""Finds the side of each place on a map where its name hides least."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

_Box: TypeAlias = tuple[complex, complex]  # its middle, and half its width and height

_SIDES = (1j, -1, 1, -1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j)  # the best first
_PLACE, _PIECE, _LINE = 0.45 + 0.45j, 0.28 + 0.28j, 0.06 + 0.06j
_LETTERS = 0.2, 0.3  # the width of one on a small map, and on a large one, which is drawn smaller
_SMALL_PRINT = 0.72  # of stats, beside that of names
_LARGE = 22.0
_DOTS = 12  # that stand for a straight link's line


def label_boxes(
    names: Sequence[tuple[complex, str, Sequence[str]]],
    links: Sequence[tuple[complex, Sequence[str], Sequence[complex]]],
) -> Iterator[tuple[complex, _Box]]:
    """For each place, with its name and its stats: the side that they go on, and their room.

    Each link is the spot where its piece lies, the stats that are written there, and its path.
    """
    width = max(point.real for point, *_ in names) - min(point.real for point, *_ in names)
    letter = min(max(_LETTERS[1] * width / _LARGE, _LETTERS[0]), _LETTERS[1])

    def room(name: str, stats: Sequence[str]) -> complex:
        letters = max([len(name), *(_SMALL_PRINT * len(one) for one in stats)])
        return letter * complex(letters / 2, bool(name) + _SMALL_PRINT * len(stats))

    solid: list[_Box] = [(point, _PLACE) for point, *_ in names]
    for spot, stats, _ in links:
        half = room("", stats)
        solid.append((spot, complex(max(half.real, _PIECE.real), max(half.imag, _PIECE.imag))))
    dots: dict[int, list[_Box]] = {}  # by strips of the map, so that a large one stays quick
    for dot in (dot for *_, path in links for dot in _dots(path)):
        dots.setdefault(round(dot.real), []).append((dot, _LINE))
    for point, name, stats in names:
        half = room(name, stats)
        around = point, 2 * half + 0.5 + 0.5j
        reach = math.ceil(around[1].real)
        strips = (dots.get(round(point.real) + step, ()) for step in range(-reach, reach + 1))
        near = [one for one in solid if _shared(around, one)]
        lines = [one for strip in strips for one in strip if _shared(around, one)]
        options = []
        for rank, side in enumerate(_SIDES):
            start = point + side / abs(side) / 2
            box = start + complex(side.real * half.real, side.imag * half.imag), half
            hidden = 4 * sum(_shared(box, one) for one in near if one[0] != point)
            hidden += 2 * sum(_shared(box, one) for one in lines)
            options.append((round(hidden + 0.004 * rank, 4), rank, box))
        _, rank, box = min(options, key=lambda option: option[:2])
        solid.append(box)
        yield _SIDES[rank], box


def _dots(path: Sequence[complex]) -> list[complex]:
    count = max(_DOTS // (len(path) - 1), 1)
    return [a + (b - a) * step / count for a, b in pairwise(path) for step in range(count)]


def _shared(one: _Box, other: _Box) -> float:
    """The area that they have in common."""
    apart, reach = one[0] - other[0], one[1] + other[1]
    if (wide := reach.real - abs(apart.real)) <= 0 or (high := reach.imag - abs(apart.imag)) <= 0:
        return 0
    return min(wide, 2 * one[1].real, 2 * other[1].real) * min(
        high, 2 * one[1].imag, 2 * other[1].imag
    )
