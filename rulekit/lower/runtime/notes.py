"""Records events for people to read. Each is a note, a site, who hears it, and values."""

from rulekit.core.prelude import WATCHED, Ints, copy, fail
from rulekit.lower.runtime.boards.cells import is_on_cell, list_cells
from rulekit.lower.runtime.boards.links import FOOTPRINT, HAS_SPOTS, HAS_STACKS
from rulekit.lower.runtime.boards.sight import is_screened, locators
from rulekit.lower.runtime.links import (
    EVENTS,
    EVERYONE,
    HAS_MODIFIED_LOOKS,
    MAX_EVENT_WORDS,
    PAUSED,
    PHASE_BITS,
    PIECE_AT,
    PIECE_SIZE,
    PIECES,
    TOO_MUCH_HAPPENS,
    Piece,
    derive_looks,
    game,
    work,
)
from rulekit.lower.runtime.pieces import record

ROLL_WORDS = 5


def note_word(word: int, site: int) -> None:
    if work.noted >= MAX_EVENT_WORDS:
        fail(site, TOO_MUCH_HAPPENS)
    EVENTS[work.noted] = word
    work.noted += 1


def begin_note(note: int, site: int) -> None:
    note_word(note, site)
    note_word(site, site)
    note_word(game.phase, site)


def withhold(viewers: int) -> None:
    """Keeps the note that has just been begun from these viewers."""
    EVENTS[work.noted - 1] |= viewers << PHASE_BITS


def tell_rolls_to(viewers: int, start: int) -> None:
    """Keeps from all others the rolls that were noted from `start` on."""
    for at in range(start, work.noted, ROLL_WORDS):
        EVENTS[at + 2] |= (EVERYONE & ~viewers) << PHASE_BITS


def note_piece(piece: int, viewers: int, site: int) -> None:
    """A piece as it is now, and who may be told."""
    note_word(piece, site)
    note_word(viewers, site)
    copy(EVENTS + work.noted, PIECES + piece * PIECE_SIZE, PIECE_SIZE)
    if HAS_MODIFIED_LOOKS:
        derive_looks(piece, EVENTS + work.noted)
    it = record(piece)
    if HAS_STACKS and is_on_cell(it):  # only a buried piece is written with its height
        is_buried = PIECE_AT[it.place] != piece and not is_screened(it.place)
        Piece(int(EVENTS) + work.noted).index = it.index * is_buried
    work.noted += PIECE_SIZE
    if HAS_SPOTS:
        note_spot(list_cells(piece, 0, FOOTPRINT), EVERYONE & ~locators(it), site)


def note_spot(cells: Ints, blind: int, site: int) -> None:
    for index in range(cells[0] + 1):
        note_word(cells[index], site)
    note_word(blind, site)


def note_plain(note: int, site: int) -> None:
    if WATCHED:
        begin_note(note, site)


def pause(site: int) -> None:
    """A point at which a person may want to look at the table."""
    if work.pauses and not game.phase and not game.untold:
        work.pauses -= 1
        if work.pauses == 0:
            fail(site, PAUSED)


def is_narrated() -> bool:
    """Whether small steps go in the log, which they do not while the table is being laid."""
    return not game.setting_up or game.decisions > 0
