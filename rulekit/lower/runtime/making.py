"""Makes pieces, giving out the numbers of those that are gone."""

from rulekit.core.prelude import copy, fail, ints
from rulekit.lower.runtime.links import (
    FIRST_PIECE,
    HAS_LASTING_NAMES,
    HAS_PHASES,
    NAMED,
    NO_KIND,
    PIECE_LIMIT,
    PIECE_SIZE,
    PLAYERS,
    RESERVED,
    STACK,
    TOO_MANY_PIECES,
    WORLD,
    WORLD_SIZE,
    Piece,
    game,
    is_in_a_stat,
)
from rulekit.lower.runtime.pieces import is_free, record


def is_named(piece: int) -> bool:
    """Whether a rule or a stat still names a piece that has been removed."""
    if not HAS_LASTING_NAMES or record(piece).kind == 0:
        return False
    address = STACK
    while address < game.top:
        if HAS_PHASES and address == game.phase_worlds:
            address += (PLAYERS + 1) * WORLD_SIZE
        elif ints(address)[0] == NAMED + piece:
            return True
        else:
            address += 1
    return is_in_a_stat(piece)


def is_there_for_others(piece: int) -> bool:
    """Whether a piece was there as this simultaneous phase began."""
    if not (HAS_LASTING_NAMES and HAS_PHASES and game.phase):
        return False
    return Piece(int(record(piece)) + game.phase_worlds - int(WORLD)).place != 0


def free_piece(site: int) -> int:
    """Goes round all the numbers. One that other seats still have is the last resort."""
    piece = game.last_made
    last_resort = 0
    for _ in range(PIECE_LIMIT):
        piece = piece + 1 if piece < PIECE_LIMIT else 1
        if is_free(piece) and not is_named(piece):
            if not is_there_for_others(piece):
                game.last_made = piece
                return piece
            last_resort = piece
    if last_resort == 0:
        fail(site, TOO_MANY_PIECES)
    return last_resort


def make_piece(kind: int, owner: int, level: int, site: int) -> int:
    if kind == 0:
        fail(site, NO_KIND)
    piece = free_piece(site)
    it = record(piece)
    copy(it, FIRST_PIECE, PIECE_SIZE)
    it.index = RESERVED
    it.kind = kind
    it.owner = owner
    it.level = level
    return piece
