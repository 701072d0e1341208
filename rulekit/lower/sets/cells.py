"""Plans lists of cells as sets, where that gives the same and is quicker."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import product, starmap

from rulekit.check.terms import (
    Binder,
    Lookup,
    Op,
    Query,
    Read,
    Table,
    Term,
    Value,
    Var,
    is_safe,
    operands,
    row_of,
    walk,
)
from rulekit.check.types import CELL, Constant
from rulekit.lower.abilities.bearers import kinds_with
from rulekit.lower.code import Code
from rulekit.lower.sets import leaves, spreading
from rulekit.lower.sets.bound import Bound, Lanes, varying
from rulekit.lower.sets.lanes import CELLS, Planner
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.plans import Fixed, Plan, bits_of, choice, common, cost_of, union
from rulekit.lower.sets.words import is_wide, width

_FEW_KINDS = 6
_LOOP_COST, _START_COST = 6, 16  # instructions: for each item of a plain loop, and to begin one
_LONGEST_CODE = 5_000  # instructions for one test


class Need(IntEnum):
    """What a set must keep of a list. Each takes in those before it."""

    CELLS = 0  # only which cells it has, so any list will do
    MEMBERS = 1  # it has no `nothing`
    COUNT = 2  # and no cell twice
    ORDER = 3  # and they rise


def _keeps(cells: Constant) -> Need:
    if not isinstance(cells, tuple) or 0 in cells:
        return Need.CELLS
    if len(set(cells)) < len(cells):
        return Need.MEMBERS
    return Need.ORDER if list(cells) == sorted(cells) else Need.COUNT


def _rows(table: Table, fixed: Sequence[Constant | None]) -> Iterator[Constant]:
    """The values that a look-up may give, when those of its keys that are not None are fixed."""
    pairs = zip(table.sizes, fixed, strict=True)
    return starmap(table.get, product(*(range(n) if key is None else [key] for n, key in pairs)))


def _survey(code: Code, term: Lookup) -> tuple[Need, int]:
    """What sets keep of the lists that a look-up may give, and their usual length."""
    fixed = tuple(key.value if isinstance(key, Value) else None for key in term.keys)

    def look() -> tuple[Need, int]:
        rows = [row for row in _rows(term.table, fixed) if isinstance(row, tuple) and row]
        return min(map(_keeps, rows), default=Need.ORDER), sum(map(len, rows)) // (len(rows) or 1)

    return code.unit.once((term.table, fixed, "as sets"), look)


def _length(code: Code, items: Bound) -> int:
    """About how long a list is."""
    match term := items.opened.term:
        case Value(value=tuple(cells)):
            return len(cells)
        case Lookup():
            return _survey(code, term)[1]
        case Query():
            return _length(code, items.opened.part(term.binders[0].source)) // 2 + 1
    return code.rules.board.size // 8 + 4


def is_quicker(code: Code, plans: Sequence[Plan], length: int, tests: Iterable[Term] = ()) -> bool:
    """Whether working out these sets beats putting tests to so many items in a loop."""
    size = sum(1 for test in tests for _ in walk(test, into_formulas=True))
    cost = cost_of(width(code), *plans)
    written = cost // width(code) if is_wide(code) else cost
    return (
        cost + width(code) <= length * (_LOOP_COST + size) + _START_COST
        and written <= _LONGEST_CODE
    )


def is_settled(*terms: Term) -> bool:
    """Whether leaving a part of them out would leave the dice as they are."""
    parts = (part for term in terms for part in walk(term, into_formulas=True))
    return all(row_of(part).reads != "chance" for part in parts)


def planner(code: Code) -> Planner:
    def members(items: Bound, *, exact: bool) -> Plan:
        return plan_list(code, items, Need.MEMBERS if exact else Need.CELLS)

    return Planner(code, members)


def cells_of(code: Code, term: Term, need: Need) -> Plan | None:
    """A list as a set."""
    if term.type.item not in CELLS or not width(code) or not is_settled(term):
        return None
    try:
        return plan_list(code, Bound(term), need)
    except NoPlan:
        return None


def plan_list(code: Code, items: Bound, need: Need) -> Plan:
    try:
        return _by_form(code, items.opened, need)
    except NoPlan:
        if need > Need.CELLS:
            raise
        return leaves.listed(items)


def _by_form(code: Code, items: Bound, need: Need) -> Plan:
    match term := items.term:
        case Value() if _keeps(term.value) >= need:
            return Fixed(bits_of(term.value))
        case Var() if code.names.get(term) in code.sets:
            return code.sets[code.names[term]]
        case Lookup(table=table) if leaves.fits_table(code, *table.sizes):
            if _survey(code, term)[0] >= need:
                return leaves.by_keys(table, lambda: map(bits_of, table.values()), items)
        case Query(item=item, binders=(binder,)) if item is binder.var and not binder.as_long_as:
            cells, rest = _narrowed(code, items, binder, need)
            if rest and need > Need.CELLS:
                raise NoPlan
            return leaves.tested(cells, items, binder.var, rest) if rest else cells
        case Op():
            return _of_operation(code, items, term, need)
    raise NoPlan


def _of_operation(code: Code, items: Bound, term: Op, need: Need) -> Plan:
    args = items.operands(term.op)
    match term.op:
        case "if":
            sides = (plan_list(code, side, need) for side in args[1:])
            return choice(leaves.if_true(args[0]), *sides)
        case "join" if need <= Need.MEMBERS:
            return union(*(plan_list(code, side, need) for side in args))
        case "list" if need == Need.CELLS and all(arg.term.type in CELLS for arg in args):
            return union(*map(leaves.only, args))
        case "reversed" if need <= Need.COUNT:
            return plan_list(code, args[0], need)
        case "distinct":
            return plan_list(code, args[0], need if need != Need.COUNT else Need.MEMBERS)
        case "around" if term.type.item == CELL:
            return spreading.around(code, plan_list(code, args[1], Need.CELLS))
        case "group" if term.type.item == CELL and len(args) == 4:
            through = plan_list(code, args[2], Need.CELLS)
            return common(spreading.reached(code, leaves.only(args[1]), through, args[3]), through)
    raise NoPlan


def goal_reached(code: Code, way: Term) -> Plan | None:
    """For a way between two cells: a set that is empty if there is none."""
    args = Bound(way).operands("way")
    if len(args) != 4 or way.type.item != CELL or not is_settled(way):
        return None
    try:
        start, goal = map(leaves.only, args[1:3])
        through = union(plan_list(code, args[3], Need.CELLS), goal)
        return common(spreading.reached(code, start, through), goal)
    except NoPlan:
        return None


def narrow(code: Code, binder: Binder, need: Need = Need.ORDER) -> tuple[Plan | None, list[Term]]:
    """The cells that pass such of a binder's tests as work on bits, and the other tests."""
    source = binder.source
    if source.type.item in CELLS and not binder.as_long_as and width(code) and is_settled(source):
        try:
            return _narrowed(code, Bound(source), binder, need)
        except NoPlan:
            pass
    return None, list(binder.where)


