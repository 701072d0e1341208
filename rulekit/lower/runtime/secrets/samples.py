"""Worlds that fit what one player knows. A sample may forget, but never leaks."""

from rulekit.core.prelude import Ints, copy, fail, ints
from rulekit.lower.runtime.boards.cells import is_on_cell, surface
from rulekit.lower.runtime.boards.dealing import (
    deal_to_other_worlds,
    forget_places,
    keep_owners,
    list_unseen_on,
    match_faces,
    may_take_face,
    note_wanted,
    toggle_all,
)
from rulekit.lower.runtime.boards.links import FURTHER_BIT, HAS_HIDDEN_BOARDS, HAS_SCREENS
from rulekit.lower.runtime.boards.placing import lay_out_screens
from rulekit.lower.runtime.boards.sight import both_sets
from rulekit.lower.runtime.claims import record_in, shift_to
from rulekit.lower.runtime.dice import blend, extend, random_below, scramble
from rulekit.lower.runtime.links import (
    CELLS,
    DECLARED,
    EVERYONE,
    FACE,
    FACES,
    HAS_COVERS,
    HAS_FACTS,
    HAS_PHASES,
    HAS_PRIVATE_BLOCKS,
    HAS_REMOVALS,
    HAS_SECRETS,
    HAS_UNTOLD,
    KEYS,
    LEFT,
    NO_SAMPLE,
    ORDERED,
    OUT,
    PIECE_LIMIT,
    PIECE_SIZE,
    PLACES,
    PLAYERS,
    POOLS,
    SECRET_COUNT,
    TRACKED,
    UNSEEN,
    UNTOLD,
    WORLD,
    WORLD_SIZE,
    Piece,
    game,
    work,
)
from rulekit.lower.runtime.lists import holds_word
from rulekit.lower.runtime.loop import advance, list_options, start_counting
from rulekit.lower.runtime.phases import enter_view, is_done
from rulekit.lower.runtime.pieces import contents, is_cell, is_everyone, record, viewers_of
from rulekit.lower.runtime.secrets.covers import (
    FACE_SIZE,
    draw_again,
    draw_stat,
    draw_traits,
    hide_stat,
    put_on_cover,
    secret,
    sees_stat,
    words_of,
)
from rulekit.lower.runtime.secrets.facts import fits_facts, forget_facts
from rulekit.lower.runtime.selections import forget_picks, is_picking

DEALT_SIZE = LEFT - FACE  # a face, with its marks and its cover
ATTEMPTS = 1000
STRICT_ATTEMPTS = 300  # after these, a piece behind a screen may stand where its kind would not
FITTING_ROUNDS = 50


def face_of(piece: int) -> Ints:
    return ints(int(record(piece)) + FACE)


def face_key(piece: int, size: int) -> int:
    """A number that is equal for pieces that are alike in so many words. Never negative."""
    code = 0
    for word in range(size):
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


def add_unseen(piece: int, unseen: Ints) -> None:
    if KEYS[piece] < 0:
        unseen[0] += 1
        unseen[unseen[0]] = piece


def list_unseen(pool: Ints, unseen: Ints) -> None:
    """Those that were removed unseen count too, or what is left would tell which they were."""
    unseen[0] = 0
    for number in range(1, pool[0] + 1):
        if HAS_HIDDEN_BOARDS and is_cell(pool[number]):
            list_unseen_on(surface(pool[number]), unseen)
        else:
            zone = contents(pool[number])
            for index in range(1, zone[0] + 1):
                add_unseen(zone[index], unseen)
    for piece in range(1, PIECE_LIMIT + 1 if HAS_REMOVALS and not DECLARED[pool[1]] else 0):
        if record(piece).place == 0 and holds_word(pool + 1, pool[0], words_of(piece)[LEFT]):
            add_unseen(piece, unseen)


def sort_faces(unseen: Ints) -> None:
    """Deals the faces of these pieces out among them again, in an order that tells nothing."""
    count = unseen[0]
    order = FACES + PIECE_LIMIT * DEALT_SIZE
    copy(order, unseen, count + 1)
    for index in range(1, count + 1):
        if HAS_COVERS:
            put_on_cover(unseen[index])
        KEYS[unseen[index]] = face_key(unseen[index], DEALT_SIZE)
    sort_by_key(order)
    for index in range(count):
        copy(FACES + index * DEALT_SIZE, face_of(order[index + 1]), DEALT_SIZE)
    for index in range(count):
        piece = unseen[index + 1]
        copy(face_of(piece), FACES + index * DEALT_SIZE, DEALT_SIZE)
        record(piece).seen = 0
        KEYS[piece] = int(unseen) - int(UNSEEN) + index - int(FACES)


def forget_pieces(player: int) -> None:
    for piece in range(1, PIECE_LIMIT + 1):
        it = record(piece)
        # Unseen pieces keep their order, by which the player names them.
        is_seen = viewers_of(piece) >> player & 1
        order = it.index - PIECE_LIMIT - 1
        if HAS_HIDDEN_BOARDS and is_on_cell(it):
            is_seen |= it.seen >> FURTHER_BIT + player & 1
            order = -1
        KEYS[piece] = face_key(piece, FACE_SIZE) if is_seen else order
        if HAS_FACTS:
            forget_facts(piece, EVERYONE & ~(1 << player))
        if HAS_PRIVATE_BLOCKS and not is_everyone(viewers_of(piece)):
            it.seen &= both_sets(1 << player)
    if HAS_SCREENS:
        forget_places(player)
    sort_zones(0)
    unseen = UNSEEN
    for number in range(1, POOLS[0] + 1):
        list_unseen(ints(POOLS[number]), unseen)
        if HAS_HIDDEN_BOARDS:
            note_wanted(unseen)
            toggle_all(unseen)
        sort_faces(unseen)
        if HAS_HIDDEN_BOARDS:
            toggle_all(unseen)
        unseen = unseen + (unseen[0] + 1)


