"""Rules out runs and matches of shapes by shifting, before they are looked for cell by cell."""

from __future__ import annotations

from collections.abc import Sequence

from rulekit.check.board import FORWARDS
from rulekit.check.shapes import ANY_PIECE, Shape
from rulekit.check.terms import Let, Lookup, Term, Value, likeness, operands
from rulekit.core import nodes as core
from rulekit.core.build import ONE, ZERO, call, cond, load
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets import leaves, words
from rulekit.lower.sets.bound import Lines
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.lines import families_of, starts_through
from rulekit.lower.sets.plans import (
    Fixed,
    Plan,
    all_of,
    bits_of,
    common,
    cost_of,
    opposite,
    shifted,
    union,
)

_SHORT_RUN = 8
_RUN_WORDS = 2  # on a larger board, walking from one cell is quicker than shifting all
_MOST_SHAPES = 32
_MOST_COST = 400  # instructions for one shape, to spare the search through one cell


def _fitting(code: Code, lines: Lines, cell: Expr | None) -> Plan:
    return starts_through(code, lines, cell) if cell else Fixed(bits_of(one[0] for one in lines))


def _pattern(term: Term) -> list[int]:
    """For each item of a list that is empty or of one length: the first that is always like it."""
    columns: Sequence[object] = []
    if isinstance(term, Let):
        return _pattern(term.body)
    if sides := operands(term, "if"):
        then, otherwise = map(_pattern, sides[1:])
        columns = list(zip(then, otherwise, strict=True)) if len(then) == len(otherwise) else []
    elif isinstance(term, Value | Lookup):
        lists = term.table.values() if isinstance(term, Lookup) else [term.value]
        rows = [one for one in lists if isinstance(one, tuple) and one]
        columns = list(zip(*rows, strict=True)) if len(set(map(len, rows))) == 1 else []
    else:
        columns = list(map(likeness, operands(term, "list")))
    return list(map(columns.index, columns))


def may_have_runs(code: Code, term: Term, kinds: Expr, cell: Expr | None = None) -> Expr:
    """0 if `kinds`, the value of `term`, makes no run: through a cell, if one is given."""
    board, pattern = code.rules.board, _pattern(term)
    if not board.has_even_strides or (cell and words.width(code) > _RUN_WORDS):
        return ONE
    if not 1 < (length := len(pattern)) <= _SHORT_RUN:
        if not cell or words.width(code) > 1:
            return ONE
        code.unit.features.add("HAS_MASKS")
        return call("may_run_through", kinds, cell, code.past)
    # An empty list has no items to read, so it is taken for one of empty cells.
    items = code.hold(cond(kinds, kinds, code.unit.constants.word((0,) * length)))
    sets = [leaves.with_trait("kind", load(items, index + 1)) for index in pattern]

    def starts(way: int) -> Plan:
        lines = tuple(filter(None, (board.line(one, way, length) for one in board.cells)))
        ends = (
            all_of(shifted(one, n * board.stride(way)) for n, one in enumerate(order))
            for order in (sets, sets[::-1])
        )
        return common(union(*ends), _fitting(code, lines, cell))

    return words.has_any(code, *(starts(way) for way in board.directions if way in FORWARDS))


def _matched(code: Code, shape: Shape, cell: Expr | None) -> Expr:
    laid = tuple(way for ways in shape.layings(code.rules.board.parts) for way in ways)
    sets = [
        opposite(leaves.of_kinds([0])) if spot.wants == ANY_PIECE else leaves.of_kinds([spot.wants])
        for spot in shape.spots
    ]

    def starts(lines: Lines) -> Plan:
        pairs = zip(sets, lines[0], strict=True)
        held = (shifted(cells, there - lines[0][0]) for cells, there in pairs)
        return common(*held, _fitting(code, lines, cell))

    try:
        plans = [starts(tuple(family.values())) for family in families_of(laid)]
    except NoPlan:
        return ONE
    is_slow = cell and cost_of(words.width(code), *plans) > _MOST_COST
    return ONE if is_slow else code.expression(lambda: words.has_any(code, *plans))


def may_match(code: Code, term: Term, shape: Expr, *cell: Expr) -> Expr:
    """0 if `shape`, the value of `term`, is matched nowhere: through a cell, if one is given."""
    only = term.value if isinstance(term, Value) else None

    def build(inner: Code, number: Expr, through: Expr | None = None) -> Expr:
        cases = (
            (core.Return(_matched(inner, one, through)),) if only in (None, at) else ()
            for at, one in enumerate(code.rules.shapes, 1)
        )
        inner.emit(core.Switch(number, ((), *cases)))
        return ZERO

    if only is None and len(code.rules.shapes) > _MOST_SHAPES:
        return ONE
    key, count = ("may match", only, len(cell)), 1 + len(cell)
    return call(code.unit.function(key, "match", code.place, count, build, code.past), shape, *cell)
