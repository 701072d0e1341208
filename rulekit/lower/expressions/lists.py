"""Lowers lists. A list that is only gone through becomes loops, and is never stored."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from rulekit.check.analysis.constants import Evaluator
from rulekit.check.terms import (
    Apply,
    Binder,
    Let,
    Lookup,
    Op,
    Query,
    Read,
    Table,
    Term,
    Value,
    Var,
    is_op,
    operands,
    row_of,
)
from rulekit.check.types import Constant
from rulekit.core.build import ZERO, address_of, call, cond, do, expr, load, negate, op
from rulekit.core.nodes import Expr, Load
from rulekit.core.walking import nodes_in
from rulekit.lower.code import Code
from rulekit.lower.expressions import space
from rulekit.lower.sets import leaves, spreading
from rulekit.lower.sets.bound import lines_of
from rulekit.lower.sets.cells import Need, cells_of, narrow
from rulekit.lower.sets.lines import each_line, passing_lines
from rulekit.lower.sets.matching import may_have_runs
from rulekit.lower.sets.plans import Plan
from rulekit.lower.sets.words import each_cell, each_of, has_any, hold, words_of

Visit: TypeAlias = Callable[[Expr], None]

_UNROLL_ITEMS = 2
_UNROLL_DEPTH = 2


def has_address(term: Term) -> bool:
    """Whether the list already lies in memory."""
    if sides := operands(term, "if"):
        return has_address(sides[1]) and has_address(sides[2])
    return bool(row_of(term).lies) or isinstance(term, Value | Var | Lookup | Read | Apply)


def _is_live(term: Term) -> bool:
    """Whether the list at its address may change later."""
    if sides := operands(term, "if"):
        return _is_live(sides[1]) or _is_live(sides[2])
    if isinstance(term, Var):
        return term.changes
    return isinstance(term, Read) or row_of(term).lies == "world"


def _zone_list(code: Code, place: Expr) -> Expr:
    layout = code.unit.layout
    if code.rules.last_place == code.rules.board.size:
        return ZERO
    index = op("max", op("sub", place, code.rules.board.size), 0)
    return address_of(code.world("ZONES", op("mul", index, layout.zone_size)))


def _contents(code: Code, zone: Term) -> Expr:
    """A zone that is looked up in a table has its address looked up."""
    layout, cells = code.unit.layout, code.rules.board.size
    if not isinstance(zone, Lookup) or code.rules.last_place == cells:
        return _zone_list(code, code.value(zone))

    def address(place: Constant) -> Constant:
        return layout.zone_address(max(place, cells) if isinstance(place, int) else cells)

    table = code.unit.table(zone.table, code.unit.once("zone addresses", lambda: address))
    return op("add", load(table, leaves.table_index(code, zone)), code.past)


def made_list(code: Code, term: Op) -> Expr:
    """The address of a list that the run-time library or a table gives."""
    site = code.site(term.place)
    if term.op == "contents":
        return _contents(code, term.args[0])
    if term.op in space.WORDS:
        return space.space_list(code, term)
    if term.op == "lines":
        return _lines(code, term)
    if term.op == "distinct":
        start = code.hold(code.unit.register("gathered"))
        each(code, term.args[0], lambda item: code.emit(do("gather_new", item, start, site)))
        return _seal(code, start)
    code.effort += 1
    kinds = code.held(term.args[0])
    through = [code.held(cell) for cell in term.args[1:]]
    runs = call("runs_through" if through else "all_runs", kinds, *through, code.past, site)
    return cond(may_have_runs(code, term.args[0], kinds, *through), runs, 0)


def _lines(code: Code, term: Op) -> Expr:
    length = Evaluator().value(term.args[0], {})
    lines, through = lines_of(code.rules.board, length)
    if len(term.args) == 1:
        return expr(code.unit.constants.word(lines))
    table = code.unit.once(
        ("lines through", length), lambda: Table(term.type, (len(through),), through.__getitem__)
    )
    return load(code.unit.table(table), code.value(term.args[1]))


def _seal(code: Code, start: Expr) -> Expr:
    code.allocations += 1
    is_empty = op("eq", code.unit.register("gathered"), start)
    return code.hold(cond(is_empty, 0, call("seal", start, code.site())))


def collect(code: Code, produce: Callable[[Visit], None]) -> Expr:
    """A new list of what `produce` hands over."""
    start = code.hold(code.unit.register("gathered"))
    produce(lambda item: code.emit(do("gather", item, code.site())))
    return _seal(code, start)


def list_of_values(code: Code, values: Iterable[Expr]) -> Expr:
    def produce(add: Visit) -> None:
        for value in values:
            add(value)

    return collect(code, produce)


def snapshot(code: Code, term: Term) -> Expr:
    """The value, as one that later statements cannot change."""
    if term.type.item is None or not (has_address(term) and _is_live(term)):
        return code.value(term)
    code.allocations += 1
    code.effort += 1
    return call("copy_list", code.value(term), code.site())


def is_set(code: Code, term: Term) -> bool:
    """Whether a list may be quicker to have as a set, although it could be had by its address."""
    return code.names.get(term) in code.sets or is_op(term, "group", "around")


def set_to_name(code: Code, name: Var, value: Term) -> Plan | None:
    """The set that a new name may hold, in place of its list."""
    is_plain = isinstance(value, Var) or name.changes or isinstance(code.names.get(name), Load)
    return None if is_plain else cells_of(code, value, Need.ORDER)


@contextmanager
def naming(code: Code, name: Var, cells: Plan, value: Term | None = None) -> Iterator[None]:
    """Lets a name hold the set of a list of cells. The list is made only if something needs it."""
    address, fixed = code.fresh(name.name), value if isinstance(value, Value | Lookup) else None
    words = words_of(code, cells) if fixed else hold(code, words_of(code, cells))
    code.sets[address] = leaves.given(address, words)
    with code.capture() as body, code.knowing([name], [address]):
        yield
    if address in nodes_in(body):
        made = code.value(fixed) if fixed else collect(code, lambda add: each_of(code, words, add))
        code.set(address, made)
    code.emit(*body)


def each_stored(code: Code, address: Expr, visit: Visit, *, backwards: bool = False) -> None:
    items = code.hold(address)
    bounds = (load(items), 1, -1) if backwards else (1, load(items), 1)
    with code.counting(*bounds) as index:
        visit(code.hold(load(items, index)))


def counted(term: Term) -> range:
    """A fixed list of several numbers that count up by one; for any other, an empty range."""
    match term:
        case Value(value=(int(first), *_, int(last)) as items):
            span = range(first, last + 1)
            return span if len(span) == len(items) and tuple(span) == items else range(0)
    return range(0)


def each(code: Code, term: Term, visit: Visit) -> None:
    """Emits `visit` for each item. It may be emitted more than once."""
    match term:
        case Value(value=tuple(items)) if (
            len(items) <= _UNROLL_ITEMS and code.unrolled < _UNROLL_DEPTH
        ):
            code.unrolled += 1
            for item in items:
                visit(expr(code.unit.constants.word(item)))
            code.unrolled -= 1
        case Value() if span := counted(term):
            with code.counting(span[0], span[-1]) as number:
                visit(number)
        case Query():
            each_row(code, term.binders, lambda: visit(code.hold(snapshot(code, term.item))))
        case Let() if cells := set_to_name(code, term.var, term.value):
            with naming(code, term.var, cells, term.value):
                each(code, term.body, visit)
        case _ if is_set(code, term) and (cells := cells_of(code, term, Need.ORDER)):
            each_cell(code, cells, visit)
        case Let():
            with code.knowing([term.var], [code.held(term.value)]):
                each(code, term.body, visit)
        case Op() if not has_address(term):
            _each_made(code, term, visit)
        case _:
            each_stored(code, code.value(term), visit)


def _each_made(code: Code, term: Op, visit: Visit) -> None:
    args, site = term.args, code.site(term.place)
    match term.op:
        case "range":
            with code.counting(code.value(args[0]), code.value(args[1]), bounded=False) as number:
                visit(number)
        case "reversed":
            each_stored(code, code.value(args[0]), visit, backwards=True)
        case "subsets":
            items = code.held(args[0])
            with code.counting(0, op("sub", call("count_subsets", items, site), 1)) as members:
                code.allocations += 1
                visit(code.hold(call("subset", items, members, site)))
        case "pieces":
            each_piece_in(code, [range(1, code.rules.last_place + 1)], visit)
        case "list" if len(args) == 1:
            visit(code.hold(snapshot(code, args[0])))
        case "list":
            each_stored(code, list_of_values(code, (snapshot(code, arg) for arg in args)), visit)
        case "join" if code.unrolled < _UNROLL_DEPTH:
            code.unrolled += 1
            for side in args:
                each(code, side, visit)
            code.unrolled -= 1
        case _:
            each_stored(code, code.value(term), visit)


def new_list(code: Code, term: Term) -> Expr:
    """The address of a list that has none yet."""

    def produce(part: Term, add: Visit) -> None:
        if items := operands(part, "list"):
            for item in items:
                add(snapshot(code, item))
        elif sides := operands(part, "join"):
            for side in sides:
                produce(side, add)
        else:
            each(code, part, add)

    if sides := operands(term, "if"):
        return cond(code.value(sides[0]), snapshot(code, sides[1]), snapshot(code, sides[2]))
    return collect(code, lambda add: produce(term, add))


def each_piece_in(
    code: Code, places: Sequence[range], visit: Visit, kinds: Sequence[int] = ()
) -> None:
    """Emits `visit` for each piece in these places. If `kinds` are given, it may skip others."""
    cells = code.rules.board.size
    kinds = () if code.rules.board.has_stacks else kinds  # the bit sets show only the tops

    def on(cell: Expr) -> None:
        piece = code.hold(code.world("PIECE_AT", cell))
        is_here = op("eq", code.piece(piece, "place"), cell) if code.rules.has_footprints else piece
        with code.when(is_here):
            if not code.rules.board.has_stacks:
                visit(piece)
                return
            with code.counting(1, call("height_of", cell, code.past)) as height:
                visit(code.hold(call("piece_in_stack", cell, height, code.past)))

    for span in places:
        if cells and span.start == 1 and kinds:
            each_cell(code, leaves.of_kinds(kinds), on, as_it_was=True)
        elif cells and span.start == 1:
            with code.counting(1, cells) as cell:
                on(cell)
        if zones := range(max(span.start, cells + 1), span.stop):
            with code.counting(zones.start, zones.stop - 1) as place:
                each_stored(code, _zone_list(code, place), visit)


def each_bound(code: Code, binder: Binder, body: Callable[[], None]) -> None:
    """Emits `body` for each item that passes, with the binder's name known."""

    def passing(item: Expr, tests: Sequence[Term]) -> None:
        with code.knowing([binder.var], [item]):
            _if_all(code, tests, body)

    if _each_group(code, binder, lambda: _if_all(code, binder.where, body)):
        return
    if lines := passing_lines(code, binder):
        if lines.in_order:
            each_line(code, lines, lambda line: passing(line, lines.rest))
        else:
            with code.when(has_any(code, *lines.starts)):
                each(code, binder.source, lambda line: passing(line, binder.where))
        return
    if binder.as_long_as is not None:
        as_long_as = binder.as_long_as
        with code.block() as leave:

            def until_it_fails(item: Expr) -> None:
                with code.knowing([binder.var], [item]):
                    code.branch(negate(code.value(as_long_as)), [leave])
                passing(item, binder.where)

            each(code, binder.source, until_it_fails)
        return
    cells, rest = narrow(code, binder) if binder.where else (None, [])
    if cells and len(rest) < len(binder.where):
        each_cell(code, cells, lambda cell: passing(cell, rest))
    else:
        each(code, binder.source, lambda item: passing(item, binder.where))


def _each_group(code: Code, binder: Binder, body: Callable[[], None]) -> bool:
    """Goes through connected groups as sets, if that is what a binder asks for and it can."""

    def visit(group: Plan) -> None:
        with naming(code, binder.var, group):
            body()

    given = operands(binder.source, "groups")
    is_wanted = given and not binder.as_long_as and spreading.is_possible(code)
    if not is_wanted or not (cells := cells_of(code, given[1], Need.CELLS)):
        return False
    spreading.each_group(code, cells, visit)
    return True


def _if_all(code: Code, tests: Sequence[Term], body: Callable[[], None]) -> None:
    if not tests:
        body()
        return
    with code.when(code.value(tests[0])):
        _if_all(code, tests[1:], body)


def each_row(code: Code, binders: Sequence[Binder], body: Callable[[], None]) -> None:
    if binders:
        each_bound(code, binders[0], lambda: each_row(code, binders[1:], body))
    else:
        body()
