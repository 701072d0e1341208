"""Counts a list, or finds whether it has anything, on sets of cells."""

from __future__ import annotations

from attrs import evolve

from rulekit.check.terms import Binder, Op, Query, Term, Value, is_safe, operands, query
from rulekit.check.types import FLAG
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets import words
from rulekit.lower.sets.cells import Need, cells_of, goal_reached, narrow
from rulekit.lower.sets.lanes import CELLS
from rulekit.lower.sets.lines import passing_lines
from rulekit.lower.sets.rails import has_line


def count_rows(code: Code, items: Term) -> Expr | None:
    """How many items a list has; or None if it is better gone through."""
    if not isinstance(items, Query):
        return (cells := cells_of(code, items, Need.COUNT)) and words.count(code, cells)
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
        return cells and words.has_any(code, cells)
    binder, *others = items.binders
    if not is_safe(items.item):
        return None
    if not others and (found := _some_passes(code, binder)):
        return found
    return (whole := _as_one(code, items)) and _some_passes(code, whole)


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
