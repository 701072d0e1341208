"""Scatters any number of boxes over a band, so that none touches another.

Each box wants a spot that depends only on its place in the order, and takes the nearest free cell
of a staggered grid. So a new box moves no other until the grid is full. A finer grid then takes
over, in which each is smaller but still near the spot that it wanted.
"""

from random import Random

from attrs import frozen

# Stepping by these irrational fractions spreads any number of spots evenly.
_STEP_ACROSS = (5**0.5 - 1) / 2
_STEP_DOWN = 2**0.5 - 1
_FILL = 0.94  # How much of its cell a box takes, each way. The rest is room to stray in.


@frozen
class Box:
    """A rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float) -> "Box":
        return Box(
            self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin
        )


def scatter(count: int, area: Box, seed: str) -> list[Box]:
    """`count` upright boxes of one size inside `area`. The same seed gives the same boxes."""
    rows = 1
    while sum(stacks := _stacks(rows, area)) < count:
        rows += 1
    cell_width = area.width / len(stacks)
    height = _FILL * area.height / max(rows, 1.4)  # A single row needs room to rise and fall.
    width = min(_FILL * cell_width, height)
    free = {column: list(range(stack)) for column, stack in enumerate(stacks)}
    dice = Random(seed)
    across, down = 0.3 + 0.4 * dice.random(), dice.random()
    boxes = []
    for _ in range(count):
        column = _nearest(list(free), across * len(stacks))
        row = _nearest(free[column], down * stacks[column])
        free[column].remove(row)
        if not free[column]:
            del free[column]
        cell_height = area.height / stacks[column]
        x = area.x + column * cell_width + dice.uniform(0.05, 0.95) * (cell_width - width)
        y = area.y + row * cell_height + dice.uniform(0.05, 0.95) * (cell_height - height)
        boxes.append(Box(x, y, width, height))
        across, down = (across + _STEP_ACROSS) % 1, (down + _STEP_DOWN) % 1
    return boxes


def _stacks(rows: int, area: Box) -> list[int]:
    """How many cells each column has. Every other one is short, which breaks up the rows."""
    columns = max(1, round(1.08 * rows * area.width / area.height))
    return [max(1, rows - column % 2) for column in range(columns)]


def _nearest(cells: list[int], spot: float) -> int:
    return min(cells, key=lambda cell: abs(cell + 0.5 - spot))
