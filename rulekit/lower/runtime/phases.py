"""Simultaneous phases: each player goes through one on their own copy of the world."""

from rulekit.core.kernels import first_difference
from rulekit.core.prelude import WATCHED, Ints, copy, drop_low, fail, ints, low_bit
from rulekit.lower.runtime.boards.cells import is_taken, is_wide, list_cells, pile_in, spread_over
from rulekit.lower.runtime.boards.links import FOOTPRINT, HAS_FOOTPRINTS, HAS_SCREENS, NOTE_BLOCKED
from rulekit.lower.runtime.boards.sight import is_screened, watch_enter_screen, watch_leave_screen
from rulekit.lower.runtime.claims import live_piece, merge_piles, record_in, shift_to
from rulekit.lower.runtime.links import (
    ADDS_UP,
    CELLS,
    FACE,
    FACE_RANGES,
    GATHERED,
    HAS_PILES,
    HAS_PREVIOUS,
    HAS_VIEWS,
    LONGEST_STANDS,
    MERGES_IN_FULL,
    NAMES_PIECES,
    NOT_IN_PHASE,
    NOTE_GIVE_BACK,
    NOTE_REVEAL,
    NOTE_TOGETHER,
    ORDERED,
    OUT,
    OWNER_OF,
    PIECE_LIMIT,
    PIECE_SIZE,
    PIECES,
    PLACES,
    PLAYERS,
    PREVIOUS,
    RESERVED,
    SEAT_BY_SEAT,
    STAT_RANGES,
    STATS_SIZE,
    TRACKED,
    WHOLE_LIST,
    WORLD,
    WORLD_SIZE,
    ZONE_SIZE,
    ZONES,
    Piece,
    follow_claims,
    forget_piece,
    game,
    limit_stats,
    work,
)
from rulekit.lower.runtime.lists import allocate, gather, same_words
from rulekit.lower.runtime.making import free_piece
from rulekit.lower.runtime.notes import begin_note, note_piece, note_plain, note_word
from rulekit.lower.runtime.pieces import (
    contents,
    drop,
    is_cell,
    is_free,
    is_reserved,
    lift,
    record,
    same_face,
    toggle_masks,
    viewers_of,
)

CHUNK = min(16, ZONE_SIZE)  # the words of a zone that are copied at once


def is_done(player: int) -> bool:
    return game.phase_done >> player & 1 != 0


def outside_phase(site: int) -> None:
    if game.phase:
        fail(site, NOT_IN_PHASE)


def copy_world(target: int, source: int) -> None:
    """Copies one world over another, each given by its shift. Skips the room unused in zones.

    Only in a build with no views may the target be anything but a world.
    """
    copy(WORLD + target, WORLD + source, ZONES - int(WORLD))
    for place in range(CELLS + 1, PLACES + 1):
        new = contents(place) + source
        old = contents(place) + target
        for index in range(0, max(new[0], old[0] if HAS_VIEWS else 0) + 1, CHUNK):
            start = min(index, ZONE_SIZE - CHUNK)
            copy(old + start, new + start, CHUNK)


def begin_phase(site: int) -> None:
    outside_phase(site)
    note_plain(NOTE_TOGETHER, site)
    game.phase_worlds = int(allocate((PLAYERS + 1) * WORLD_SIZE, site))
    for player in range(PLAYERS + 1):
        if HAS_VIEWS:
            copy(WORLD + shift_to(player), WORLD, WORLD_SIZE)
        elif player == 0 or OUT[0] >> player & 1:  # the others are written before they are read
            copy_world(shift_to(player), 0)
    game.phase_done = OUT[0]
    work.phase_begun = True


def keep_position() -> None:
    """Notes where the rules stand, for a sample to go back to."""
    game.phase_block = game.block
    game.phase_frame = game.frame
    game.phase_top = game.top
    game.phase_depth = game.depth
    game.phase_decisions = game.decisions
    game.phase_untold = game.untold


def next_in_phase() -> int:
    """The player to go next, or 0. After a rewind it is the one who was interrupted."""
    if game.phase == 0 or is_done(game.phase):
        game.phase = 0
        for player in range(PLAYERS, 0, -1):
            if not is_done(player):
                game.phase = player
    return game.phase


def finish_in_phase() -> None:
    copy_world(shift_to(game.phase), 0)
    copy_world(0, shift_to(0))
    game.phase_done |= 1 << game.phase


def enter_view(player: int) -> None:
    """Makes the live world the one that this player knows. Only a rewind can play on from it."""
    if game.phase and player != game.phase:
        copy(WORLD, WORLD + shift_to(player), WORLD_SIZE)


