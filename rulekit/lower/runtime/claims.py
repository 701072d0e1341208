"""The last of a simultaneous phase's merge: the order of piles, and the stats that name pieces."""

from rulekit.core.prelude import Ints, copy
from rulekit.lower.runtime.boards.cells import pile_in
from rulekit.lower.runtime.boards.links import HAS_STACKS
from rulekit.lower.runtime.links import (
    CELLS,
    ON_TOP,
    ORDERED,
    OWNER_OF,
    PIECE_SIZE,
    PLACED,
    PLACES,
    PLAYERS,
    SHUFFLED,
    UNDER,
    WORLD,
    WORLD_SIZE,
    Piece,
    game,
)
from rulekit.lower.runtime.pieces import drop, is_free, lift, record


def shift_to(player: int) -> int:
    """How far a player's result lies from the live world; for 0, the world at the start."""
    return game.phase_worlds + player * WORLD_SIZE - int(WORLD)


def record_in(player: int, piece: int) -> Piece:
    return Piece(int(record(piece)) + shift_to(player))


def live_piece(player: int, piece: int) -> int:
    """The piece that stands for this one of the player's, or 0, once it is merged."""
    index = record_in(player, piece).index
    return ~index if index < 0 else piece


def has_shuffled(player: int, place: int) -> bool:
    theirs = pile_in(place, shift_to(player))
    for index in range(1, theirs[0] + 1):
        if (PLACED + shift_to(player))[theirs[index]] == SHUFFLED:
            return True
    return False


def restack(player: int, place: int, how: int) -> None:
    """Puts on top of a pile again, or under it, the pieces that a player left there in that way."""
    theirs = pile_in(place, shift_to(player))
    for number in range(1, theirs[0] + 1):
        piece = theirs[theirs[0] + 1 - number if how == UNDER else number]
        if (PLACED + shift_to(player))[piece] == how:
            found = live_piece(player, piece)
            if found and record(found).place == place:
                lift(found)
                drop(found, place, how == UNDER)


def merge_piles() -> None:
    """A shuffle stands if it is the pile's owner's, or the only one. The rest is in seat order."""
    for place in range(1 if HAS_STACKS else CELLS + 1, PLACES + 1):
        if ORDERED[place]:
            shufflers = 0
            for player in range(1, PLAYERS + 1):
                shufflers |= has_shuffled(player, place) << player
            for player in range(1, PLAYERS + 1):
                if shufflers == 1 << player or player == OWNER_OF[place]:
                    restack(player, place, SHUFFLED)
            for player in range(1, PLAYERS + 1):
                restack(player, place, ON_TOP)
                restack(player, place, UNDER)


def was_removed(player: int, piece: int) -> bool:
    return piece > 0 and record_in(0, piece).place != 0 and record_in(player, piece).place == 0


def was_set(player: int, before: Ints, after: Ints, is_list: bool) -> bool:
    """Whether a player changed a stat, other than by removing a piece that it named."""
    if not is_list:
        return after[0] != (0 if was_removed(player, before[0]) else before[0])
    count = 0
    for index in range(1, before[0] + 1):
        if not was_removed(player, before[index]):
            count += 1
            if count > after[0] or after[count] != before[index]:
                return True
    return count != after[0]


def piece_meant(player: int, piece: int) -> int:
    """The piece that a player named, or the like one that they got; 0 if another has removed it."""
    if piece < 0:  # a player, in a stat that holds either
        return piece
    found = live_piece(player, piece)
    if record_in(player, piece).place:
        return found if record(found).place else 0
    if piece and record_in(0, piece).place == 0 and is_free(piece):
        copy(record(piece), record_in(player, piece), PIECE_SIZE)  # it may have come and gone
    return found


def follow_stat(player: int, piece: int, word: Ints, is_list: bool) -> None:
    """Merges one stat that names pieces. `piece` is its holder, if it has one for a holder."""
    after = word + shift_to(player)
    is_new = piece != 0 and record_in(0, piece).place == 0
    holder = live_piece(player, piece)
    if piece and (holder == 0 or record_in(player, piece).place == 0):
        return
    if not (is_new or was_set(player, word + shift_to(0), after, is_list)):
        return
    live = word + (holder - piece) * PIECE_SIZE
    if not is_list:
        live[0] = piece_meant(player, after[0])
        return
    for index in range(live[0], -1, -1):
        live[index] = 0
    for index in range(1, after[0] + 1):
        found = piece_meant(player, after[index])
        if found or after[index] == 0:
            live[0] += 1
            live[live[0]] = found
