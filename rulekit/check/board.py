"""The one model of every board: its cells, the links between them, and where each is drawn.

All the boards of a game share one numbering, from 1; 0 is no cell. A number may be unused, as at a
hole, so that a step adds the same amount everywhere on a grid. Links that hold pieces come last.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import dist
from statistics import fmean
from string import ascii_lowercase
from typing import Literal, TypeAlias

from attrs import Factory, frozen

Point: TypeAlias = tuple[int, int]  # along a row, and up

# Directions count from 1. On a grid the first four lead to higher cells. d + 4 is the reverse of d.
DIRECTIONS = {
    "right": (1, 0),
    "up": (0, 1),
    "up_right": (1, 1),
    "up_left": (-1, 1),
    "left": (-1, 0),
    "down": (0, -1),
    "down_left": (-1, -1),
    "down_right": (1, -1),
}
FORWARDS = (1, 2, 3, 4)
CLOCKWISE = (2, 3, 1, 8, 6, 7, 5, 4)
SQUARE_STEPS: Mapping[int, Point] = dict(enumerate(DIRECTIONS.values(), 1))
# Each row of hexes is counted from half a cell further right than the row below.
HEX_STEPS: Mapping[int, Point] = {
    1: (1, 0), 3: (0, 1), 4: (-1, 1), 5: (-1, 0), 7: (0, -1), 8: (1, -1),
}  # fmt: skip


def reverse_of(direction: int) -> int:
    return direction and (direction + 3) % len(DIRECTIONS) + 1


def column_name(column: int) -> str:
    """`a` to `z`, then `aa`, `ab` and so on."""
    laps, letter = divmod(column - 1, len(ascii_lowercase))
    return ascii_lowercase[laps - 1] * bool(laps) + ascii_lowercase[letter]


@frozen
class Cell:
    name: str  # on its own board
    column: int = 0
    row: int = 0
    at: tuple[float, float] | None = None  # to the right and up; None if the file gives none
    point: Point | None = None  # on a grid
    text: str = ""
    color: str | None = None
    title: str = ""  # of a named place, as the file writes it


@frozen
class Link:
    start: int
    end: int
    is_one_way: bool = False
    text: str = ""
    color: str | None = None


@frozen(eq=False)
class Part:
    """One board on the table: each player's is a part of its own."""

    kind: Literal["squares", "hexes", "map", "track"]
    cells: Mapping[int, Cell]
    steps: Mapping[int, Mapping[int, int]]  # by cell, then by direction
    directions: tuple[int, ...]  # those that count as adjacent
    links: tuple[Link, ...]
    adjacent: str = "sides"
    holds_on_links: bool = False
    has_walls: bool = False  # those pieces are drawn across the links, and not along them
    grows: bool = False
    stacks: bool = False
    name: str = ""  # empty for the one under `board`
    owner: int = 0
    prefix: str = ""  # before a cell's own name, wherever it is written
    text: str = ""

    @cached_property
    def columns(self) -> int:
        return max((cell.column for cell in self.cells.values()), default=0)

    @cached_property
    def rows(self) -> int:
        return max((cell.row for cell in self.cells.values()), default=0)

    @cached_property
    def named(self) -> dict[str, int]:
        return {cell.name: number for number, cell in self.cells.items()}

    @cached_property
    def points(self) -> dict[Point, int]:
        return {cell.point: number for number, cell in self.cells.items() if cell.point}


