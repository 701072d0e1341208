"""Counts for the balance lab, and its experiments. They cost nothing in a build without them."""

from rulekit.core.prelude import ints, wrapping_add, wrapping_mul
from rulekit.lower.runtime.dice import GOLDEN, blend
from rulekit.lower.runtime.links import (
    BITES,
    DEALT,
    FIRED,
    HAS_TALLIES,
    HIDDEN,
    LAST_STOOD,
    LEVEL_SLOTS,
    OWNER_OF,
    PIECE_SIZE,
    PIECES,
    STAND_INS,
    TOP_LEVELS,
    WORLD,
    WORLD_SIZE,
    Piece,
    experiment,
    game,
    work,
)
from rulekit.lower.runtime.printed import print_stats


def is_blanked(me: int, piece: int, entry: int) -> bool:
    """Whether an entry's text does nothing for whoever holds the piece, or else for `me`."""
    if not HAS_TALLIES or experiment.blanked == 0:
        return False
    it = Piece(PIECES + piece * PIECE_SIZE)
    holder = it.owner if it.owner else OWNER_OF[it.place]
    is_entry = entry == experiment.blanked or it.kind == experiment.blanked
    found = is_entry and experiment.seats >> (holder if holder else me) & 1 != 0
    BITES[0] += found and work.tallying != 0
    return found


def add_firing(piece: int, entry: int, level: int, count: int) -> None:
    """A piece that acts as another counts for both."""
    FIRED[entry * LEVEL_SLOTS + min(level, LEVEL_SLOTS - 1)] += count
    it = Piece(PIECES + piece * PIECE_SIZE)
    if it.kind != entry and piece:
        FIRED[it.kind * LEVEL_SLOTS + min(it.level, LEVEL_SLOTS - 1)] += count


def table_code() -> int:
    """A number that changes when anything happens."""
    code = 2 * game.decisions + game.cancelled
    for word in range(WORLD_SIZE):
        code = wrapping_add(wrapping_mul(code, GOLDEN), WORLD[word])
    return code << 1 | 1


def begin_firing(piece: int, entry: int, level: int) -> int:
    """It is counted at once, since it may end the game. Gives what `end_firing` needs."""
    if not HAS_TALLIES or work.tallying == 0 or entry == 0 or experiment.seats:
        return 0
    add_firing(piece, entry, level, 1)
    return table_code()


def end_firing(before: int, piece: int, entry: int, level: int) -> None:
    """Takes back the count of an effect or a trigger that changed nothing."""
    if HAS_TALLIES and before and work.tallying and before == table_code():
        add_firing(piece, entry, level, -1)


def tally_standing(piece: int, entry: int, level: int) -> None:
    """Once for each decision in which it bears on something that the rules read."""
    if HAS_TALLIES and work.tallying and entry:
        slot = entry * LEVEL_SLOTS + min(level, LEVEL_SLOTS - 1)
        add_firing(piece, entry, level, LAST_STOOD[slot] != work.tallying)
        LAST_STOOD[slot] = work.tallying


def receiver_of(it: Piece, origin: int, place: int) -> int:
    """The seat that a piece is dealt to as it moves, or that turns it up; or 0."""
    if OWNER_OF[place]:
        is_new = OWNER_OF[origin] != OWNER_OF[place]
        return OWNER_OF[place] if is_new else 0
    is_drawn = HIDDEN[origin] and not OWNER_OF[origin] and not HIDDEN[place]
    return game.turn if is_drawn and not it.owner else 0


def watch_arrival(piece: int, origin: int, place: int) -> None:
    """Of a piece that has left its place, and is about to be put in another."""
    it = Piece(PIECES + piece * PIECE_SIZE)
    seat = receiver_of(it, origin, place)
    if seat == 0:
        return
    if work.tallying and it.kind == experiment.named and seat == experiment.mover:
        experiment.has_gained = True
    elif origin == 0 or it.owner != seat or HIDDEN[origin]:  # not its own, coming back
        DEALT[it.kind] += work.tallying != 0
        if it.kind == experiment.swapped and experiment.seats >> seat & 1:
            it.kind = STAND_INS[1 + (blend(experiment.salt, piece) >> 32) % STAND_INS[0]]
            it.level = min(it.level, TOP_LEVELS[it.kind])
            print_stats(ints(int(it)))
            BITES[0] += work.tallying != 0
