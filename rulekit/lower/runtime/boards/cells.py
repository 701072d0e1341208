"""Stacks, and pieces that cover several cells.

PIECE_AT and the bit sets show the top of a stack, and a piece's index is its height there. A piece
on several cells has the first as its place, and a code for the others as its index.
"""

from rulekit.core.prelude import Ints
from rulekit.lower.runtime.boards.links import (
    BENEATH,
    FOOTPRINT,
    HAS_FOOTPRINTS,
    HAS_STACKS,
    NEXT_CELL,
    STACKED,
    SURFACE_OF,
    Surface,
)
from rulekit.lower.runtime.dice import extend
from rulekit.lower.runtime.links import ORDERED, PIECE_AT, Piece
from rulekit.lower.runtime.lists import copy_list
from rulekit.lower.runtime.pieces import contents, is_cell, record, toggle_cell


def surface(cell: int) -> Surface:
    return Surface(SURFACE_OF[cell])


def is_on_cell(it: Piece) -> bool:
    return it.place != 0 and is_cell(it.place)


def is_stack(cell: int) -> bool:
    return HAS_STACKS and ORDERED[cell] != 0


def is_wide(it: Piece) -> bool:
    return HAS_FOOTPRINTS and it.index > 0 and is_on_cell(it) and not is_stack(it.place)


def is_taken(cell: int) -> bool:
    """Whether it has no room for another piece."""
    return PIECE_AT[cell] != 0 and not is_stack(cell)


def next_cell(cell: int) -> int:
    return NEXT_CELL[cell] if HAS_FOOTPRINTS else 0


def beneath(piece: int) -> int:
    return BENEATH[piece] if HAS_STACKS else 0


def toggle_cells(piece: int) -> None:
    """As `toggle_cell`, for each cell that has this piece on top."""
    cell = record(piece).place
    while cell and PIECE_AT[cell] == piece:
        toggle_cell(record(piece), cell)
        cell = next_cell(cell)


def change_top(cell: int, piece: int) -> None:
    if PIECE_AT[cell]:
        toggle_cell(record(PIECE_AT[cell]), cell)
    PIECE_AT[cell] = piece
    if piece:
        toggle_cell(record(piece), cell)


def stack_up(piece: int, cell: int, height: int) -> None:
    """Puts a piece in a stack, with those from this height up on top of it."""
    above = 0
    below = PIECE_AT[cell]
    while below and record(below).index >= height:
        record(below).index += 1
        above = below
        below = BENEATH[below]
    BENEATH[piece] = below
    record(piece).index = record(below).index + 1
    if above:
        BENEATH[above] = piece
    else:
        change_top(cell, piece)


def unstack(it: Piece, cell: int) -> None:
    above = 0
    piece = PIECE_AT[cell]
    while int(record(piece)) != int(it):
        record(piece).index -= 1
        above = piece
        piece = BENEATH[piece]
    if above:
        BENEATH[above] = BENEATH[piece]
    else:
        change_top(cell, BENEATH[piece])
    BENEATH[piece] = 0


def spread_over(piece: int, cells: Ints) -> None:
    """Makes a piece that is on the first of these cells cover the others too."""
    it = record(piece)
    last = it.place
    for index in range(2, cells[0] + 1 if HAS_FOOTPRINTS else 0):
        cell = cells[index]
        if PIECE_AT[cell] != piece:
            change_top(cell, piece)
            NEXT_CELL[last] = cell
            last = cell
            it.index = extend(it.index, cell) >> 1 | 1


def draw_in(first: int) -> None:
    """Frees all but the first of the cells that a piece covers."""
    cell = NEXT_CELL[first]
    NEXT_CELL[first] = 0
    while cell:
        change_top(cell, 0)
        following = NEXT_CELL[cell]
        NEXT_CELL[cell] = 0
        cell = following


def list_cells(piece: int, shift: int, cells: Ints) -> Ints:
    """Lists the cells that a piece covers, in the world that lies `shift` from the live one."""
    it = Piece(int(record(piece)) + shift)
    cell = it.place if is_on_cell(it) else 0
    cells[0] = 0
    while cell:
        cells[0] += 1
        cells[cells[0]] = cell
        cell = NEXT_CELL[cell + shift] if HAS_FOOTPRINTS else 0
    return cells


def list_stack(cell: int, shift: int) -> Ints:
    """Lists in STACKED the pieces on a cell, from the bottom."""
    count = 0
    piece = PIECE_AT[cell + shift]
    while piece:
        count += 1
        STACKED[count] = piece
        piece = BENEATH[piece + shift] if HAS_STACKS else 0
    STACKED[0] = count
    for index in range(1, count // 2 + 1):
        other = count + 1 - index
        STACKED[index], STACKED[other] = STACKED[other], STACKED[index]
    return STACKED


def pile_in(place: int, shift: int) -> Ints:
    """The pieces in any place, from the bottom."""
    return list_stack(place, shift) if is_cell(place) else contents(place) + shift


def height_of(cell: int, past: int) -> int:
    """Of a cell that is not empty."""
    return Piece(int(record(PIECE_AT[cell + past])) + past).index if is_stack(cell) else 1


def piece_in_stack(cell: int, height: int, past: int) -> int:
    piece = PIECE_AT[cell + past]
    for _ in range(height, height_of(cell, past)):
        piece = BENEATH[piece + past]
    return piece


def pieces_on(cell: int, past: int, site: int) -> Ints:
    return copy_list(list_stack(cell, past), site)


def cells_under(piece: int, past: int, site: int) -> Ints:
    return copy_list(list_cells(piece, past, FOOTPRINT), site)
