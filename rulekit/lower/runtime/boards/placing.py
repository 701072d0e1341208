"""Lays out again the pieces that a seat cannot place, to fit what it was shown of each cell.

First each cell that is known to be held gets a piece, and then the others go wherever they fit.
Where there is too little room for that, they are packed in from one corner.
"""

from rulekit.core.prelude import Ints, ints
from rulekit.lower.runtime.boards.cells import is_stack, is_taken, spread_over
from rulekit.lower.runtime.boards.dealing import screened, set_adrift
from rulekit.lower.runtime.boards.links import (
    ADRIFT,
    CELL_CLEAR,
    CELL_HELD,
    FOOTPRINT,
    MAY_STAND,
    NEEDS,
    OUTLINE_OF,
    SCREENED,
    TURNS_OF,
    Surface,
)
from rulekit.lower.runtime.boards.shapes import turned_cell
from rulekit.lower.runtime.dice import random_below
from rulekit.lower.runtime.links import PIECE_AT
from rulekit.lower.runtime.pieces import drop, record

LAYOUT_TRIES = 12
LOOSE_TRIES = 8
PROBES = 12  # at random, before every way to lay a piece is gone through
ODDS_BITS = 4  # one piece on two held cells is about 16 times as likely as a piece on each
MOST_ODDS_BITS = 16
WAYS = 16  # more than any shape has turns


def size_of_piece(piece: int) -> int:
    return max(ints(OUTLINE_OF[piece])[0], 1)


def ways_to_lie(piece: int) -> int:
    return ints(TURNS_OF[piece])[0] if OUTLINE_OF[piece] else 1


def is_uncovered(cell: int) -> bool:
    return NEEDS[cell] >= CELL_HELD and PIECE_AT[cell] == 0


def try_laying(board: Surface, piece: int, cell: int, way: int, is_strict: bool) -> int:
    """Lists in FOOTPRINT the cells that a piece would cover. Gives how many need it, or -1.

    `way` is a turn, plus WAYS times the number of the piece's point that is on the cell.
    """
    outline = ints(OUTLINE_OF[piece])
    kind = record(piece).kind
    anchor = way // WAYS + 1
    covered = 0
    FOOTPRINT[0] = size_of_piece(piece)
    for index in range(1, FOOTPRINT[0] + 1):
        at = cell
        if outline[0]:
            turn = ints(ints(TURNS_OF[piece])[way % WAYS + 1])
            at = turned_cell(board, cell, turn, outline[anchor], outline[index])
        if at == 0 or NEEDS[at] == CELL_CLEAR or is_taken(at):
            return -1
        is_other_kind = NEEDS[at] > CELL_HELD and NEEDS[at] != CELL_HELD + kind
        if is_strict and (is_other_kind or not ints(MAY_STAND[kind])[at]):
            return -1
        covered += is_uncovered(at)
        FOOTPRINT[index] = at
    return covered


def lay(piece: int, cells: Ints) -> None:
    drop(piece, cells[1], is_stack(cells[1]) and random_below(2) == 0)
    spread_over(piece, cells)


def cover_cell(board: Surface, cell: int, spare: int, is_strict: bool) -> int:
    """Lays a piece over a cell, using at most `spare` that need none. Gives what is left, or -1."""
    total = picked = picked_way = 0
    for index in range(1, board.adrift[0] + 1):
        piece = board.adrift[index]
        size = size_of_piece(piece) if record(piece).index == ADRIFT else 0
        for anchor in range(size):
            for way in range(anchor * WAYS, anchor * WAYS + ways_to_lie(piece)):
                covered = try_laying(board, piece, cell, way, is_strict)
                if covered >= 0 and size - covered <= spare:
                    odds = 1 << min(ODDS_BITS * covered, MOST_ODDS_BITS)
                    total += odds
                    if random_below(total) < odds:
                        picked = piece
                        picked_way = way
    if picked == 0:
        return -1
    covered = try_laying(board, picked, cell, picked_way, is_strict)
    lay(picked, FOOTPRINT)
    return spare - (size_of_piece(picked) - covered)


def lay_anywhere(board: Surface, piece: int, is_strict: bool) -> bool:
    for _ in range(PROBES):
        cell = board.places[random_below(board.places[0]) + 1]
        if try_laying(board, piece, cell, random_below(ways_to_lie(piece)), is_strict) >= 0:
            lay(piece, FOOTPRINT)
            return True
    total = picked = picked_way = 0
    for index in range(1, board.places[0] + 1):
        for way in range(ways_to_lie(piece)):
            if try_laying(board, piece, board.places[index], way, is_strict) >= 0:
                total += 1
                if random_below(total) == 0:
                    picked = board.places[index]
                    picked_way = way
    if picked:
        try_laying(board, piece, picked, picked_way, is_strict)
        lay(piece, FOOTPRINT)
    return picked != 0


def is_spare(cell: int) -> bool:
    return NEEDS[cell] != CELL_CLEAR and PIECE_AT[cell] == 0


def pack(board: Surface, spare: int, is_strict: bool) -> bool:
    """Covers each free cell in turn, but for as many as must stay empty."""
    free = 0
    gaps = -spare
    for index in range(1, board.places[0] + 1):
        free += is_spare(board.places[index])
        gaps += is_spare(board.places[index]) and not is_uncovered(board.places[index])
    for index in range(1, board.places[0] + 1):
        cell = board.places[index]
        if is_spare(cell):
            is_gap = not is_uncovered(cell) and random_below(free) < gaps
            left = -1 if is_gap else cover_cell(board, cell, spare, is_strict)
            gaps -= left < 0
            if gaps < 0 or (left < 0 and is_uncovered(cell)):
                return False
            spare = left if left >= 0 else spare
    return spare == 0


def try_layout(board: Surface, is_packed: bool, is_strict: bool) -> bool:
    lost = board.adrift
    count = board.places[0]
    spare = 0
    for index in range(1, lost[0] + 1):
        set_adrift(lost[index])
        spare += size_of_piece(lost[index])
    for index in range(1, count + 1):
        spare -= is_uncovered(board.places[index])
    if is_packed:
        return pack(board, spare, is_strict)
    start = random_below(count)
    for step in range(count):
        cell = board.places[(start + step) % count + 1]
        if is_uncovered(cell):
            spare = cover_cell(board, cell, spare, is_strict)
            if spare < 0:
                return False
    for index in range(lost[0], 0, -1):  # the largest first
        if record(lost[index]).index == ADRIFT and not lay_anywhere(board, lost[index], is_strict):
            return False
    return True


def lay_out_screens(is_strict: bool) -> bool:
    """Says whether all the pieces found room. Unless it is strict, their kinds do not matter."""
    for number in range(1, SCREENED[0] + 1):
        board = screened(number)
        tries = 0
        while board.adrift[0] and not try_layout(board, tries >= LOOSE_TRIES, is_strict):
            tries += 1
            if tries == LAYOUT_TRIES:
                return False
    return True
