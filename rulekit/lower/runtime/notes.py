"""Records events for people to read. Each is a note, a site, a phase's player, and values."""

from rulekit.core.prelude import WATCHED, copy, fail
from rulekit.lower.runtime.links import (
    EVENTS,
    HAS_MODIFIED_LOOKS,
    MAX_EVENT_WORDS,
    PAUSED,
    PIECE_SIZE,
    PIECES,
    TOO_MUCH_HAPPENS,
    derive_looks,
    game,
    work,
)


def note_word(word: int, site: int) -> None:
    if work.noted >= MAX_EVENT_WORDS:
        fail(site, TOO_MUCH_HAPPENS)
    EVENTS[work.noted] = word
    work.noted += 1


def begin_note(note: int, site: int) -> None:
    note_word(note, site)
    note_word(site, site)
    note_word(game.phase, site)


def note_piece(piece: int, viewers: int, site: int) -> None:
    """A piece as it is now, and who may be told."""
    note_word(piece, site)
    note_word(viewers, site)
    copy(EVENTS + work.noted, PIECES + piece * PIECE_SIZE, PIECE_SIZE)
    if HAS_MODIFIED_LOOKS:
        derive_looks(piece, EVENTS + work.noted)
    work.noted += PIECE_SIZE


def note_plain(note: int, site: int) -> None:
    if WATCHED:
        begin_note(note, site)


def pause(site: int) -> None:
    """A point at which a person may want to look at the table."""
    if work.pauses and not game.phase:
        work.pauses -= 1
        if work.pauses == 0:
            fail(site, PAUSED)


def is_narrated() -> bool:
    """Whether small steps go in the log, which they do not while the table is being laid."""
    return not game.setting_up or game.decisions > 0
