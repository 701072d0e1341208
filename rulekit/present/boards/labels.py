"""Finds the side of each place on a map where its name hides least."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

_Box: TypeAlias = tuple[complex, complex]  # its middle, and half its width and height

_SIDES = (1j, -1, 1, -1j)  # the best first: a place's stats go above it
_PLACE, _PIECE = 0.5 + 0.5j, 0.25 + 0.25j
_LETTERS = 0.2, 0.3  # the width of one on a small map, and on a large one, which is drawn smaller
_LARGE = 22.0


def label_boxes(
    names: Sequence[tuple[complex, str]], spots: Sequence[complex]
) -> Iterator[tuple[complex, _Box]]:
    """For each place and its name: the side that it goes on, and the room that it takes.

    `spots` are the middles of the links.
    """
    width = max(point.real for point, _ in names) - min(point.real for point, _ in names)
    letter = min(max(_LETTERS[1] * width / _LARGE, _LETTERS[0]), _LETTERS[1])
    solid: list[_Box] = [(point, _PLACE) for point, _ in names]
    for point, name in names:
        half = complex(len(name) * letter / 2, letter)
        reach = half + _PLACE
        near = [one for one in solid if abs(one[0] - point) < 2 * reach.real + one[1].real]
        links = [(spot, _PIECE) for spot in spots if abs(spot - point) < 2 * reach.real + 1]
        options = []
        for rank, side in enumerate(_SIDES):
            box = point + complex(side.real * reach.real, side.imag * reach.imag), half
            hidden = 4 * sum(_shared(box, one) for one in near)
            hidden += sum(_shared(box, one) for one in links)
            options.append((round(hidden + 0.01 * rank, 4), rank, box))
        _, rank, box = min(options, key=lambda option: option[:2])
        solid.append(box)
        yield _SIDES[rank], box


def _shared(one: _Box, other: _Box) -> float:
    """About the area that they have in common."""
    apart, reach = one[0] - other[0], one[1] + other[1]
    return max(reach.real - abs(apart.real), 0) * max(reach.imag - abs(apart.imag), 0)
