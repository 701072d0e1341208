"""The copy of the world that a player's view is read from."""

from rulekit.core.prelude import copy, ints
from rulekit.lower.runtime.covers import FACE_SIZE, put_on_cover, secret, sees_stat
from rulekit.lower.runtime.links import (
    FACE,
    HAS_COVERS,
    HAS_PHASES,
    HAS_SECRETS,
    PIECE_LIMIT,
    PIECE_SIZE,
    SECRET_COUNT,
    SURVEY,
    WORLD,
    WORLD_SIZE,
    Piece,
    derive_looks,
    derive_stats,
)
from rulekit.lower.runtime.loop import start_counting
from rulekit.lower.runtime.phases import enter_view
from rulekit.lower.runtime.pieces import record, viewers_of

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
    for piece in range(1, PIECE_LIMIT + 1 if HAS_SECRETS and not is_open else 0):
        if not Piece(int(record(piece)) + SHIFT).seen >> player & 1:
            if HAS_COVERS:
                put_on_cover(piece)
            copy(int(record(piece)) + SHIFT + FACE, int(record(piece)) + FACE, FACE_SIZE)


def survey_piece(piece: int) -> None:
    """Copies to the start of SURVEY a piece's record, as the table shows it."""
    start_counting()
    copy(SURVEY, record(piece), PIECE_SIZE)
    derive_looks(piece, SURVEY)
