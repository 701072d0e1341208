"""The copy of the world that a player's view is read from."""

from rulekit.core.prelude import copy, ints
from rulekit.lower.runtime.boards.dealing import find_lost, screened, set_adrift
from rulekit.lower.runtime.boards.links import (
    ADRIFT,
    CELL_CLEAR,
    HAS_SCREENS,
    KNOWN_CELLS,
    SCREENED,
)
from rulekit.lower.runtime.links import (
    CELLS,
    FACE,
    HAS_COVERS,
    HAS_PHASES,
    HAS_SECRETS,
    PIECE_AT,
    PIECE_LIMIT,
    PIECE_SIZE,
    SECRET_COUNT,
    SURVEY,
    WORLD,
    WORLD_SIZE,
    ZONES,
    Piece,
    derive_looks,
    derive_stats,
)
from rulekit.lower.runtime.loop import start_counting
from rulekit.lower.runtime.phases import enter_view
from rulekit.lower.runtime.pieces import record, viewers_of
from rulekit.lower.runtime.secrets.covers import FACE_SIZE, put_on_cover, secret, sees_stat

SHIFT = int(SURVEY) - int(WORLD)


def survey(player: int, is_open: bool) -> None:
    """Copies the world to SURVEY, with stats derived, and all the viewers of each secret.

    Unless it is open, what the player does not see is left as the table knows it. It leaves the
    live world unfit to play on.
    """
    start_counting()
    if HAS_PHASES:
        enter_view(player)
    copy(SURVEY, WORLD, WORLD_SIZE)
    derive_stats()
    for piece in range(1, PIECE_LIMIT + 1):
        Piece(int(record(piece)) + SHIFT).seen = viewers_of(piece)
    for row in range(SECRET_COUNT):
        it = secret(row)
        ints(it.marks + SHIFT)[0] = sees_stat(row)
        if not is_open and not sees_stat(row) >> player & 1:
            copy(it.value + SHIFT, it.marks + 1, it.size)
    if HAS_SCREENS:
        survey_screens(player, is_open)
    for piece in range(1, PIECE_LIMIT + 1 if HAS_SECRETS and not is_open else 0):
        if not Piece(int(record(piece)) + SHIFT).seen >> player & 1:
            if HAS_COVERS:
                put_on_cover(piece)
            copy(int(record(piece)) + SHIFT + FACE, int(record(piece)) + FACE, FACE_SIZE)


def survey_screens(player: int, is_open: bool) -> None:
    """Sets adrift in SURVEY what a player cannot place, and puts in KNOWN_CELLS what they know."""
    for cell in range(1, CELLS + 1):
        KNOWN_CELLS[cell + SHIFT] = CELL_CLEAR
    for number in range(1, 0 if is_open else SCREENED[0] + 1):
        board = screened(number)
        find_lost(board, player, KNOWN_CELLS + SHIFT)
        for index in range(1, board.adrift[0] + 1):
            set_adrift(board.adrift[index])
            there = Piece(int(record(board.adrift[index])) + SHIFT)
            there.place = board.first
            there.index = ADRIFT
    copy(PIECE_AT + SHIFT, PIECE_AT, ZONES - int(PIECE_AT))


def survey_piece(piece: int) -> None:
    """Copies to the start of SURVEY a piece's record, as the table shows it."""
    start_counting()
    copy(SURVEY, record(piece), PIECE_SIZE)
    derive_looks(piece, SURVEY)
