"""Where pieces are, and who keeps track of them."""

from rulekit.core.prelude import WATCHED, Ints, copy, fail, ints
from rulekit.lower.runtime.dice import random_below
from rulekit.lower.runtime.facts import forget_facts
from rulekit.lower.runtime.links import (
    ARRIVED,
    AT_THE_RIM,
    CELL_TAKEN,
    CELLS,
    CHOICES_NEED_SIGHT,
    DRAWN_COUNT,
    EVERYONE,
    FACE,
    FIRST_PIECE,
    HAS_COVERS,
    HAS_FACTS,
    HAS_LASTING_NAMES,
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
    NAMED,
    NO_KIND,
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
    PLAYERS,
    PROBLEM_KINDS,
    RESERVED,
    SET_UNSEEN,
    SET_WORDS,
    SHUFFLED,
    STACK,
    TOO_MANY_PIECES,
    TRACKED,
    UNDER,
    VIEWERS,
    WORLD,
    WORLD_SIZE,
    ZONE_SIZE,
    ZONES,
    Piece,
    experiment,
    forget_piece,
    game,
    is_in_a_stat,
    work,
    zone_viewers,
)
from rulekit.lower.runtime.notes import begin_note, is_narrated, note_piece, note_word, withhold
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


def viewers_of(piece: int) -> int:
    """A removed piece is known to those who saw it go."""
    it = record(piece)
    return (place_viewers(it.place) if it.place else 0) | it.seen


def is_everyone(viewers: int) -> bool:
    return viewers | 1 == EVERYONE


def set_unseen(place: int) -> Ints:
    """By trait: how many pieces in a zone may have had it set in secret."""
    return SET_UNSEEN + (place - CELLS) * DRAWN_COUNT


def carry_secrets(it: Piece, place: int, viewers: int) -> None:
    """As a piece leaves for a place, or for none. `viewers` can tell which piece it is."""
    if is_everyone(viewers):
        ints(int(it))[MARKS] = 0
    for trait in range(DRAWN_COUNT if HIDDEN[it.place] else 0):
        left = set_unseen(it.place)
        if left[trait] and HIDDEN[place] and not is_everyone(viewers):
            set_unseen(place)[trait] = min(set_unseen(place)[trait], contents(place)[0]) + 1
        left[trait] = min(left[trait], contents(it.place)[0] - (place != it.place))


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
        toggle_cell(it, it.place)


def vacate(it: Piece, place: int) -> None:
    """Takes a piece out of its place, leaving its own record as it was."""
    if is_cell(place):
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


def require_may_leave(place: int, site: int) -> None:
    """Fails if, in a simultaneous phase, a piece leaves a hidden zone that is not the player's."""
    if HAS_PHASES and game.phase and HIDDEN[place] and OWNER_OF[place] != game.phase:
        fail(site, HIDDEN_IN_PHASE)


def watch_leave(piece: int, watchers: int) -> int:
    """Who can tell which piece this is as it leaves its place for one that `watchers` see.

    Whoever cannot see into the place forgets enough of it to learn nothing from what is left.
    """
    it = record(piece)
    place = it.place
    if place == 0:
        return watchers
    if not HIDDEN[place]:
        return EVERYONE
    inside = place_viewers(place)
    blind = TRACKED[place] & ~inside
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


def move_piece(piece: int, place: int, under: bool, site: int) -> None:
    it = record(piece)
    origin = it.place
    if is_cell(place) and PIECE_AT[place]:
        fail(site, CELL_TAKEN + PROBLEM_KINDS * place)
    if HAS_RIM and IS_RIM[place]:
        fail(site, AT_THE_RIM)
    require_may_leave(origin, site)
    viewers = EVERYONE
    if TRACKS:
        watchers = place_viewers(place)
        viewers = watch_leave(piece, watchers)
        it.seen = viewers & ~watchers
        TRACKED[place] |= it.seen
        if HAS_COVERS:
            carry_secrets(it, place, viewers)
    if origin:
        vacate(it, origin)
    if HAS_TALLIES and (work.tallying or it.kind == experiment.swapped):
        watch_arrival(piece, origin, place)
    drop(piece, place, under)
    note_placed(piece, UNDER if under else ON_TOP)
    if HAS_TALLIES and work.tallying and is_cell(place):
        ARRIVED[place] += 1
    if WATCHED and is_narrated():
        begin_note(NOTE_PUT, site)
        note_piece(piece, viewers, site)
        note_word(origin, site)
        note_word(place, site)


def remove_piece(piece: int, site: int) -> None:
    it = record(piece)
    require_may_leave(it.place, site)
    it.seen = watch_leave(piece, 0) if TRACKS else EVERYONE
    if HAS_COVERS and TRACKS:
        carry_secrets(it, 0, it.seen)
    if HAS_REMOVALS:
        ints(int(it))[LEFT] = it.place
    if WATCHED and is_narrated():
        begin_note(NOTE_REMOVE, site)
        note_piece(piece, it.seen, site)
        note_word(it.place, site)
    lift(piece)
    forget_piece(piece)


def show_piece(piece: int, viewers: int, site: int) -> None:
    it = record(piece)
    if it.place == 0:
        return
    if TRACKS and HIDDEN[it.place]:
        it.seen |= viewers
        TRACKED[it.place] |= viewers
    if HAS_COVERS and is_everyone(viewers):
        ints(int(it))[MARKS] = 0
    if WATCHED:
        begin_note(NOTE_SHOW, site)
        withhold(game.untold & ~viewers)
        note_piece(piece, viewers | place_viewers(it.place), site)
        note_word(it.place, site)
        note_word(viewers, site)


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
