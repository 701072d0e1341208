"""Goes through the expressions by which a game is played."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import AttrsInstance, astuple

from rulekit.check.actions import Guard, Shuffle, actions_in
from rulekit.check.model import Rules
from rulekit.check.terms import Binder, Formula, Term, row_of, walk


def terms_in_play(rules: Rules) -> Iterator[Term]:
    """Every term in statements, moves and endings; none from `standing`, measures or invariants."""
    bodies = [one.body for one in rules.routines] + [one.body for one in rules.standings]
    holders: list[AttrsInstance] = [
        *(one for body in bodies for one in actions_in(body)),
        *rules.moves,
        *rules.endings,
    ]
    for holder in holders:
        for term in terms_of(holder):
            yield from walk(term, into_formulas=True)


def has_chance(rules: Rules) -> bool:
    """Whether anything is rolled, drawn at random or shuffled, once the seats have their decks."""
    has_shuffles = any(isinstance(one, Shuffle) for one in rules.actions())
    terms = (term for term in terms_in_play(rules) if term is not rules.decks.draw)
    return has_shuffles or any(row_of(term).reads == "chance" for term in terms)


def terms_of(holder: AttrsInstance) -> Iterator[Term]:
    """The expressions of a statement, a move or an ending, without those in its blocks."""
    return _terms_of(astuple(holder, recurse=False))


def _terms_of(part: object) -> Iterator[Term]:
    match part:
        case Term():
            yield part
        case Binder():
            yield from part.terms
        case Guard():
            yield part.test
        case Formula():
            yield part.body
        case tuple():
            for item in part:
                yield from _terms_of(item)
