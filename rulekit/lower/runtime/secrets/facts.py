"""What has been told of a piece that was not shown. A fact is a head, and then its value."""

from rulekit.core.prelude import WATCHED, Ints, ints
from rulekit.lower.runtime.boards.links import HAS_SCREENS
from rulekit.lower.runtime.boards.sight import locators
from rulekit.lower.runtime.links import (
    EVERYONE,
    FACT_HOLDS_BIT,
    FACTS,
    MAX_FACTS_KEPT,
    NOTE_FACT,
    PIECE_SIZE,
    PIECES,
    fact_holds,
    game,
    work,
)
from rulekit.lower.runtime.notes import begin_note, note_piece, note_word, withhold
from rulekit.lower.runtime.pieces import record

NUMBER_BIT = FACT_HOLDS_BIT + 1
FACT_WORDS = 2 * MAX_FACTS_KEPT


def facts_of(piece: int) -> Ints:
    return ints(PIECES + piece * PIECE_SIZE + FACTS)


def forget_facts(piece: int, viewers: int) -> None:
    facts = facts_of(piece)
    for at in range(0, FACT_WORDS, 2):
        facts[at] &= ~viewers
        if facts[at] & EVERYONE == 0:
            facts[at] = facts[at + 1] = 0


def room_for_fact(facts: Ints, head: int, value: int) -> int:
    """Where the same fact is kept, or else a free place, or else one to forget."""
    found = game.decisions % MAX_FACTS_KEPT * 2
    for at in range(FACT_WORDS - 2, -1, -2):
        if facts[at] and facts[at] & ~EVERYONE == head and facts[at + 1] == value:
            return at
        if facts[at] == 0:
            found = at
    facts[found] = head
    facts[found + 1] = value
    return found


def show_fact(piece: int, number: int, value: int, viewers: int, seeing: int, site: int) -> None:
    """`seeing` are those who see the piece itself."""
    head = number << NUMBER_BIT | (fact_holds(number, piece, value) != 0) << FACT_HOLDS_BIT
    # Those who cannot tell where a piece is have nothing to keep a fact on.
    keepers = viewers & locators(record(piece)) if HAS_SCREENS else viewers
    if keepers:
        facts = facts_of(piece)
        at = room_for_fact(facts, head, value)
        facts[at] |= keepers
    if WATCHED:
        begin_note(NOTE_FACT, site)
        withhold(game.untold & ~viewers)
        note_piece(piece, seeing, site)
        note_word(head | viewers, site)
        note_word(value, site)


def fits_facts(piece: int) -> bool:
    facts = facts_of(piece)
    work.steps = 0
    for at in range(0, FACT_WORDS, 2):
        holds = facts[at] != 0 and fact_holds(facts[at] >> NUMBER_BIT, piece, facts[at + 1]) != 0
        if holds != (facts[at] >> FACT_HOLDS_BIT & 1 != 0):
            return False
    return True
