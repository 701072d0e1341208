"""Finds the lines, or other fixed lists of cells, that pass a test.

Those of one shape are a *family*, in which each is known by its first cell. A family's tests are
planned for all of it at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import frozen

from rulekit.check.analysis.constants import Evaluator
from rulekit.check.board import FORWARDS
from rulekit.check.terms import Binder, Lookup, Op, Term, Value, operands
from rulekit.check.types import Constant
from rulekit.core.build import ONE, call, cond, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets import leaves, words
from rulekit.lower.sets.bound import Bound, Lines, lines_of, varying
from rulekit.lower.sets.cells import is_quicker, planner
from rulekit.lower.sets.lanes import CELLS, offset
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.plans import Fixed, Plan, all_of, bits_of, common, shifted, union

_MOST_FAMILIES = 24
_SHORT_RUN = 8
_RUN_WORDS = 2  # on a larger board, walking from one cell is quicker than shifting all


@frozen
class Found:
    families: list[dict[int, tuple[int, ...]]]  # by first cell
    starts: list[Plan]  # for each family
    rest: list[Term]  # the tests that are still to be put
    in_order: bool  # whether one family after another gives the list's own order


def _listed(code: Code, source: Term) -> tuple[Lines, Term | None]:
    """All that a list may hold, and any cell that it holds only those through."""
    if given := operands(source, "lines"):
        lines, _ = lines_of(code.rules.board, Evaluator().value(given[0], {}))
        return lines, given[1] if given[1:] else None
    if isinstance(source, Value):
        return Evaluator().value(source, {}), None
    raise NoPlan


def _families(lines: Lines) -> list[dict[int, tuple[int, ...]]]:
    found: dict[Constant, dict[int, tuple[int, ...]]] = {}
    for line in lines:
        if not line or 0 in line:
            raise NoPlan
        found.setdefault(offset(line, line[0]), {})[line[0]] = line
    if not 0 < len(found) <= _MOST_FAMILIES or sum(map(len, found.values())) < len(lines):
        raise NoPlan
    return list(found.values())


def _through(code: Code, lines: Lines, cell: Bound | Expr) -> Plan:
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
        lines, cell = _listed(code, binder.source)
        families = _families(lines)
        starts = [
            _through(code, tuple(one.values()), Bound(cell)) if cell else Fixed(bits_of(one))
            for one in families
        ]
    except NoPlan:
        return None
    length = sum(map(len, lines)) // len(code.rules.board.cells) if cell else len(lines)
    rest = []
    for test in binder.where:
        asked = [(Bound(test, {binder.var: varying(kind, one)}), tuple(one)) for one in families]
        try:
            passing = [planner(code).test(*one) for one in asked]
        except NoPlan:
            passing = []
        if passing and is_quicker(code, passing, length, [test]):
            starts = list(map(common, starts, passing))
        else:
            rest.append(test)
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


def _fixed_length(term: Term) -> int:
    """That of a list, if it is always the same or empty; else 0."""
    if isinstance(term, Op):
        return len(operands(term, "list"))
    lists: Sequence[Constant] = ()
    if isinstance(term, Value | Lookup):
        lists = list(term.table.values()) if isinstance(term, Lookup) else [term.value]
    lengths = {len(one) for one in lists if isinstance(one, tuple) and one}
    return lengths.pop() if len(lengths) == 1 else 0


def may_have_runs(code: Code, term: Term, kinds: Expr, cell: Expr | None = None) -> Expr:
    """0 if `kinds`, the value of `term`, makes no run: through a cell, if one is given."""
    board, length = code.rules.board, _fixed_length(term)
    if not board.has_even_strides or (cell and words.width(code) > _RUN_WORDS):
        return ONE
    if not 1 < length <= _SHORT_RUN:
        if not cell or words.width(code) > 1:
            return ONE
        code.unit.features.add("HAS_MASKS")
        return call("may_run_through", kinds, cell, code.past)
    # An empty list has no items to read, so it is taken for one of empty cells.
    items = code.hold(cond(kinds, kinds, code.unit.constants.word((0,) * length)))
    sets = [leaves.with_trait("kind", load(items, n + 1)) for n in range(length)]

    def starts(way: int) -> Plan:
        lines = tuple(filter(None, (board.line(one, way, length) for one in board.cells)))
        stride = board.stride(way)
        ends = (
            all_of(shifted(one, n * stride) for n, one in enumerate(order))
            for order in (sets, sets[::-1])
        )
        fits = _through(code, lines, cell) if cell else Fixed(bits_of(one[0] for one in lines))
        return common(union(*ends), fits)

    return words.has_any(code, *(starts(way) for way in board.directions if way in FORWARDS))
