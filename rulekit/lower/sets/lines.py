"""Finds the lines, or other fixed lists of cells, that pass a test.

Those of one shape are a *family*, in which each is known by its first cell. A family's tests are
planned for all of it at once.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import starmap

from attrs import frozen

from rulekit.check.analysis.constants import Evaluator
from rulekit.check.terms import Binder, Op, Query, Term, Value, Var
from rulekit.check.types import Constant
from rulekit.core.build import load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets import leaves, words
from rulekit.lower.sets.bound import Bound, Lines, lines_of, varying
from rulekit.lower.sets.cells import is_quicker, planner
from rulekit.lower.sets.lanes import CELLS, offset
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.plans import Fixed, Plan, bits_of, common

_MOST_FAMILIES = 24


@frozen
class Found:
    families: list[dict[int, tuple[int, ...]]]  # by first cell
    starts: list[Plan]  # for each family
    rest: list[Term]  # the tests that are still to be put
    in_order: bool  # whether one family after another gives the list's own order


def _listed(code: Code, source: Bound) -> tuple[Lines, Bound | None, list[tuple[Var, Bound]]]:
    """All that a list may hold, any cell that those must go through, and their tests so far."""
    source, board = source.opened, code.rules.board
    match term := source.term:
        case Value():
            return Evaluator().value(term, {}), None, []
        case Query(item=item, binders=(binder,)) if item is binder.var and not binder.as_long_as:
            lines, cell, tests = _listed(code, source.part(binder.source))
            return lines, cell, [*tests, *((binder.var, source.part(one)) for one in binder.where)]
        case Op(op="lines" | "placements", args=(Value(value=int(number)), *through)) if number:
            cell = source.part(through[0]) if through else None
            if term.op == "lines":
                return lines_of(board, number)[0], cell, []
            return code.rules.shapes[number - 1].placements(board.parts), cell, []
    raise NoPlan


def families_of(lines: Lines) -> list[dict[int, tuple[int, ...]]]:
    found: dict[Constant, dict[int, tuple[int, ...]]] = {}
    for line in lines:
        if not line or 0 in line:
            raise NoPlan
        found.setdefault(offset(line, line[0]), {})[line[0]] = line
    if not 0 < len(found) <= _MOST_FAMILIES or sum(map(len, found.values())) < len(lines):
        raise NoPlan
    return list(found.values())


def starts_through(code: Code, lines: Lines, cell: Bound | Expr) -> Plan:
    """The first cells of those of some lines that take in a cell."""

    def rows() -> list[int]:
        starts = [0] * (code.rules.board.size + 1)
        for line in lines:
            for member in line:
                starts[member] |= 1 << line[0] - 1
        return starts

    if not leaves.fits_table(code, code.rules.board.size + 1):
        raise NoPlan
    return leaves.by_value(lines, rows, cell)


def passing_lines(code: Code, binder: Binder) -> Found | None:
    """None unless some of the binder's tests are quicker on bits."""
    kind = binder.var.type
    if kind.item not in CELLS or binder.as_long_as or not binder.where:
        return None
    try:
        lines, cell, earlier = _listed(code, Bound(binder.source))
        families = families_of(lines)
        starts = [
            starts_through(code, tuple(one.values()), cell) if cell else Fixed(bits_of(one))
            for one in families
        ]
    except NoPlan:
        return None
    length = sum(map(len, lines)) // len(code.rules.board.cells) if cell else len(lines)

    def narrowed(name: Var, test: Bound) -> bool:
        asked = [(test.having(name, varying(kind, one)), tuple(one)) for one in families]
        try:
            passing = [planner(code).test(*one) for one in asked]
        except NoPlan:
            return False
        if is_kept := is_quicker(code, passing, length, [test.term]):
            starts[:] = map(common, starts, passing)
        return is_kept

    if not all(starmap(narrowed, earlier)):
        return None
    rest = [test for test in binder.where if not narrowed(binder.var, Bound(test))]
    in_order = lines == tuple(one[start] for one in families for start in sorted(one))
    return Found(families, starts, rest, in_order) if len(rest) < len(binder.where) else None


def each_line(code: Code, found: Found, body: Callable[[Expr], None]) -> None:
    """Emits `body` once, for each line that was found, family by family."""
    constants, cells = code.unit.constants, range(code.rules.board.size + 1)
    lines = (one.get(cell, ()) for one in found.families for cell in cells)
    table = constants.row([constants.word(line) for line in lines])
    with words.using(code, *found.starts, as_it_was=True) as starts:
        sets = [leaves.given(code.fresh("starts"), one) for one in starts]
        with code.when(words.has_any(code, *sets)), code.counting(0, len(sets) - 1) as which:

            def chosen(index: Expr) -> Expr:
                return words.in_locals([one(index) for one in starts])(which)

            row = op("mul", which, len(cells))
            words.each_of(code, chosen, lambda at: body(code.hold(load(table, op("add", row, at)))))
