"""Reads the board as small patterns of cells, each looked up in tables of weights.

Every weight comes as a pair: for a seat that waits, and for one that plays on the board next.
"""

from rulekit.bots.runtime.learning.inputs import is_placed, spot_face
from rulekit.bots.runtime.learning.links import (
    CELL_CODE_OF,
    CELL_CODES,
    CHANGED_CELLS,
    CODE_AT,
    PATTERN_COUNT,
    PATTERNS,
    READINGS,
    THROUGH,
    Pattern,
    mind,
)
from rulekit.core.prelude import ints, size_of
from rulekit.lower.runtime.boards.cells import beneath
from rulekit.lower.runtime.boards.links import HAS_SCREENS
from rulekit.lower.runtime.links import PIECE_AT
from rulekit.lower.runtime.pieces import record


def pattern_at(number: int) -> Pattern:
    return Pattern(PATTERNS + number * size_of(Pattern))


def cell_code(cell: int) -> int:
    piece = PIECE_AT[cell]
    while HAS_SCREENS and piece and not is_placed(record(piece)):
        piece = beneath(piece)
    return CELL_CODE_OF[spot_face(record(piece))]


def shared_weight(pattern: Pattern, reading: int) -> int:
    return pattern.shared + 2 * pattern.images[reading]


def local_weight(pattern: Pattern, reading: int) -> int:
    return pattern.local + (mind.seat - 1) * pattern.seat_stride + 2 * reading


def read_patterns() -> None:
    """From CODE_AT. The weights of a pattern of empty cells stay 0."""
    weights = mind.weights
    waiting = deciding = 0.0
    for number in range(PATTERN_COUNT):
        pattern = pattern_at(number)
        reading = 0
        for index in range(1, pattern.cells[0] + 1):
            reading = reading * CELL_CODES + CODE_AT[pattern.cells[index]]
        READINGS[number] = reading
        shared = weights + shared_weight(pattern, reading)
        local = weights + local_weight(pattern, reading)
        waiting += shared[0] + local[0]
        deciding += shared[1] + local[1]
    mind.board_sum = waiting
    mind.deciding_board_sum = deciding


def change_cell(cell: int, decides: bool) -> float:
    """Reads a cell again, and gives what that adds to the patterns' sum."""
    step = cell_code(cell) - CODE_AT[cell]
    if step == 0:
        return 0.0
    CHANGED_CELLS[2 * mind.changed_cells] = cell
    CHANGED_CELLS[2 * mind.changed_cells + 1] = step
    mind.changed_cells += 1
    CODE_AT[cell] += step
    weights = mind.weights + decides
    through = ints(THROUGH[cell])
    change = 0.0
    for index in range(1, through[0], 2):
        pattern = pattern_at(through[index])
        before = READINGS[through[index]]
        now = READINGS[through[index]] = before + step * through[index + 1]
        shared = weights[shared_weight(pattern, now)] - weights[shared_weight(pattern, before)]
        local = weights[local_weight(pattern, now)] - weights[local_weight(pattern, before)]
        change += shared + local
    return change


def revert_cells() -> None:
    for number in range(mind.changed_cells):
        cell = CHANGED_CELLS[2 * number]
        step = CHANGED_CELLS[2 * number + 1]
        CODE_AT[cell] -= step
        through = ints(THROUGH[cell])
        for index in range(1, through[0], 2):
            READINGS[through[index]] -= step * through[index + 1]
    mind.changed_cells = 0