def known_decisions(player: int) -> int:
    """How many decisions the player knows of, up to the start of any simultaneous phase."""
    made = game.phase_decisions if HAS_PHASES and game.phase else game.decisions
    return made - UNTOLD[player] if HAS_UNTOLD else made


def forget(player: int) -> None:
    """Leaves in the state only what this player knows. `deal` then makes a sample of it.

    A search forgets once, and deals again for each simulation on a copy of the result.
    """
    start_counting()
    game.dice = 0
    if is_picking() and game.decider != player:
        forget_picks()
    in_phase = HAS_PHASES and game.phase != 0
    if in_phase:
        enter_view(player)
        game.phase_done = game.phase_done & (1 << player) | OUT[0]
    game.decisions = game.phase_decisions = known_decisions(player)
    for viewer in range(PLAYERS + 1 if HAS_UNTOLD else 0):
        UNTOLD[viewer] = 0
        if in_phase:
            UNTOLD[viewer + shift_to(0)] = 0
    if HAS_SECRETS:
        forget_pieces(player)
    for row in range(SECRET_COUNT):
        if not sees_stat(row) >> player & 1:
            hide_stat(row)
    if in_phase:
        if HAS_SECRETS:
            sort_zones(shift_to(0))
        for other in range(1, PLAYERS + 1):
            if other != player:
                copy(WORLD + shift_to(other), WORLD + shift_to(0), WORLD_SIZE)


def swap_faces(piece: int, other: int) -> None:
    one = face_of(piece)
    two = face_of(other)
    for word in range(DEALT_SIZE):
        one[word], two[word] = two[word], one[word]


def make_fit(piece: int, unseen: Ints) -> None:
    """Looks for a face that fits a piece's facts. At times it takes one that another needs."""
    for _ in range(30 + 4 * unseen[0]):
        if HAS_COVERS:
            draw_again(piece)
            if fits_facts(piece):
                return
        other = unseen[random_below(unseen[0]) + 1]
        if HAS_HIDDEN_BOARDS and not (may_take_face(piece, other) and may_take_face(other, piece)):
            continue
        swap_faces(piece, other)
        if fits_facts(piece) and (fits_facts(other) or random_below(4) == 0):
            return
        swap_faces(piece, other)


def fit_facts(unseen: Ints) -> None:
    for _ in range(FITTING_ROUNDS):
        all_fit = True
        for index in range(1, unseen[0] + 1):
            if not fits_facts(unseen[index]):
                all_fit = False
                make_fit(unseen[index], unseen)
        if all_fit:
            return


def deal_pool(unseen: Ints) -> None:
    if HAS_HIDDEN_BOARDS:
        toggle_all(unseen)
    for index in range(unseen[0], 0, -1):
        swap_faces(unseen[index], unseen[random_below(index) + 1])
        if HAS_COVERS:
            put_on_cover(unseen[index])  # an earlier deal may have drawn over it
    if HAS_HIDDEN_BOARDS:
        match_faces(unseen)
    if HAS_COVERS:
        draw_traits(unseen)
    if HAS_FACTS:
        fit_facts(unseen)
    if HAS_HIDDEN_BOARDS:
        keep_owners(unseen)
        toggle_all(unseen)
        return
    for index in range(1, unseen[0] + 1 if HAS_PHASES and game.phase else 0):
        for player in range(PLAYERS + 1):
            there = record_in(player, unseen[index])
            there.seen = 0
            copy(int(there) + FACE, face_of(unseen[index]), PIECE_SIZE - FACE)


def deal_pieces(is_strict: bool) -> bool:
    """Says whether they all found room."""
    unseen = UNSEEN
    for _ in range(POOLS[0]):
        deal_pool(unseen)
        unseen = unseen + (unseen[0] + 1)
    if HAS_SCREENS and not lay_out_screens(is_strict):
        return False
    if HAS_HIDDEN_BOARDS and HAS_PHASES and game.phase:
        deal_to_other_worlds()
    return True


def deal_stats(player: int) -> None:
    for row in range(SECRET_COUNT):
        if not sees_stat(row) >> player & 1:
            draw_stat(row)
            it = secret(row)
            for world in range(PLAYERS + 1 if HAS_PHASES and game.phase else 0):
                copy(it.value + shift_to(world), it.value, it.size)
                copy(it.marks + shift_to(world), it.marks, it.size + 1)


def rewind(player: int) -> int:
    """Takes the other seats back to the start of the phase, to choose again."""
    if is_done(player):
        copy(WORLD + shift_to(player), WORLD, WORLD_SIZE)
    copy(WORLD, WORLD + shift_to(0), WORLD_SIZE)
    game.block = game.phase_block
    game.frame = game.phase_frame
    game.top = game.phase_top
    game.depth = game.phase_depth
    game.untold = game.phase_untold
    game.decision = 0
    work.noted = 0
    return advance()


def deal(player: int, seed: int) -> int:
    """After `forget`: reseeds the dice and shuffles what is unseen. Gives the options."""
    game.dice = scramble(blend(seed, 1))
    game.is_guess = HAS_SECRETS
    for attempt in range(ATTEMPTS):
        if HAS_SECRETS:
            if not deal_pieces(attempt < STRICT_ATTEMPTS):
                continue
            deal_stats(player)
        if HAS_PHASES and game.phase and game.phase != player and game.decision:
            return rewind(player)
        # Everyone can see that the decider has something to decide.
        if list_options() or game.decision == 0:
            return work.options
    fail(0, NO_SAMPLE)


def sample(player: int, seed: int) -> int:
    forget(player)
    return deal(player, seed)
