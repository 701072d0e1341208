"""Other positions: those that moves were made from, and the one that a move would lead to."""

from rulekit.core.prelude import WATCHED, Ints, copy, ints, size_of, wrapping_add
from rulekit.lower.runtime.boards.cells import height_of, piece_in_stack
from rulekit.lower.runtime.boards.links import HAS_STACKS
from rulekit.lower.runtime.dice import blend, extend, scramble
from rulekit.lower.runtime.links import (
    CELLS,
    FACE,
    HAS_PHASES,
    HAS_PRIVATE_BLOCKS,
    HAS_TALLIES,
    KIND_MASKS,
    MARKS,
    ORDERED,
    OWNER_MASKS,
    PIECE_AT,
    PLACES,
    PLAYERS,
    POSITION_LIMIT,
    POSITIONS,
    SET_WORDS,
    STATE,
    WORLD,
    WORLD_SIZE,
    Kept,
    game,
    work,
)
from rulekit.lower.runtime.pieces import contents, record

MOVER_BITS = 4  # the low bits of a noted key hold the player who moved
HEAD_SIZE = int(POSITIONS) - STATE + (POSITION_LIMIT > 0)  # the state, up to the ring


def next_position() -> int:
    return 1 + POSITIONS[0] % POSITION_LIMIT


def begin_preview(kept: Kept, past: int) -> None:
    """`past` says which world to play on."""
    copy(int(kept) + size_of(Kept), STATE, HEAD_SIZE)
    copy(int(kept) + size_of(Kept) + HEAD_SIZE, WORLD, WORLD_SIZE)
    if past:
        copy(WORLD, WORLD + past, WORLD_SIZE)
    game.halted = False
    game.depth = 0
    if POSITION_LIMIT:
        kept.position = POSITIONS[next_position()]
    if WATCHED:
        kept.noted = work.noted
        kept.pauses = work.pauses
        work.pauses = 0
    if HAS_TALLIES:
        kept.tallying = work.tallying
        work.tallying = 0


def end_preview(kept: Kept) -> None:
    """Puts back all but the stack, where the answer may lie."""
    top = game.top
    copy(STATE, int(kept) + size_of(Kept), HEAD_SIZE)
    copy(WORLD, int(kept) + size_of(Kept) + HEAD_SIZE, WORLD_SIZE)
    game.top = top
    if POSITION_LIMIT:
        POSITIONS[next_position()] = kept.position
    if WATCHED:
        work.noted = kept.noted
        work.pauses = kept.pauses
    if HAS_TALLIES:
        work.tallying = kept.tallying


def note_position(key: int, player: int) -> None:
    """A move that not everyone is told of is left out, or the count would tell of it."""
    if not (HAS_PHASES and game.phase) and not (HAS_PRIVATE_BLOCKS and game.untold):
        POSITIONS[next_position()] = key << MOVER_BITS | player
        POSITIONS[0] += 1


def count_repeats(key: int, movers: int) -> int:
    """The moves that a set of players have made from a position."""
    count = 0
    for index in range(1, min(POSITIONS[0], POSITION_LIMIT) + 1):
        if (POSITIONS[index] ^ key << MOVER_BITS) >> MOVER_BITS == 0:
            count += movers >> (POSITIONS[index] & (1 << MOVER_BITS) - 1) & 1
    return count


def sets_key(cells: Ints, entries: int) -> int:
    """For the kinds and owners on some cells."""
    key = 0
    for word in range(SET_WORDS):
        for kind in range(1, entries + 1):
            key = blend(key, KIND_MASKS[kind * SET_WORDS + word] & cells[word])
        for player in range(1, PLAYERS + 1):
            key = blend(key, OWNER_MASKS[player * SET_WORDS + word] & cells[word])
    return key


def piece_key(piece: int) -> int:
    """The same for pieces that are alike and lie in one place."""
    it = record(piece)
    key = it.place
    for word in range(FACE, MARKS):
        key = extend(key, ints(int(it))[word])
    return scramble(key)


def cell_key(cell: int) -> int:
    key = cell
    if HAS_STACKS:
        for height in range(1, height_of(cell, 0) + 1):
            key = blend(key, piece_key(piece_in_stack(cell, height, 0)))
    elif PIECE_AT[cell]:
        key = extend(key, piece_key(PIECE_AT[cell]))
    return key


def place_key(place: int) -> int:
    if PLACES == CELLS or place <= CELLS:
        return cell_key(place) if place else 0
    key = place
    for index in range(1, contents(place)[0] + 1):
        one = piece_key(contents(place)[index])
        key = blend(key, one) if ORDERED[place] else wrapping_add(key, one)
    return key
