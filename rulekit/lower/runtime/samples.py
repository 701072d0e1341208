"""Worlds that fit what one player knows. A sample may forget, but never leaks."""

from rulekit.core.prelude import Ints, copy, fail, ints
from rulekit.lower.runtime.claims import record_in, shift_to
from rulekit.lower.runtime.dice import blend, extend, random_below, scramble
from rulekit.lower.runtime.links import (
    CELLS,
    EVERYONE,
    FACE,
    FACES,
    HAS_PHASES,
    HAS_SECRETS,
    KEYS,
    NO_SAMPLE,
    ORDERED,
    OUT,
    PIECE_LIMIT,
    PIECE_SIZE,
    PLACES,
    PLAYERS,
    POOLS,
    TRACKED,
    UNSEEN,
    WORLD,
    WORLD_SIZE,
    Piece,
    game,
    work,
)
from rulekit.lower.runtime.loop import advance, list_options, start_counting
from rulekit.lower.runtime.phases import enter_view, is_done
from rulekit.lower.runtime.pieces import contents, record, viewers_of

FACE_SIZE = PIECE_SIZE - FACE
ATTEMPTS = 1000


def face_of(piece: int) -> Ints:
    return ints(int(record(piece)) + FACE)


def face_key(piece: int) -> int:
    """A number that is equal for pieces that look alike. Never negative."""
    code = 0
    for word in range(FACE_SIZE):
        code = extend(code, face_of(piece)[word])
    return extend(code, 0) >> 1


def sort_by_key(pieces: Ints) -> None:
    """A Shell sort: in place, and quick enough for the largest zone."""
    gap = pieces[0]
    while gap > 1:
        gap = gap * 5 // 11 if gap > 2 else 1
        for index in range(gap + 1, pieces[0] + 1):
            piece = pieces[index]
            hole = index
            while hole > gap and KEYS[pieces[hole - gap]] > KEYS[piece]:
                pieces[hole] = pieces[hole - gap]
                hole -= gap
            pieces[hole] = piece


def sort_zones(shift: int) -> None:
    """The order in a zone that has none comes of its past, which may be secret."""
    for place in range(CELLS + 1, PLACES + 1):
        zone = contents(place) + shift
        TRACKED[place + shift] = EVERYONE
        if not ORDERED[place]:
            sort_by_key(zone)
            for index in range(1, zone[0] + 1):
                Piece(int(record(zone[index])) + shift).index = index


def list_unseen(pool: Ints, unseen: Ints) -> None:
    unseen[0] = 0
    for number in range(1, pool[0] + 1):
        zone = contents(pool[number])
        for index in range(1, zone[0] + 1):
            if KEYS[zone[index]] < 0:
                unseen[0] += 1
                unseen[unseen[0]] = zone[index]


def sort_faces(unseen: Ints) -> None:
    """Deals the faces of these pieces out among them again, in an order that tells nothing."""
    count = unseen[0]
    order = FACES + PIECE_LIMIT * FACE_SIZE
    copy(order, unseen, count + 1)
    for index in range(1, count + 1):
        KEYS[unseen[index]] = face_key(unseen[index])
    sort_by_key(order)
    for index in range(count):
        copy(FACES + index * FACE_SIZE, face_of(order[index + 1]), FACE_SIZE)
    for index in range(count):
        piece = unseen[index + 1]
        copy(face_of(piece), FACES + index * FACE_SIZE, FACE_SIZE)
        record(piece).seen = 0
        KEYS[piece] = int(unseen) - int(UNSEEN) + index - int(FACES)


def forget(player: int) -> None:
    """Leaves in the state only what this player knows. `deal` then makes a sample of it.

    A search forgets once, and deals again for each simulation on a copy of the result.
    """
    start_counting()
    game.dice = 0
    if HAS_PHASES and game.phase:
        enter_view(player)
        game.phase_done = game.phase_done & (1 << player) | OUT[0]
        game.decisions = game.phase_decisions
    if HAS_SECRETS:
        for piece in range(1, PIECE_LIMIT + 1):
            KEYS[piece] = face_key(piece) if viewers_of(piece) >> player & 1 else -1
        sort_zones(0)
        unseen = UNSEEN
        for number in range(1, POOLS[0] + 1):
            list_unseen(ints(POOLS[number]), unseen)
            sort_faces(unseen)
            unseen = unseen + (unseen[0] + 1)
    if HAS_PHASES and game.phase:
        if HAS_SECRETS:
            sort_zones(shift_to(0))
        for other in range(1, PLAYERS + 1):
            if other != player:
                copy(WORLD + shift_to(other), WORLD + shift_to(0), WORLD_SIZE)


def shuffle_faces() -> None:
    unseen = UNSEEN
    for _ in range(POOLS[0]):
        for index in range(unseen[0], 0, -1):
            piece = unseen[index]
            one = face_of(piece)
            other = face_of(unseen[random_below(index) + 1])
            for word in range(FACE_SIZE):
                one[word], other[word] = other[word], one[word]
            if HAS_PHASES and game.phase:
                for player in range(PLAYERS + 1):
                    record_in(player, piece).seen = 0
                    copy(int(record_in(player, piece)) + FACE, one, FACE_SIZE)
        unseen = unseen + (unseen[0] + 1)


def rewind(player: int) -> int:
    """Takes the other seats back to the start of the phase, to choose again."""
    if is_done(player):
        copy(WORLD + shift_to(player), WORLD, WORLD_SIZE)
    copy(WORLD, WORLD + shift_to(0), WORLD_SIZE)
    game.block = game.phase_block
    game.frame = game.phase_frame
    game.top = game.phase_top
    game.depth = game.phase_depth
    game.decision = 0
    work.noted = 0
    return advance()


def deal(player: int, seed: int) -> int:
    """After `forget`: reseeds the dice and shuffles what is unseen. Gives the options."""
    game.dice = scramble(blend(seed, 1))
    for _ in range(ATTEMPTS):
        if HAS_SECRETS:
            shuffle_faces()
        if HAS_PHASES and game.phase and game.phase != player and game.decision:
            return rewind(player)
        # Everyone can see that the decider has something to decide.
        if list_options() or game.decision == 0:
            return work.options
    fail(0, NO_SAMPLE)


def sample(player: int, seed: int) -> int:
    forget(player)
    return deal(player, seed)