def merge_words(live: Ints, before: Ints, after: Ints, ranges: Ints, count: int) -> None:
    """Adds a player's changes to live words."""
    word = first_difference(before, after, 0, count)
    while word < count:
        merge = ranges[3 * word]
        low = ranges[3 * word + 1]
        high = ranges[3 * word + 2]
        if merge == ADDS_UP:
            total = live[word] + after[word] - before[word]
            within = max(low, min(total, high))
            live[word] = total if MERGES_IN_FULL else within
            work.is_beyond |= live[word] != within
        elif merge == WHOLE_LIST:
            copy(live + (word - low), after + (word - low), high)
        elif merge == LONGEST_STANDS and after[word] > before[word]:
            live[word] = max(live[word], after[word])
        elif merge == SEAT_BY_SEAT:
            live[word] = live[word] & (after[word] | ~before[word]) | after[word] & ~before[word]
        elif merge != NAMES_PIECES:
            live[word] = after[word]
        word = first_difference(before, after, word + 1, count)


def claim(piece: int, before: Piece) -> int:
    """The piece, or a like one if an earlier seat has taken it, or else 0."""
    if not has_moved(before, record(piece)):
        return piece
    if not is_cell(before.place):
        zone = contents(before.place)
        for index in range(zone[0], 0, -1):
            if same_face(record(zone[index]), before):
                return zone[index]
    return 0


def next_changed(player: int, piece: int) -> int:
    """The first piece after this one whose record the player changed; past the last if none."""
    before = ints(PIECES + shift_to(0))
    after = ints(PIECES + shift_to(player))
    stop = (PIECE_LIMIT + 1) * PIECE_SIZE
    return first_difference(before, after, (piece + 1) * PIECE_SIZE, stop) // PIECE_SIZE


def has_moved(before: Piece, after: Piece) -> bool:
    is_turned = (is_wide(before) or is_wide(after)) and before.index != after.index
    return before.place != after.place or is_turned


def has_changed(before: Piece, after: Piece) -> bool:
    """Whether a piece has changed, other than in its order within a zone or a stack."""
    if has_moved(before, after):
        return True
    same = same_words(ints(int(before) + FACE), ints(int(after) + FACE), PIECE_SIZE - FACE)
    return before.place != 0 and (before.seen != after.seen or not same)


def is_shared(player: int, before: Piece, after: Piece) -> bool:
    """Whether a piece that the player changed was not their own.

    One that goes on the board counts as shared, since another may have to leave its cell first.
    """
    taken = before.place != 0 and OWNER_OF[before.place] != player
    return taken or (after.place != 0 and is_cell(after.place))


def take_up(player: int, piece: int, site: int) -> int:
    """Gives a live piece the face that the player gave this one, and lifts it if it moved."""
    before = record_in(0, piece)
    after = record_in(player, piece)
    if before.place == 0:
        # It keeps its number if it can, since a stat may name it.
        found = piece if is_free(piece) else free_piece(site)
        copy(record(found), after, PIECE_SIZE)
        record(found).place = 0
    else:
        only_changed = not has_moved(before, after)
        if only_changed and record(piece).place == 0:
            return 0
        found = piece if only_changed else claim(piece, before)
        if found == 0:
            if WATCHED:
                begin_note(NOTE_GIVE_BACK, site)
                note_word(player, site)
                note_piece(piece, viewers_of(piece), site)
            return 0
        live = record(found)
        toggle_masks(found)
        face = ints(int(live) + FACE)
        merge_words(
            face, ints(int(before) + FACE), ints(int(after) + FACE), FACE_RANGES, PIECE_SIZE - FACE
        )
        toggle_masks(found)
        if only_changed:
            # One that was shown is not followed to where an earlier seat has put it.
            is_gone = is_screened(live.place) and has_moved(before, live)
            shown = 0 if is_gone else after.seen & ~before.seen
            live.seen = live.seen & (after.seen | ~before.seen) | shown
            TRACKED[live.place] |= live.seen
            return found
        if HAS_SCREENS:
            watch_leave_screen(live)
        live.seen = after.seen
        lift(found)
    if after.place:
        record(found).index = RESERVED
    else:
        forget_piece(found)
    return found


def has_room(piece: int, shift: int) -> bool:
    """Whether the cells that a piece covers in another world, which this lists, are free."""
    cells = list_cells(piece, shift, FOOTPRINT)
    for index in range(1, cells[0] + 1):
        if is_taken(cells[index]):
            return False
    return True


