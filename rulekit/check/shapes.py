"""Shapes of cells, and the ways in which one can be laid on a board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from rulekit.check.board import SQUARE_STEPS, Part, Point

Cells: TypeAlias = tuple[int, ...]

ANY_PIECE, NO_PIECE = -1, 0  # what a spot may want, besides a piece of one entry


@frozen
class Spot:
    column: int
    row: int  # from 0 at the top
    wants: int


@frozen
class Shape:
    name: str
    spots: tuple[Spot, ...]  # as they are read
    indented: tuple[int, ...] = ()  # the rows that are half a cell to the right, as on hexes
    turned: bool = False
    mirrored: bool = False
    is_run: bool = False  # a list of entries: it lies along any adjacent direction

    def suits(self, part: Part) -> bool:
        """Whether it is drawn for this sort of board, however large."""
        is_flat = not any(spot.row for spot in self.spots)
        if part.kind in ("hexes", "squares"):
            return is_flat or bool(self.indented) == (part.kind == "hexes")
        is_whole = len(_joined(self._points(is_hex=False))) == len(self.spots) - 1
        return is_whole and not self.indented and (is_flat or part.kind == "map")

    def _points(self, *, is_hex: bool) -> list[Point]:
        def shift(row: int) -> int:
            return ((row in self.indented) + row - (0 in self.indented)) // 2 if is_hex else 0

        return [(spot.column + shift(spot.row), -spot.row) for spot in self.spots]

    def _images(self, *, is_hex: bool) -> Iterator[list[Point]]:
        points = self._points(is_hex=is_hex)
        mirror = [(-x - y * is_hex, y) for x, y in points]
        for image in (points, mirror)[: 1 + self.mirrored]:
            for _ in range((6 if is_hex else 4) if self.turned else 1):
                yield image
                image = [(-y, x + y * is_hex) for x, y in image]

    def _ways(self, part: Part) -> Iterator[Cells]:
        if self.is_run:
            for start in part.cells:
                for way in part.directions:
                    cells = [start]
                    for _ in self.spots[1:]:
                        cells.append(part.steps.get(cells[-1], {}).get(way, 0))
                    yield tuple(cells)
            return
        for image in self._images(is_hex=part.kind == "hexes") if self.suits(part) else ():
            offsets = [(x - image[0][0], y - image[0][1]) for x, y in image]
            for x, y in part.points:
                yield tuple(part.points.get((x + across, y + up), 0) for across, up in offsets)
            if not part.points:
                joins = _joined(image)
                yield from (_walked(part.steps, start, joins, image) for start in part.cells)

    def layings(self, parts: Iterable[Part]) -> list[list[Cells]]:
        """For each set of cells that it can cover: the ways to do so that want different pieces.

        Each way lists the cells in the order of the spots.
        """
        wants = [spot.wants for spot in self.spots]
        found: dict[Cells, dict[frozenset[Point], Cells]] = {}
        for cells in (cells for part in parts for cells in self._ways(part)):
            if all(cells) and len(set(cells)) == len(cells):
                ways = found.setdefault(tuple(sorted(cells)), {})
                ways.setdefault(frozenset(zip(cells, wants, strict=True)), cells)
        return [list(found[cells].values()) for cells in sorted(found)]

    def placements(self, parts: Iterable[Part]) -> tuple[Cells, ...]:
        return tuple(ways[0] for ways in self.layings(parts))


def _joined(points: Sequence[Point]) -> list[tuple[int, int, int]]:
    """Steps that reach each point from the first: the two points' indexes, and a direction."""
    index = {point: number for number, point in enumerate(points)}
    sides = {way: step for way, step in SQUARE_STEPS.items() if 0 in step}
    joins: list[tuple[int, int, int]] = []
    for steps in (sides, SQUARE_STEPS):  # a corner joins only what sides do not
        joins, reached = [], [0]
        for start in reached:
            for way, (across, up) in steps.items():
                end = index.get((points[start][0] + across, points[start][1] + up), 0)
                if end not in reached:
                    reached.append(end)
                    joins.append((start, end, way))
        if len(reached) == len(points):
            break
    return joins


def _walked(
    steps: Mapping[int, Mapping[int, int]],
    first: int,
    joins: Sequence[tuple[int, int, int]],
    points: Sequence[Point],
) -> Cells:
    """A shape on a map, which needs a link wherever two of its cells are side by side."""
    cells = [first] + [0] * (len(points) - 1)
    for start, end, way in joins:
        cells[end] = steps.get(cells[start], {}).get(way, 0)
    at = dict(zip(points, cells, strict=True))
    for (x, y), cell in at.items():
        for way in (1, 2):
            beside = at.get((x + SQUARE_STEPS[way][0], y + SQUARE_STEPS[way][1]))
            if beside and steps.get(cell, {}).get(way) != beside:
                return (0,)
    return tuple(cells)
