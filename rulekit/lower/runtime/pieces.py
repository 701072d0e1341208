"""Where pieces are, and who keeps track of them."""

from rulekit.core.prelude import WATCHED, Ints, fail, ints
from rulekit.lower.runtime.boards.cells import (
    draw_in,
    is_taken,
    list_cells,
    next_cell,
    stack_up,
    surface,
    toggle_cells,
    unstack,
)
from rulekit.lower.runtime.boards.links import (
    HAS_FOOTPRINTS,
    HAS_HIDDEN_BOARDS,
    HAS_SCREENS,
    HAS_SHAPES,
    HAS_SPOTS,
    HAS_STACKS,
    LEFT_CELLS,
    SHAPE,
)
from rulekit.lower.runtime.boards.shapes import shape_key
from rulekit.lower.runtime.boards.sight import (
    face_viewers,
    is_lost_to,
    know_cells,
    tell_owner,
    watch_enter_screen,
    watch_leave_screen,
)
from rulekit.lower.runtime.dice import random_below
from rulekit.lower.runtime.links import (
    ARRIVED,
    AT_THE_RIM,
    CELL_TAKEN,
    CELLS,
    CHOICES_NEED_SIGHT,
    DRAWN_COUNT,
    EVERYONE,
    FACE,
    HAS_COVERS,
    HAS_FACTS,
    HAS_MASKS,
    HAS_PHASES,
    HAS_PILES,
    HAS_REMOVALS,
    HAS_RIM,
    HAS_SECRETS,
    HAS_TALLIES,
    HAS_VIEWS,
    HIDDEN,
    HIDDEN_IN_PHASE,
    IS_RIM,
    KIND_MASKS,
    LEFT,
    MARKS,
    NOTE_PUT,
    NOTE_REMOVE,
    NOTE_SHOW,
    NOTE_SHUFFLE,
    ON_TOP,
    ORDERED,
    OWNER_MASKS,
    OWNER_OF,
    PIECE_AT,
    PIECE_LIMIT,
    PIECE_SIZE,
    PIECES,
    PLACED,
    PLACES,
    PROBLEM_KINDS,
    RESERVED,
    SET_UNSEEN,
    SET_WORDS,
    SHUFFLED,
    TRACKED,
    UNDER,
    VIEWERS,
    ZONE_SIZE,
    ZONES,
    Piece,
    experiment,
    forget_piece,
    game,
    work,
    zone_viewers,
)
from rulekit.lower.runtime.notes import (
    begin_note,
    is_narrated,
    note_piece,
    note_spot,
    note_word,
    withhold,
)
from rulekit.lower.runtime.secrets.facts import forget_facts
from rulekit.lower.runtime.tallies import watch_arrival

TRACKS = HAS_SECRETS and (HAS_VIEWS or CHOICES_NEED_SIGHT)  # whether `seen` is kept up


def record(piece: int) -> Piece:
    return Piece(PIECES + piece * PIECE_SIZE)


def contents(place: int) -> Ints:
    """The list of the pieces in a zone or on a space."""
    return ints(ZONES + (place - CELLS) * ZONE_SIZE)


def is_cell(place: int) -> bool:
    if PLACES == CELLS:
        return True
    return CELLS > 0 and place <= CELLS


def is_reserved(piece: int) -> bool:
    return record(piece).index == RESERVED


def is_free(piece: int) -> bool:
    return record(piece).place == 0 and not is_reserved(piece)


def same_face(one: Piece, other: Piece) -> bool:
    for word in range(FACE, MARKS):
        if ints(int(one))[word] != ints(int(other))[word]:
            return False
    return True


def place_viewers(place: int) -> int:
    if not HAS_SECRETS:
        return EVERYONE
    return VIEWERS[place] if VIEWERS[place] >= 0 else zone_viewers(place)


def is_hidden_cell(place: int) -> bool:
    return HAS_HIDDEN_BOARDS and HIDDEN[place] != 0 and is_cell(place)


def viewers_at(place: int, owner: int) -> int:
    """Who sees the face of a piece of this owner's, at a place."""
    return face_viewers(place, owner) if is_hidden_cell(place) else place_viewers(place)


def viewers_of(piece: int) -> int:
    """A removed piece is known to those who saw it go."""
    it = record(piece)
    trackers = it.seen & EVERYONE if HAS_HIDDEN_BOARDS else it.seen
    return (viewers_at(it.place, it.owner) if it.place else 0) | trackers


def is_everyone(viewers: int) -> bool:
    return viewers | 1 == EVERYONE


def set_unseen(place: int) -> Ints:
    """By trait: how many pieces in a zone, or on all the boards, may have had it set in secret."""
    return SET_UNSEEN + max(place - CELLS, 0) * DRAWN_COUNT


def room_in(place: int) -> int:
    """The most that `set_unseen` can be."""
    return PIECE_LIMIT if is_hidden_cell(place) else contents(place)[0]


