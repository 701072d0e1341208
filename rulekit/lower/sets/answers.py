"""Answers on sets of cells: how long a list is, whether it has anything, whether a cell passes."""

from __future__ import annotations

from functools import partial
from itertools import islice

from attrs import evolve

from rulekit.check.terms import (
    Binder,
    Op,
    Query,
    Term,
    Value,
    is_op,
    is_safe,
    operands,
    query,
    walk,
)
from rulekit.check.types import CELL, FLAG
from rulekit.core.build import ONE, cond
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets import words
from rulekit.lower.sets.bound import Bound, free_names, varying
from rulekit.lower.sets.cells import Need, cells_of, goal_reached, is_settled, narrow, planner
from rulekit.lower.sets.lanes import CELLS
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.lines import passing_lines
from rulekit.lower.sets.plans import cost_of
from rulekit.lower.sets.rails import has_line

_WALKED_WORDS = 2
_LONGEST_TEST = 300  # terms
_WALK_COST = 40  # instructions: about what a short loop costs, whose end nothing can foresee


def count_rows(code: Code, items: Term) -> Expr | None:
    """How many items a list has; or None if it is better gone through."""
    if not isinstance(items, Query):
        cells = cells_of(code, items, Need.COUNT)
        return words.count(code, cells) if cells else None
    binder, *others = items.binders
    if others or not is_safe(items.item):
        return None
    if lines := passing_lines(code, binder):
        return None if lines.rest else words.count(code, *lines.starts)
    cells, rest = narrow(code, binder, Need.COUNT)
    return words.count(code, cells) if cells and not rest else None


def has_rows(code: Code, items: Term) -> Expr | None:
    """Whether a list has an item; or None if it is better gone through."""
    if not isinstance(items, Query):
        cells = goal_reached(code, items) or cells_of(code, items, Need.MEMBERS)
        return words.has_any(code, cells) if cells else None
    binder, *others = items.binders
    if not is_safe(items.item):
        return None
    if not others and (found := _some_passes(code, binder)):
        return found
    whole = _as_one(code, items)
    return _some_passes(code, whole) if whole else None


def _some_passes(code: Code, binder: Binder) -> Expr | None:
    if lines := passing_lines(code, binder):
        if lines.rest:
            return None
        return has_line(code, binder, lines) or words.has_any(code, *lines.starts)
    cells, rest = narrow(code, binder, Need.MEMBERS)
    return words.has_any(code, cells) if cells and not rest else None


def _flattened(binders: tuple[Binder, ...]) -> list[Binder]:
    """`some a in xs has some b in ys has ...` as `some a in xs, b in ys has ...`."""
    *outer, last = binders
    for inner in operands(last.where[-1], "exists") if last.where else ():
        if isinstance(inner, Query) and is_safe(inner.item):
            return [*outer, evolve(last, where=last.where[:-1]), *_flattened(inner.binders)]
    return list(binders)


def _as_one(code: Code, items: Query) -> Binder | None:
    """One binder over a fixed list of cells, which passes some if the query has a row."""

    def length(binder: Binder) -> int:
        source = binder.source
        is_fit = source.type.item in CELLS and not binder.as_long_as
        cells = source.value if isinstance(source, Value) and is_fit else ()
        return len(cells) if isinstance(cells, tuple) else 0

    binders = _flattened(items.binders)
    main = max(binders, key=length)
    at = binders.index(main)
    is_reused = len({binder.var for binder in binders}) < len(binders)
    if not length(main) or is_reused or (at == 0 and len(items.binders) == 1):
        return None
    del binders[at]
    if at:  # its tests may speak of the names before it
        binders[at - 1] = evolve(binders[at - 1], where=(*binders[at - 1].where, *main.where))
    found = Op(FLAG, "exists", (query(main.var, *binders),), code.place)
    return evolve(main, where=(found,) if at else (*main.where, found))


def asked_of_all(code: Code, test: Term) -> Expr | None:
    """A test that walks from one cell, as that cell's bit in the answer for the whole board."""
    if test.type != FLAG or not is_op(test, "or", "exists", "==", "<", "<="):
        return None
    names = [name for name in free_names(test) if name.type == CELL]
    if len(names) != 1 or not 0 < words.width(code) <= _WALKED_WORDS:
        return None
    parts = list(islice(walk(test, into_formulas=True), _LONGEST_TEST))
    loops = sum(len(part.binders) for part in parts if isinstance(part, Query))
    if loops < 2 or len(parts) == _LONGEST_TEST or not is_settled(test):
        return None
    places = code.rules.board.places
    try:
        everywhere, nowhere = (
            planner(code).test(Bound(test, {names[0]: varying(CELL, cells)}), tuple(cells))
            for cells in ({cell: cell for cell in places}, {1: 0})
        )
    except NoPlan:
        return None
    if cost_of(words.width(code), everywhere) > loops * _WALK_COST:
        return None
    cell = code.held(names[0])
    sides = (partial(words.holds, code, *side) for side in ((everywhere, cell), (nowhere, ONE)))
    return cond(cell, *map(code.expression, sides))
