"""Turns a list that is only counted, or only asked whether it has anything, into sets."""

from __future__ import annotations

from attrs import evolve

from rulekit.check.terms import Binder, Op, Query, Term, Value, is_safe, operands, query
from rulekit.check.types import FLAG
from rulekit.lower.code import Code
from rulekit.lower.sets.cells import Need, cells_of, goal_reached, narrow
from rulekit.lower.sets.lanes import CELLS
from rulekit.lower.sets.lines import passing_lines
from rulekit.lower.sets.plans import Plan


def rows_as_sets(code: Code, items: Term, need: Need) -> list[Plan]:
    """Sets that have a cell for each item; for MEMBERS, only some cell if there is an item.

    There are none if the list is better gone through.
    """
    if not isinstance(items, Query):
        cells = goal_reached(code, items) if need == Need.MEMBERS else None
        cells = cells or cells_of(code, items, need)
        return [cells] if cells else []
    binder, *others = items.binders
    if not is_safe(items.item):
        return []
    if not others and (sets := _passing(code, binder, need)):
        return sets
    return (
        _passing(code, whole, need)
        if need == Need.MEMBERS and (whole := _as_one(code, items))
        else []
    )


def _passing(code: Code, binder: Binder, need: Need) -> list[Plan]:
    if lines := passing_lines(code, binder):
        return [] if lines.rest else lines.starts
    cells, rest = narrow(code, binder, need)
    return [cells] if cells and not rest else []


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