def carry_secrets(it: Piece, place: int, viewers: int) -> None:
    """As a piece leaves for a place, or for none. `viewers` can tell which piece it is."""
    stays = is_hidden_cell(it.place) and is_hidden_cell(place)
    for trait in range(DRAWN_COUNT if HIDDEN[it.place] and not stays else 0):
        left = set_unseen(it.place)
        if left[trait] and HIDDEN[place] and not is_everyone(viewers):
            set_unseen(place)[trait] = min(set_unseen(place)[trait], room_in(place)) + 1
        left[trait] = min(left[trait], room_in(it.place) - (place != it.place))


def uncover(it: Piece, viewers: int) -> None:
    """A face that everyone sees needs no cover."""
    if HAS_COVERS and is_everyone(viewers):
        ints(int(it))[MARKS] = 0


def toggle_cell(it: Piece, cell: int) -> None:
    if HAS_MASKS:
        bit = 1 << (cell - 1)
        word = cell - 1 >> 6 if SET_WORDS > 1 else 0
        KIND_MASKS[it.kind * SET_WORDS + word] ^= bit
        KIND_MASKS[word] ^= bit
        OWNER_MASKS[it.owner * SET_WORDS + word] ^= bit
        OWNER_MASKS[word] ^= bit


def toggle_masks(piece: int) -> None:
    """Takes a piece on the board out of the bit sets, or puts it back."""
    it = record(piece)
    if HAS_MASKS and it.place > 0 and is_cell(it.place):
        if HAS_STACKS or HAS_FOOTPRINTS or HAS_SCREENS:
            toggle_cells(piece)
        else:
            toggle_cell(it, it.place)


def vacate(it: Piece, place: int) -> None:
    """Takes a piece out of its place, leaving its own record as it was."""
    if HAS_STACKS and is_cell(place) and ORDERED[place]:
        unstack(it, place)
        return
    if is_cell(place):
        if HAS_FOOTPRINTS:
            draw_in(place)
        toggle_cell(it, place)
        PIECE_AT[place] = 0
        return
    zone = contents(place)
    count = zone[0]
    if HAS_PILES and ORDERED[place]:
        for index in range(it.index, count):
            zone[index] = zone[index + 1]
            record(zone[index]).index = index
    else:
        last = zone[count]
        record(last).index = hole = it.index
        zone[hole] = last
    zone[count] = 0
    zone[0] = count - 1


def lift(piece: int) -> None:
    it = record(piece)
    vacate(it, it.place)
    it.place = 0
    it.index = 0


def drop(piece: int, place: int, under: bool) -> None:
    it = record(piece)
    it.place = place
    if HAS_STACKS and is_cell(place) and ORDERED[place]:
        stack_up(piece, place, 1 if under else PIECE_LIMIT + 1)
        return
    if is_cell(place):
        it.index = 0
        PIECE_AT[place] = piece
        toggle_cell(it, place)
        return
    zone = contents(place)
    zone[0] = position = zone[0] + 1
    if under:
        for index in range(position, 1, -1):
            zone[index] = zone[index - 1]
            record(zone[index]).index = index
        position = 1
    it.index = position
    zone[position] = piece


def require_may_leave(piece: int, site: int) -> None:
    """Fails if, in a simultaneous phase, a player takes a piece from where they may not look."""
    place = record(piece).place
    is_closed = HAS_PHASES and game.phase and HIDDEN[place] and OWNER_OF[place] != game.phase
    if is_closed and (not is_hidden_cell(place) or is_lost_to(piece, game.phase)):
        fail(site, HIDDEN_IN_PHASE)


def watch_leave(piece: int, watchers: int) -> int:
    """Who can tell which piece this is as it leaves its place for one that `watchers` see.

    Whoever cannot see into the place forgets enough of it to learn nothing from what is left.
    """
    it = record(piece)
    place = it.place
    if HAS_SCREENS:
        work.blind = watch_leave_screen(it)
    if place == 0:
        return watchers
    if not HIDDEN[place]:
        return EVERYONE
    if is_hidden_cell(place):
        return viewers_of(piece) | watchers
    inside = place_viewers(place)
    blind = TRACKED[place] & ~inside
    if piece == game.handled:
        blind &= ~(it.seen & 1 << game.decider)
    zone = contents(place)
    is_top = ORDERED[place] and it.index == zone[0]
    for index in range(1, zone[0] + 1 if HAS_FACTS and zone[0] > 1 and not is_top else 0):
        forget_facts(zone[index], EVERYONE & ~inside & ~watchers)
    if blind and not is_top:
        lost = blind if ORDERED[place] else blind & ~watchers
        for index in range(1, zone[0] + 1):
            other = record(zone[index])
            if other.seen & blind:
                other.seen &= ~(blind if same_face(other, it) else lost)
        TRACKED[place] &= ~lost
    return inside | watchers | it.seen


def note_placed(piece: int, how: int) -> None:
    if HAS_PHASES and HAS_PILES and game.phase:
        PLACED[piece] = how


