"""The geometry of a board. Cells count from 1 along the bottom row, then up; 0 is no cell."""

from __future__ import annotations

import re
from string import ascii_lowercase

from attrs import frozen

# Directions count from 1. The first four lead to higher cells, and d + 4 is the reverse of d.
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
_OFFSETS = ((0, 0), *DIRECTIONS.values())
_ADJACENT = {"sides": (1, 2, 5, 6), "corners": (3, 4, 7, 8), "all": (1, 2, 3, 4, 5, 6, 7, 8)}
FORWARDS = (1, 2, 3, 4)


def reverse_of(direction: int) -> int:
    return direction and (direction + 3) % len(DIRECTIONS) + 1


@frozen
class Grid:
    columns: int = 0
    rows: int = 0
    adjacent: str = "sides"

    @property
    def size(self) -> int:
        return self.columns * self.rows

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(range(1, self.size + 1))

    @property
    def directions(self) -> tuple[int, ...]:
        return _ADJACENT[self.adjacent]

    def cell(self, column: int, row: int) -> int:
        inside = 1 <= column <= self.columns and 1 <= row <= self.rows
        return (row - 1) * self.columns + column if inside else 0

    def column_of(self, cell: int) -> int:
        return cell and (cell - 1) % self.columns + 1

    def row_of(self, cell: int) -> int:
        return cell and (cell - 1) // self.columns + 1

    def column_cells(self, column: int) -> tuple[int, ...]:
        return tuple(range(column, self.size + 1, self.columns)) if column else ()

    def column_name(self, column: int) -> str:
        return ascii_lowercase[column - 1]

    def cell_name(self, cell: int) -> str:
        return f"{self.column_name(self.column_of(cell))}{self.row_of(cell)}"

    def column_named(self, name: str) -> int:
        return ascii_lowercase.find(name, 0, self.columns) + 1 if len(name) == 1 else 0

    def cell_named(self, name: str) -> int:
        found = re.fullmatch("([a-z])([1-9][0-9]?)", name)
        return self.cell(self.column_named(found[1]), int(found[2])) if found else 0

    def step(self, cell: int, direction: int) -> int:
        if not cell or not direction:
            return 0
        across, upwards = _OFFSETS[direction]
        return self.cell(self.column_of(cell) + across, self.row_of(cell) + upwards)

    def stride(self, direction: int) -> int:
        """What a step in this direction adds to a cell's number."""
        across, upwards = _OFFSETS[direction]
        return across + upwards * self.columns

    def ray(self, cell: int, direction: int) -> tuple[int, ...]:
        cells = []
        while cell := self.step(cell, direction):
            cells.append(cell)
        return tuple(cells)

    def neighbours(self, cell: int) -> tuple[int, ...]:
        return tuple(sorted(filter(None, (self.step(cell, way) for way in self.directions))))

    def line(self, start: int, direction: int, length: int) -> tuple[int, ...]:
        """The line of this length from `start`, or none if it leaves the board."""
        cells = (start, *self.ray(start, direction)[: length - 1])
        once = length > 1 or direction == FORWARDS[0]
        return cells if start and len(cells) == length and once else ()

    def lines(self, length: int) -> tuple[tuple[int, ...], ...]:
        every = (self.line(cell, way, length) for way in FORWARDS for cell in self.cells)
        return tuple(filter(None, every))

    def rectangle(self, corner: int, opposite: int) -> tuple[int, ...]:
        if not corner or not opposite:
            return ()
        left, right = sorted(map(self.column_of, (corner, opposite)))
        bottom, top = sorted(map(self.row_of, (corner, opposite)))
        return tuple(
            self.cell(column, row)
            for row in range(bottom, top + 1)
            for column in range(left, right + 1)
        )