@frozen(eq=False)
class Board:
    """Every board of a game. Its geometry covers the spaces of the track too."""

    parts: tuple[Part, ...] = ()
    main: Part | None = None  # the one that `board` and bare names of cells speak of
    track: Part | None = None
    _memo: dict[object, dict[int, tuple[int, ...]]] = Factory(dict)

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """Those of every board, without the links."""
        return tuple(cell for part in self.parts for cell in part.cells)

    @cached_property
    def main_cells(self) -> tuple[int, ...]:
        return tuple(self.main.cells) if self.main else self.cells

    @cached_property
    def first_link(self) -> int:
        return max(self.cells, default=0) + 1

    @cached_property
    def links(self) -> dict[int, Link]:
        """Those that are places."""
        held = (link for part in self.parts if part.holds_on_links for link in part.links)
        return dict(enumerate(held, self.first_link))

    @cached_property
    def size(self) -> int:
        """The highest number."""
        return self.first_link - 1 + len(self.links)

    @cached_property
    def places(self) -> tuple[int, ...]:
        """The cells, and then the links."""
        return (*self.cells, *self.links)

    @cached_property
    def columns(self) -> int:
        return self.main.columns if self.main else self.most_columns

    @cached_property
    def most_columns(self) -> int:
        return max((part.columns for part in self.parts), default=0)

    @cached_property
    def directions(self) -> tuple[int, ...]:
        """Those that count as adjacent on any board."""
        return tuple(sorted({way for part in self.parts for way in part.directions}))

    @cached_property
    def is_plain(self) -> bool:
        """Whether it is one whole rectangle of squares."""
        main = self.main
        if not main or len(self.parts) > 1 or main.kind != "squares":
            return False
        return len(main.cells) == main.columns * main.rows == self.size

    @cached_property
    def rim(self) -> frozenset[int]:
        """The cells at the edge of a table that grows, which must stay empty."""
        return frozenset(
            number
            for part in self.parts
            for number in part.cells
            if part.grows and not set(part.directions) <= part.steps[number].keys()
        )

    @property
    def example(self) -> str:
        """One of the named boards, as code writes it."""
        return "me." * bool(self.parts[-1].owner) + self.parts[-1].name

    @cached_property
    def _parts(self) -> dict[int, Part]:
        parts = (*self.parts, *filter(None, [self.track]))
        found = {cell: part for part in parts for cell in part.cells}
        return found | {number: found[link.start] for number, link in self.links.items()}

    @cached_property
    def ways(self) -> tuple[tuple[int, ...], ...]:
        """For each place: each neighbour in turn, followed by the link to it, or by 0."""
        numbers = {id(link): number for number, link in self.links.items()}
        found: list[list[Point]] = [[] for _ in range(max(self._parts, default=0) + 1)]
        for part in (*self.parts, *filter(None, [self.track])):
            for link in part.links:
                found[link.start].append((link.end, number := numbers.get(id(link), 0)))
                if not link.is_one_way:
                    found[link.end].append((link.start, number))
        for number, link in self.links.items():
            near = {*self.links_at(link.start), *self.links_at(link.end)} - {number}
            found[number] = [(other, 0) for other in near]
        return tuple(tuple(one for pair in sorted(pairs) for one in pair) for pairs in found)

    @cached_property
    def has_stacks(self) -> bool:
        return any(part.stacks for part in self.parts)

    def places_of(self, part: Part) -> tuple[int, ...]:
        """Its cells, and then its links."""
        return (*part.cells, *(link for link in self.links if self._parts[link] is part))

    def turned(self, direction: int) -> tuple[int, ...]:
        """The directions that this one turns through, clockwise, starting with itself.

        They are the adjacent ones; or else, as for a diagonal among sides, the quarter turns.
        """
        start = CLOCKWISE.index(direction) if direction else 0
        ways = CLOCKWISE[start:] + CLOCKWISE[:start] if direction else (0,)
        is_adjacent = direction in self.directions
        return tuple(way for way in ways if way in self.directions) if is_adjacent else ways[::2]

    def part_of(self, place: int) -> Part | None:
        return self._parts.get(place)

    def cell_at(self, place: int) -> Cell | None:
        """None for nothing, a link or an unused number."""
        return part.cells.get(place) if (part := self._parts.get(place)) else None

    def column_of(self, cell: int) -> int:
        return found.column if (found := self.cell_at(cell)) else 0

    def row_of(self, cell: int) -> int:
        return found.row if (found := self.cell_at(cell)) else 0

    def column_cells(self, column: int) -> tuple[int, ...]:
        """From the bottom up."""
        cells = (cell for cell in self.main_cells if column and self.column_of(cell) == column)
        return tuple(sorted(cells, key=self.row_of))

    def own_name(self, place: int) -> str:
        """The name of a cell or a link, without that of its board."""
        if link := self.links.get(place):
            return f"{self.own_name(link.start)}-{self.own_name(link.end)}"
        return self._parts[place].cells[place].name

    def cell_name(self, place: int) -> str:
        return self._parts[place].prefix + self.own_name(place)

    def other_names(self, place: int) -> tuple[str, ...]:
        """What else may be typed for a cell or a link, if that leaves only one move."""
        part, names = self._parts[place], [self.own_name(place)]
        if link := self.links.get(place):
            ends = self.own_name(link.start), self.own_name(link.end)
            names += [" ".join(ends), "-".join(ends[::-1]), " ".join(ends[::-1])]
        prefixes = dict.fromkeys((part.prefix, f"{part.name} " * bool(part.prefix), ""))
        return tuple(prefix + name for prefix in prefixes for name in names)[1:]

    def twins(self, cell: int) -> tuple[int, ...]:
        """The cells that have the same name as this one, each on its own board."""
        name = found.name if (found := self.cell_at(cell)) else ""
        return tuple(part.named[name] for part in self.parts if name in part.named)

    def column_named(self, name: str) -> int:
        return ascii_lowercase.find(name, 0, self.most_columns) + 1 if len(name) == 1 else 0

    def cell_named(self, name: str) -> int:
        return self.main.named.get(name, 0) if self.main else 0

    def step(self, cell: int, direction: int) -> int:
        part = self._parts.get(cell)
        return part.steps.get(cell, {}).get(direction, 0) if part else 0

    def adjacent_step(self, cell: int, direction: int) -> int:
        """A step, if that direction counts as adjacent on the cell's own board."""
        part = self._parts.get(cell)
        return self.step(cell, direction) if part and direction in part.directions else 0

    def strides(self, direction: int) -> dict[int, tuple[int, ...]]:
        """What a step in this direction adds to a cell's number, with the cells that it is so for.

        There is one amount at most on grids of the same width.
        """
        if direction not in self._memo:
            found: dict[int, list[int]] = {}
            for cell in self.cells:
                if reached := self.step(cell, direction):
                    found.setdefault(reached - cell, []).append(cell)
            self._memo[direction] = {stride: tuple(cells) for stride, cells in found.items()}
        return self._memo[direction]

    @cached_property
    def has_even_strides(self) -> bool:
        """Whether each forward step adds one amount above 0, which `stride` gives."""
        amounts = [list(self.strides(way)) for way in FORWARDS]
        is_grid = all(part.kind != "map" for part in self.parts)
        return is_grid and all(len(found) <= 1 for found in amounts)

    def stride(self, direction: int) -> int:
        return next(iter(self.strides(direction)), 0)

    def ray(self, cell: int, direction: int) -> tuple[int, ...]:
        return tuple(self._onwards(cell, direction))

    def _onwards(self, start: int, direction: int) -> Iterator[int]:
        cell = start
        while (cell := self.step(cell, direction)) not in (0, start):
            yield cell

    def neighbours(self, place: int) -> tuple[int, ...]:
        """Of a link, the other links that share an end with it."""
        return tuple(dict.fromkeys(self.ways[place][::2])) if place < len(self.ways) else ()

    def links_at(self, cell: int) -> tuple[int, ...]:
        return self._links_by_end.get(cell, ())

    @cached_property
    def _links_by_end(self) -> dict[int, tuple[int, ...]]:
        found: dict[int, tuple[int, ...]] = {}
        for number, link in self.links.items():
            for end in (link.start, link.end):
                found[end] = (*found.get(end, ()), number)
        return found

    def ends(self, link: int) -> tuple[int, ...]:
        return (found.start, found.end) if (found := self.links.get(link)) else ()

    def middle(self, cells: Sequence[int]) -> int:
        """The cell that is drawn nearest to the middle of them all."""
        found = {cell: one.at for cell in cells if (one := self.cell_at(cell)) and one.at}
        centre = [fmean(along) for along in zip(*found.values(), strict=True)]
        return min(found, key=lambda cell: round(dist(found[cell], centre), 6), default=0)

    def line(self, start: int, direction: int, length: int) -> tuple[int, ...]:
        """The line of this length from `start`, or none if it leaves the board."""
        onwards = zip(range(length - 1), self._onwards(start, direction), strict=False)
        cells = (start, *(cell for _, cell in onwards))
        once = length > 1 or direction == FORWARDS[0]
        return cells if self.cell_at(start) and len(cells) == length and once else ()

    def lines(self, length: int) -> tuple[tuple[int, ...], ...]:
        every = (self.line(cell, way, length) for way in FORWARDS for cell in self.cells)
        return tuple(filter(None, every))

    def rectangle(self, corner: int, opposite: int) -> tuple[int, ...]:
        part = self.part_of(corner)
        if not part or part is not self.part_of(opposite):
            return ()
        left, right = sorted(map(self.column_of, (corner, opposite)))
        bottom, top = sorted(map(self.row_of, (corner, opposite)))
        return tuple(
            number
            for number, cell in part.cells.items()
            if left <= cell.column <= right and bottom <= cell.row <= top
        )