def watch_move(piece: int, place: int, is_alone: bool) -> int:
    """Who can tell which piece this is, as it sets off for a place. In a swap it is not alone."""
    if not TRACKS:
        return EVERYONE
    it = record(piece)
    watchers = viewers_at(place, it.owner)
    viewers = watch_leave(piece, watchers)
    recalled = it.seen & ~EVERYONE if is_hidden_cell(place) else 0
    it.seen = viewers & ~watchers | recalled
    TRACKED[place] |= it.seen
    uncover(it, viewers)
    if HAS_COVERS and is_alone:
        carry_secrets(it, place, viewers)
    return viewers


def take_off(piece: int, place: int, left: Ints) -> None:
    """Lifts a piece that is on its way to a place, and lists for the log the cells that it left."""
    it = record(piece)
    origin = it.place
    if WATCHED and HAS_SPOTS:
        list_cells(piece, 0, left)
    if origin:
        vacate(it, origin)
    if HAS_TALLIES and (work.tallying or it.kind == experiment.swapped):
        watch_arrival(piece, origin, place)


def watch_landing(piece: int, place: int) -> None:
    if TRACKS and is_hidden_cell(place):
        tell_owner(record(piece))
        watch_enter_screen(piece, place)


def note_arrival(piece: int, origin: int, viewers: int, left: Ints, site: int) -> None:
    cell = record(piece).place
    while HAS_TALLIES and work.tallying and cell and is_cell(cell):
        ARRIVED[cell] += 1
        cell = next_cell(cell)
    if WATCHED and is_narrated():
        begin_note(NOTE_PUT, site)
        note_piece(piece, viewers, site)
        note_word(origin, site)
        note_word(record(piece).place, site)
        if HAS_SPOTS:
            note_spot(left, work.blind, site)


def require_room(piece: int, place: int, site: int) -> None:
    if is_cell(place) and is_taken(place) and not (HAS_FOOTPRINTS and PIECE_AT[place] == piece):
        fail(site, CELL_TAKEN + PROBLEM_KINDS * place)
    if HAS_RIM and IS_RIM[place]:
        fail(site, AT_THE_RIM)


def move_piece(piece: int, place: int, under: bool, site: int) -> None:
    origin = record(piece).place
    require_room(piece, place, site)
    require_may_leave(piece, site)
    viewers = watch_move(piece, place, True)
    take_off(piece, place, LEFT_CELLS)
    watch_landing(piece, place)
    drop(piece, place, under)
    note_placed(piece, UNDER if under else ON_TOP)
    note_arrival(piece, origin, viewers, LEFT_CELLS, site)


def remove_piece(piece: int, site: int) -> None:
    it = record(piece)
    require_may_leave(piece, site)
    it.seen = watch_leave(piece, 0) if TRACKS else EVERYONE
    if HAS_COVERS and TRACKS:
        uncover(it, it.seen)
        carry_secrets(it, 0, it.seen)
    if HAS_REMOVALS:
        ints(int(it))[LEFT] = surface(it.place).first if is_hidden_cell(it.place) else it.place
    if HAS_SHAPES and TRACKS:
        ints(int(it))[SHAPE] = shape_key(piece)
    if WATCHED and is_narrated():
        begin_note(NOTE_REMOVE, site)
        note_piece(piece, it.seen, site)
        note_word(it.place, site)
        if HAS_SPOTS:
            note_spot(list_cells(piece, 0, LEFT_CELLS), work.blind, site)
    lift(piece)
    forget_piece(piece)


def reveal_piece(piece: int, viewers: int, untold: int, site: int) -> None:
    """Shows a piece to some viewers. Others are told that it is shown, unless they are `untold`."""
    it = record(piece)
    if TRACKS and HIDDEN[it.place]:
        it.seen |= viewers
        TRACKED[it.place] |= viewers
        if HAS_SCREENS:
            know_cells(it, viewers, True)
    uncover(it, viewers)
    if WATCHED:
        begin_note(NOTE_SHOW, site)
        withhold(untold & ~viewers)
        note_piece(piece, viewers | viewers_at(it.place, it.owner), site)
        note_word(it.place, site)
        note_word(viewers, site)


def show_piece(piece: int, viewers: int, site: int) -> None:
    if record(piece).place:
        reveal_piece(piece, viewers, game.untold, site)


def shuffle_zone(place: int, site: int) -> None:
    if place == 0:
        return
    zone = contents(place)
    for index in range(zone[0], 0, -1):
        other = random_below(index) + 1
        zone[index], zone[other] = zone[other], zone[index]
        record(zone[index]).index = index
        record(zone[index]).seen = 0
        note_placed(zone[index], SHUFFLED)
        if HAS_FACTS:
            forget_facts(zone[index], EVERYONE)
    if WATCHED and is_narrated():
        begin_note(NOTE_SHUFFLE, site)
        note_word(place, site)
