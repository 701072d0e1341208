"""The shape of a piece that covers several cells, apart from where and which way it lies."""

from rulekit.core.prelude import Ints, ints
from rulekit.lower.runtime.boards.cells import is_wide, list_cells, surface
from rulekit.lower.runtime.boards.links import FOOTPRINT, OTHER_CELLS, POINT_OF, SPAN, Surface
from rulekit.lower.runtime.dice import extend
from rulekit.lower.runtime.pieces import record


def turned_x(turn: Ints, x: int, y: int) -> int:
    return turn[0] * x + turn[1] * y


def turned_y(turn: Ints, x: int, y: int) -> int:
    return turn[2] * x + turn[3] * y


def turned_cell(board: Surface, cell: int, turn: Ints, start: int, end: int) -> int:
    """The cell that lies from this one as one point of an outline does from another, or 0."""
    across = end % SPAN - start % SPAN
    up = end // SPAN - start // SPAN
    x = POINT_OF[cell] % SPAN + turned_x(turn, across, up)
    y = POINT_OF[cell] // SPAN + turned_y(turn, across, up)
    is_inside = x >= 0 and y >= 0 and x < board.width and y < board.height
    return board.grid[y * board.width + x] if is_inside else 0


def trace(cells: Ints, turn: Ints, outline: Ints) -> int:
    """Lists the points of these cells, turned, from 0 and in order. Gives a code for them."""
    left = bottom = SPAN
    for index in range(1, cells[0] + 1):
        point = POINT_OF[cells[index]]
        left = min(left, turned_x(turn, point % SPAN, point // SPAN))
        bottom = min(bottom, turned_y(turn, point % SPAN, point // SPAN))
    outline[0] = cells[0]
    for index in range(1, cells[0] + 1):
        x = POINT_OF[cells[index]] % SPAN
        y = POINT_OF[cells[index]] // SPAN
        point = (turned_y(turn, x, y) - bottom) * SPAN + turned_x(turn, x, y) - left
        hole = index
        while hole > 1 and outline[hole - 1] > point:
            outline[hole] = outline[hole - 1]
            hole -= 1
        outline[hole] = point
    code = 0
    for index in range(1, outline[0] + 1):
        code = extend(code, outline[index])
    return extend(code, 0) >> 32


def is_straight(board: Surface, outline: Ints) -> bool:
    """Whether these points are a line that goes a way in which the rules may lay one."""
    step = outline[2] - outline[1]
    for index in range(3, outline[0] + 1):
        if outline[index] - outline[index - 1] != step:
            return False
    for index in range(1, board.line_turns[0] + 1):
        turn = ints(board.line_turns[index])
        if step == turn[2] * SPAN + turn[0]:
            return True
    return False


def outline_piece(piece: int, outline: Ints) -> int:
    """Lists a piece's points as they are however it lies. Gives its shape's key: 0 for one cell.

    The key grows with its size, and is even for a straight line.
    """
    if not is_wide(record(piece)):
        outline[0] = 0
        return 0
    cells = list_cells(piece, 0, FOOTPRINT)
    board = surface(cells[1])
    best = least = 0
    for index in range(1, board.turns[0] + 1):
        code = trace(cells, ints(board.turns[index]), outline)
        if is_straight(board, outline):
            for number in range(1, cells[0] + 1):
                outline[number] = number - 1
            return cells[0] << 32
        if best == 0 or code < least:
            best = board.turns[index]
            least = code
    if best:
        trace(cells, ints(best), outline)
    return cells[0] << 32 | least | 1


def shape_key(piece: int) -> int:
    return outline_piece(piece, OTHER_CELLS)
