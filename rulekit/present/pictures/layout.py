"""Scatters any number of boxes over a band, so that none touches another.

Each box wants a spot that depends only on its place in the order, and takes the nearest free cell
of a staggered grid. So a new box moves no other until the grid is full. A finer grid then takes
over, in which each is smaller but still near where it was.
"""

from random import Random

from attrs import frozen

# Stepping by these irrational fractions spreads any number of spots evenly.
_STEP_ACROSS = (5**0.5 - 1) / 2
_STEP_DOWN = 2**0.5 - 1
_FILL = 0.94  # How much of its cell a box takes, each way. The rest is room to stray in.
_FEWEST_ROWS = 1.6  # A single row is sized as if there were more, so that it can rise and fall.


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
    dice = Random(seed)
    across, down = 0.3 + 0.4 * dice.random(), dice.random()
    spots = [((across + n * _STEP_ACROSS) % 1, (down + n * _STEP_DOWN) % 1) for n in range(count)]
    rows = 1
    while len(boxes := _fill_grid(rows, area, spots, Random(seed))) < count:
        for index, box in enumerate(boxes):
            spots[index] = (
                (box.x + box.width / 2 - area.x) / area.width,
                (box.y + box.height / 2 - area.y) / area.height,
            )
        rows += 1
    return boxes


def _fill_grid(rows: int, area: Box, spots: list[tuple[float, float]], dice: Random) -> list[Box]:
    """A box near each spot (in fractions of `area`), for as many as the grid holds."""
    stacks = _stacks(rows, area)
    cell_width = area.width / len(stacks)
    height = _FILL * area.height / max(rows, _FEWEST_ROWS)
    width = min(_FILL * cell_width, height)
    free = {column: list(range(stack)) for column, stack in enumerate(stacks)}
    boxes = []
    for across, down in spots[: sum(stacks)]:
        column = _nearest(list(free), across * len(stacks))
        row = _nearest(free[column], down * stacks[column])
        free[column].remove(row)
        if not free[column]:
            del free[column]
        cell_height = area.height / stacks[column]
        x = area.x + column * cell_width + dice.uniform(0.05, 0.95) * (cell_width - width)
        y = area.y + row * cell_height + (0.05 + 0.9 * down) * (cell_height - height)
        boxes.append(Box(x, y, width, height))
    return boxes


def _stacks(rows: int, area: Box) -> list[int]:
    """How many cells each column has. Every other one is short, which breaks up the rows."""
    columns = max(1, round(1.08 * max(rows, _FEWEST_ROWS) * area.width / area.height))
    return [max(1, rows - column % 2) for column in range(columns)]


def _nearest(cells: list[int], spot: float) -> int:
    return min(cells, key=lambda cell: abs(cell + 0.5 - spot))