def put_down(found: int, player: int, piece: int, site: int) -> None:
    """Of a player's piece. One whose cell an earlier seat has filled goes back, or else leaves."""
    place = record_in(player, piece).place
    if is_cell(place) and not has_room(piece, shift_to(player)):
        if WATCHED and is_screened(place):  # the player cannot see why
            begin_note(NOTE_BLOCKED, site)
            note_word(player, site)
            note_word(record_in(0, piece).place != 0 and has_room(piece, shift_to(0)), site)
        place = record_in(0, piece).place if has_room(piece, shift_to(0)) else 0
    record(found).index = 0
    if place:
        if HAS_SCREENS:
            watch_enter_screen(found, place)
        drop(found, place, False)
        if HAS_FOOTPRINTS and is_cell(place):
            spread_over(found, FOOTPRINT)
        TRACKED[place] |= record(found).seen
    else:
        forget_piece(found)


def merge_piece(player: int, piece: int, site: int) -> int:
    """Takes a piece up, and gives a bit for the place it goes to. Places 64 apart share one."""
    after = record_in(player, piece)
    after.index = ~take_up(player, piece, site)
    return 1 << after.place


def fill_place(player: int, place: int, shared: bool, site: int) -> None:
    """Puts down the player's own pieces that went to a place, or the shared ones."""
    shift = shift_to(player)
    held = pile_in(place, shift)
    for index in range(1, held[0] + 1):
        after = Piece(int(record(held[index])) + shift)
        is_lifted = after.index < 0 and is_reserved(~after.index)
        if is_lifted and is_shared(player, record_in(0, held[index]), after) == shared:
            put_down(~after.index, player, held[index], site)


def fill_places(player: int, goals: int, shared: bool, site: int) -> None:
    """Puts pieces down. All must be lifted first, since one may go where another was."""
    for first in range(0, PLACES + 1, 64):
        left = goals
        while left:
            place = first + low_bit(left)
            left = drop_low(left)
            if 0 < place <= PLACES:
                fill_place(player, place, shared, site)


def merge_own(player: int, site: int) -> None:
    """Merges the player's own pieces. Gathers the shared ones that they changed, and then a 0."""
    goals = 0
    piece = next_changed(player, 0)
    while piece <= PIECE_LIMIT:
        before = record_in(0, piece)
        after = record_in(player, piece)
        if has_changed(before, after):
            if is_shared(player, before, after):
                gather(piece, site)
            else:
                goals |= merge_piece(player, piece, site)
        piece = next_changed(player, piece)
    gather(0, site)
    fill_places(player, goals, False, site)


def merge_shared(player: int, pieces: Ints, site: int) -> Ints:
    """Merges the pieces that `merge_own` gathered for a player. Gives those of the next."""
    goals = 0
    while pieces[0]:
        goals |= merge_piece(player, pieces[0], site)
        pieces = pieces + 1
    fill_places(player, goals, True, site)
    return pieces + 1


def merge_order(player: int, place: int) -> None:
    """For an older save: a player's own pile keeps its order, over whatever others added."""
    zone = contents(place)
    theirs = zone + shift_to(player)
    position = zone[0]
    for index in range(theirs[0], 0, -1):
        found = live_piece(player, theirs[index])
        if found and record(found).place == place:
            other = zone[position]
            zone[record(found).index] = other
            record(other).index = record(found).index
            zone[position] = found
            record(found).index = position
            position -= 1


def end_phase(site: int) -> None:
    """What seats give up is merged before what they take, so that it can be taken."""
    note_plain(NOTE_REVEAL, site)
    start = WORLD + shift_to(0)
    if WATCHED and HAS_PREVIOUS:
        copy(PREVIOUS, start, WORLD_SIZE)
    work.is_beyond = False
    for player in range(1, PLAYERS + 1):
        merge_words(WORLD, start, WORLD + shift_to(player), STAT_RANGES, STATS_SIZE)
    gathered = work.gathered
    for player in range(1, PLAYERS + 1):
        merge_own(player, site)
    shared = GATHERED + gathered
    for player in range(1, PLAYERS + 1):
        shared = merge_shared(player, shared, site)
    work.gathered = gathered
    if MERGES_IN_FULL:
        if HAS_PILES:
            merge_piles()
        for player in range(1, PLAYERS + 1):
            follow_claims(player)
        if work.is_beyond:
            limit_stats(site)
    else:
        for place in range(CELLS + 1, PLACES + 1):
            if ORDERED[place] and OWNER_OF[place]:
                merge_order(OWNER_OF[place], place)
    game.top = game.phase_worlds
    game.phase_worlds = 0