def _narrowed(code: Code, scope: Bound, binder: Binder, need: Need) -> tuple[Plan, list[Term]]:
    source = scope.part(binder.source)
    cells, length = plan_list(code, source, need), _length(code, source)
    if isinstance(source.opened.term, Value | Lookup) and not is_quicker(code, [], length):
        raise NoPlan
    return _tested(code, scope, binder, cells, _lanes(code, source.opened.term), length)


def passing_lanes(code: Code, binder: Binder, items: Lanes) -> tuple[Plan, list[Term]]:
    """As `narrow`, for a few items of any sort: columns, say, whose tests are about cells."""
    return _tested(code, Bound(binder.source), binder, Fixed(bits_of(items)), items, len(items))


def _tested(
    code: Code, scope: Bound, binder: Binder, cells: Plan, lanes: Lanes, length: int
) -> tuple[Plan, list[Term]]:
    scope = scope.having(binder.var, varying(binder.var.type, {cell: cell for cell in lanes}))
    rest: list[Term] = []
    for test in binder.where:
        passing = _passing(code, scope.part(test), lanes, length)
        if passing is None:
            passing = _bearers(code, test, binder.var) if all(map(is_safe, rest)) else None
            rest.append(test)
        cells = common(cells, passing) if passing else cells
    return cells, rest


def _lanes(code: Code, source: Term) -> Lanes:
    if isinstance(source, Value) and isinstance(source.value, tuple):
        return tuple({cell: None for cell in source.value if isinstance(cell, int) and cell})
    return code.rules.board.places


def _passing(code: Code, test: Bound, lanes: Lanes, length: int) -> Plan | None:
    try:
        plan = planner(code).test(test, lanes) if lanes else Fixed(0)
    except NoPlan:
        return None
    return plan if is_quicker(code, [plan], length, [test.term]) else None


def _bearers(code: Code, test: Term, cell: Var) -> Plan | None:
    """For a flag of the piece on a cell: the only cells that may pass."""
    if not isinstance(test, Read) or operands(test.holder, "piece at") != (cell,):
        return None
    kinds = code.unit.once(("kinds with", test.stat), lambda: kinds_with(code.rules, test.stat))
    return leaves.of_kinds(kinds) if kinds and len(kinds) <= _FEW_KINDS else None
