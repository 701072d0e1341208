"""The lines of a board: round each cell, along each link, and along a player's edge."""

from __future__ import annotations

import cmath
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from rulekit.check.board import HEX_STEPS, SQUARE_STEPS, Link, Part
from rulekit.present.boards.positions import Positions, gap_to

_CLEARANCE = 0.5  # a link bends round a place that is nearer than this
_BEND, _BENT_STEPS = 0.9, 8
_SHARES = (0.5, 0.36, 0.64, 0.28, 0.72)  # of the way along a link, where its piece may lie


def corners(kind: str) -> list[complex]:
    """Of one cell, from its middle. A place on a map is round, and has none."""
    if kind == "hexes":
        return [cmath.rect(1 / math.sqrt(3), math.radians(30 + 60 * n)) for n in range(6)]
    return [0.5 + 0.5j, -0.5 + 0.5j, -0.5 - 0.5j, 0.5 - 0.5j] if kind == "squares" else []


def headings(kind: str) -> dict[int, complex]:
    """Which way each direction leads: on a grid, to the middle of the next cell."""
    found = {way: complex(x, -y) for way, (x, y) in SQUARE_STEPS.items()}
    if kind == "hexes":
        found |= {n: complex(x + y / 2, -y * math.sqrt(3) / 2) for n, (x, y) in HEX_STEPS.items()}
    return found


def outer_steps(part: Part, cell: int) -> list[complex]:
    """The steps across a cell's sides that lead off its grid."""
    steps, sides = headings(part.kind), HEX_STEPS if part.kind == "hexes" else (1, 2, 5, 6)
    return [steps[way] for way in sides if way not in part.steps[cell]]


def side(kind: str, middle: complex, step: complex) -> list[complex]:
    """The ends of the side of a cell that a step crosses."""
    half = 0.5 / math.sqrt(3) if kind == "hexes" else 0.5
    return [middle + step * complex(0.5, along) for along in (-half, half)]


def walls(part: Part, at: Positions) -> Iterator[tuple[list[complex], complex]]:
    """For each link of a grid: the side that it crosses, and the middle of that."""
    for link in part.links:
        start, end = at[link.start], at[link.end]
        yield side(part.kind, start, end - start), (start + end) / 2


def paths(links: Sequence[Link], at: Positions) -> Iterator[tuple[list[complex], complex]]:
    """For each link: the points of its line, and where a piece on it lies."""
    taken, pairs = list[complex](), {(link.start, link.end) for link in links}
    for link in links:
        start, end = at[link.start], at[link.end]
        reach = abs(end - start)
        is_blocked = any(
            abs(point - start) < reach and gap_to(point, start, end) < _CLEARANCE
            for place, point in at.items()
            if place not in (link.start, link.end)
        )
        bend = _BEND if is_blocked else _BEND / 2 * ((link.end, link.start) in pairs)
        aside = cmath.rect(bend, cmath.phase(end - start) - math.pi / 2)
        spots = [_along(start, end, aside, share) for share in _SHARES]
        free = (one for one in spots if all(abs(one - other) > 0.55 for other in taken))
        taken.append(next(free, spots[0]))
        steps = _BENT_STEPS if bend else 1
        yield [_along(start, end, aside, n / steps) for n in range(steps + 1)], taken[-1]


def arrow(path: Sequence[complex]) -> list[complex]:
    """The head of a one-way link, clear of the place that it leads to: its tip, then its barbs."""
    way = cmath.rect(1, cmath.phase(path[-1] - path[-2]))
    tip = path[-1] - 0.46 * way
    return [tip, *(tip - way * complex(0.34, side) for side in (-0.17, 0.17))]


def _along(start: complex, end: complex, aside: complex, share: float) -> complex:
    return start + (end - start) * share + aside * 4 * share * (1 - share)


def edges(part: Part, regions: Mapping[int, Collection[int]]) -> Iterator[tuple[int, int, complex]]:
    """The outer sides of those regions that run along one edge of a grid.

    Each is a region's key, a cell, and the step that leads off the board there.
    """
    outer = partial(outer_steps, part)
    outwards = {}
    for key, cells in regions.items():
        if len(cells) > 1 and all(cell in part.cells and outer(cell) for cell in cells):
            mean = sum(step for cell in cells for step in outer(cell)) / len(cells)
            if abs(mean) > 0.75:
                outwards[key] = mean / abs(mean)
    for cell in part.cells:
        for step in outer(cell):
            fits = {key: (step / way).real for key, way in outwards.items() if cell in regions[key]}
            if fits and fits[best := max(fits, key=lambda key: round(fits[key], 6))] > 0.4:
                yield best, cell, step
