"""The ways to make one board: a grid of squares or hexes, a map, or a track."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from attrs import evolve

from rulekit.check.board import (
    FORWARDS,
    HEX_STEPS,
    SQUARE_STEPS,
    Cell,
    Link,
    Part,
    Point,
    column_name,
    reverse_of,
)

_ADJACENT = {"sides": (1, 2, 5, 6), "corners": (3, 4, 7, 8), "all": tuple(SQUARE_STEPS)}
_HEX_HEIGHT = math.sqrt(3) / 2


def squares(columns: int, rows: int) -> list[Cell]:
    return [
        Cell(f"{column_name(x + 1)}{y + 1}", x + 1, y + 1, (x, y), (x, y))
        for y in range(rows)
        for x in range(columns)
    ]


def hexes(outline: str, columns: int, rows: int) -> list[Cell]:
    """Columns lean right in a rhombus, lean left in a hexagon, and zigzag in a rectangle."""
    cells = []
    for cell in squares(columns, rows):
        x, y = cell.column - 1, cell.row - 1
        if outline != "hexagon" or abs(x - y) <= rows // 2:
            x -= {"rhombus": 0, "rectangle": y // 2, "hexagon": y}[outline]
            cells.append(evolve(cell, at=(x + y / 2, y * _HEX_HEIGHT), point=(x, y)))
    return cells


def grid(
    cells: Sequence[Cell], first: int, adjacent: str, holes: Collection[int] = (), *, is_hex: bool
) -> Part:
    """Numbers the cells from `first`, with rows as close as lets each step add one amount."""
    points = [cell.point for cell in cells if cell.point]
    width = max((a[0] - b[0] + 1 for a, b in pairwise(points) if a[1] < b[1]), default=0)
    numbers = {(x, y): first + x + y * width for x, y in points}
    numbers = {point: number for point, number in numbers.items() if number not in holes}
    offsets = HEX_STEPS if is_hex else SQUARE_STEPS
    steps = {
        number: {
            way: reached
            for way, (across, up) in offsets.items()
            if (reached := numbers.get((x + across, y + up)))
        }
        for (x, y), number in numbers.items()
    }
    directions = tuple(HEX_STEPS) if is_hex else _ADJACENT[adjacent]
    links = tuple(
        Link(cell, reached)
        for cell, onwards in steps.items()
        for way, reached in onwards.items()
        if way in directions and way in FORWARDS
    )
    kept = {numbers[cell.point]: cell for cell in cells if cell.point in numbers}
    return Part("hexes" if is_hex else "squares", kept, steps, directions, links, adjacent)


def coordinates(name: str) -> Point | None:
    """The column and the row in a name such as `d7`."""
    found = re.fullmatch("([a-z])([1-9][0-9]?)", name)
    return (ord(found[1]) - ord("a") + 1, int(found[2])) if found else None


def named_map(cells: Mapping[int, Cell], links: Sequence[Link]) -> Part:
    """A link that runs straight across, up or at 45 degrees has that direction."""
    ways = {offset: way for way, offset in SQUARE_STEPS.items()}
    headings = []
    for link in links:
        start, end = cells[link.start].at, cells[link.end].at
        if start and end and start != end:
            across, up = end[0] - start[0], end[1] - start[1]
            length = max(abs(across), abs(up))
            offset = round(across / length), round(up / length)
            if math.dist((across / length, up / length), offset) < 1e-9:
                headings.append((length, ways[offset], link))
    steps: dict[int, dict[int, int]] = {cell: {} for cell in cells}
    for _, way, link in sorted(headings, key=lambda heading: heading[0]):
        steps[link.start].setdefault(way, link.end)
        if not link.is_one_way:
            steps[link.end].setdefault(reverse_of(way), link.start)
    directions = tuple(sorted({way for onwards in steps.values() for way in onwards}))
    return Part("map", cells, steps, directions, tuple(links), holds_on_links=True)


def track(cells: Mapping[int, Cell], *, loops: bool) -> Part:
    """It runs to the right."""
    spaces = list(cells)
    pairs = list(pairwise(spaces + spaces[:1] * (loops and len(spaces) > 2)))
    right = FORWARDS[0]
    steps: dict[int, dict[int, int]] = {space: {} for space in spaces}
    for start, end in pairs:
        steps[start][right], steps[end][reverse_of(right)] = end, start
    links = tuple(Link(*pair) for pair in pairs)
    return Part("track", cells, steps, (right, reverse_of(right)), links)
