"""Lowers a `put` or a `remove` of a list of pieces, so that their order hardly matters.

The pieces go one by one, but all of them meet the table as it stood before the first went.
"""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from rulekit.check import actions
from rulekit.check.model import StandingEffect
from rulekit.check.statements.changes import prohibition_guard
from rulekit.check.terms import Value
from rulekit.check.types import PIECE
from rulekit.core.build import load, op
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.modified import as_it_stands, modified_piece_stats
from rulekit.lower.abilities.sources import sources_of
from rulekit.lower.abilities.triggers import onlookers
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import Visit, collect, each_bound
from rulekit.lower.statements import pieces
from rulekit.lower.statements.names import is_lasting, keep_pieces


def _is_fixed(source: StandingEffect) -> bool:
    """Whether it does the same to its own piece, whatever becomes of others."""
    return all(
        isinstance(one, actions.Change)
        and one.holder is source.parameters[0]
        and isinstance(one.value, Value)
        for one in source.body
    )


def may_sway_one_another(code: Code, action: actions.EachPiece) -> bool:
    """Whether the going of one piece may bear on that of the next."""
    (verb,) = action.body
    if not (code.rules.corrected.lists and isinstance(verb, actions.Put | actions.Remove)):
        return False
    stats = modified_piece_stats(code.unit) if isinstance(verb, actions.Remove) else []
    stats += [] if verb.force else [pieces.prohibition_of(code, verb)]
    sources = (source for stat in stats for source in sources_of(code.unit, stat))
    triggers = pieces.triggers_of(code, verb)
    return any(one.ability.places for one in triggers) or not all(map(_is_fixed, sources))


def as_one(code: Code, action: actions.EachPiece) -> None:
    (binder,), (verb,) = action.binders, action.body
    assert isinstance(verb, actions.Put | actions.Remove)
    is_removal = isinstance(verb, actions.Remove)
    if not verb.force:
        allowed = prohibition_guard(pieces.prohibition_of(code, verb), binder.var).test
        binder = evolve(binder, where=(allowed,))

    def rows(add: Visit) -> None:
        def row() -> None:
            piece = code.value(binder.var)
            for word in [piece, *(as_it_stands(code, piece) if is_removal else ())]:
                add(word)

        each_bound(code, binder, row)

    def each_row(visit: Callable[[Expr], None]) -> None:
        size = 1 + 2 * len(modified_piece_stats(code.unit)) * is_removal
        with code.counting(1, load(kept), size) as index:
            visit(code.hold(op("add", kept, index)))

    def go(row: Expr) -> None:
        with code.knowing([binder.var], [code.hold(load(row))]):
            if isinstance(verb, actions.Remove):
                pieces.remove(code, verb, present, op("add", row, 1))
            else:
                pieces.put(code, verb, present)

    kept = collect(code, rows)
    present = onlookers(code, pieces.triggers_of(code, verb))
    if is_lasting(code, binder.var):
        each_row(lambda row: keep_pieces(code, PIECE, load(row)))
    each_row(go)
