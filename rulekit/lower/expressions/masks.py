"""Sets of cells as bits, on a board small enough: a test is then put to all cells at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import product, starmap

from rulekit.check.analysis.constants import Evaluator, NotConstant
from rulekit.check.board import FORWARDS
from rulekit.check.terms import (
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
    is_safe,
    mentions,
    operands,
)
from rulekit.check.types import CELL, ENTRY, FLAG, PLACES, Constant, list_of
from rulekit.core import nodes as core
from rulekit.core.build import call, cond, expr, has_bit, load, op, signed
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.bearers import kinds_with
from rulekit.lower.code import Code
from rulekit.lower.layout import MASK_BITS

_FEW_KINDS = 6
_SHORT_RUN = 8


def has_masks(code: Code) -> bool:
    return 0 < code.rules.board.size <= MASK_BITS


def has_shifts(code: Code) -> bool:
    return has_masks(code) and code.rules.board.has_even_strides


def bits_of(items: Constant) -> int:
    """A list as a bit set, in which item N is bit N - 1."""
    listed = items if isinstance(items, tuple) else ()
    return sum({1 << item - 1 for item in listed if isinstance(item, int) and item})


def _all_cells(cells: Constant) -> bool:
    """Whether every item of the list has a bit, which `nothing` has not."""
    return isinstance(cells, tuple) and 0 not in cells


def _rises(cells: Constant) -> bool:
    """Whether going through the list's bits would give the same list."""
    return isinstance(cells, tuple) and 0 not in cells and list(cells) == sorted(set(cells))


def _everywhere(code: Code) -> Expr:
    return expr(bits_of(code.rules.board.places))


def _by(code: Code, name: str, index: Expr | int) -> Expr:
    code.unit.features.add("HAS_MASKS")
    return code.world(name, index)


def kinds_mask(code: Code, kinds: Sequence[int]) -> Expr:
    return reduce(lambda mask, kind: op("or", mask, _by(code, "KIND_MASKS", kind)), kinds, expr(0))


def table_index(code: Code, term: Lookup) -> Expr:
    index = expr(0)
    for size, key in zip(term.table.sizes, term.keys, strict=True):
        index = op("add", op("mul", index, size), code.value(key))
    return index


def _rows(table: Table, fixed: Sequence[Constant | None]) -> Iterator[Constant]:
    """The values that a look-up may give, when those of its keys that are not None are fixed."""
    pairs = zip(table.sizes, fixed, strict=True)
    return starmap(table.get, product(*(range(n) if key is None else [key] for n, key in pairs)))


def list_mask(code: Code, term: Term, *, in_order: bool) -> Expr | None:
    """The cells of a list as bits. With `in_order`, only if the bits keep its order and count."""
    if term.type != list_of(CELL) or not has_masks(code):
        return None
    fits = _rises if in_order else _all_cells
    match term:
        case Value() if fits(term.value):
            return expr(bits_of(term.value))
        case Lookup(table=table):
            fixed = tuple(key.value if isinstance(key, Value) else None for key in term.keys)
            if code.unit.once((table, fixed, fits), lambda: all(map(fits, _rows(table, fixed)))):
                return load(code.unit.table(table, bits_of), table_index(code, term))
        case Query(item=item, binders=(binder,)) if item is binder.var and not binder.as_long_as:
            mask, rest = narrow(code, binder, in_order=in_order)
            return None if rest else mask
    return None


def fixed_member(code: Code, items: Term, sought: Expr) -> Expr | None:
    """Whether a fixed list holds a place or an entry, in one look-up however long it is."""
    if items.type.item not in (*PLACES, ENTRY) or not isinstance(items, Value | Lookup):
        return None
    words = max(code.rules.last_place, len(code.rules.entries)) // MASK_BITS + 1

    def as_words(values: Constant) -> Constant:
        bits = bits_of(values) << 1 | (isinstance(values, tuple) and 0 in values)
        return tuple(signed(bits >> MASK_BITS * word) for word in range(words))

    if isinstance(items, Value):
        row = expr(code.unit.constants.word(as_words(items.value)))
    else:
        change = code.unit.once("sets of values", lambda: as_words)
        row = load(code.unit.table(items.table, change), table_index(code, items))
    word = load(op("add", row, op("div", sought, MASK_BITS)), 1)
    return has_bit(word, sought)


def narrow(code: Code, binder: Binder, *, in_order: bool = True) -> tuple[Expr | None, list[Term]]:
    """The cells that pass such of a binder's tests as work on bits, and the other tests."""
    mask = None if binder.as_long_as else list_mask(code, binder.source, in_order=in_order)
    if mask is None:
        return None, list(binder.where)
    rest: list[Term] = []
    for test in binder.where:
        passing = _test_mask(code, test, binder.var)
        if passing is None:
            passing = _bearers_mask(code, test, binder.var) if all(map(is_safe, rest)) else None
            rest.append(test)
        if passing is not None:
            mask = passing if mask == _everywhere(code) else op("and", mask, passing)
    return mask, rest


def _bearers_mask(code: Code, test: Term, cell: Var) -> Expr | None:
    """For a flag of the piece on a cell: the only cells that may pass."""
    if not isinstance(test, Read) or operands(test.holder, "piece at") != (cell,):
        return None
    kinds = code.unit.once(("kinds with", test.stat), lambda: kinds_with(code.rules, test.stat))
    return kinds_mask(code, kinds) if kinds and len(kinds) <= _FEW_KINDS else None


def _test_mask(code: Code, test: Term, cell: Var) -> Expr | None:
    """The cells that pass a test."""
    everywhere = _everywhere(code)
    if not mentions(test, cell):
        return cond(code.value(test), everywhere, 0) if is_safe(test) else None
    if isinstance(test, Let) and not mentions(test.value, cell) and is_safe(test.value):
        local = code.fresh(test.var.name)
        with code.knowing([test.var], [local]):
            mask = _test_mask(code, test.body, cell)
        return mask and core.Seq((core.Set(local.name, code.value(test.value)),), mask)
    if isinstance(test, Op) and test.op in ("not", "and", "or"):
        parts = [part for arg in test.args if (part := _test_mask(code, arg, cell))]
        if len(parts) < len(test.args):
            return None
        if test.op == "not":
            return op("xor", parts[0], everywhere)
        return op("and" if test.op == "and" else "or", *parts)
    return _simple_mask(code, test, cell) or fixed_bits(test, cell, code.rules.board.places)


def _asks(term: Term, cell: Var) -> str:
    """`kind` or `owner`, if the term is that of the piece on the cell."""
    if (
        isinstance(term, Op)
        and term.op in ("kind", "owner")
        and operands(term.args[0], "piece at") == (cell,)
    ):
        return term.op
    return ""


def _simple_mask(code: Code, test: Term, cell: Var) -> Expr | None:
    if operands(test, "is empty") == (cell,):
        return _by(code, "KIND_MASKS", 0)
    if sides := operands(test, "=="):
        for asked, other in (sides, sides[::-1]):
            if (field := _asks(asked, cell)) and not mentions(other, cell) and is_safe(other):
                return _by(code, f"{field.upper()}_MASKS", code.value(other))
    sides = operands(test, "contains")
    if sides and sides[1] is cell and not mentions(sides[0], cell) and is_safe(sides[0]):
        return list_mask(code, sides[0], in_order=False)
    if (
        isinstance(test, Lookup)
        and test.type == FLAG
        and [_asks(key, cell) for key in test.keys] == ["kind"]
    ):
        kinds = [kind for kind in range(test.table.sizes[0]) if test.table.get(kind)]
        return kinds_mask(code, kinds) if len(kinds) <= _FEW_KINDS else None
    return None


def fixed_bits(test: Term, name: Var, items: Iterable[int]) -> Expr | None:
    """The items that pass a test, if that does not depend on the state of the game."""
    evaluator = Evaluator()
    try:
        return expr(bits_of(tuple(one for one in items if evaluator.value(test, {name: one}))))
    except NotConstant:
        return None


def each_bit(code: Code, mask: Expr, body: Callable[[Expr], None]) -> None:
    left = code.variable(mask, "cells")
    with code.loop() as leave:
        code.branch(op("eq", left, 0), [leave])
        cell = code.hold(op("add", core.Unary("low_bit", left), 1))
        code.set(left, core.Unary("drop_low", left))
        body(cell)


def end_cell(code: Code, mask: Expr, *, last: bool) -> Expr:
    """The first or the last cell of a set, or 0."""
    if last:
        return core.Unary("bit_length", mask)
    bits = code.hold(mask)
    return cond(bits, op("add", core.Unary("low_bit", bits), 1), 0)


def _test_of_every_cell(code: Code, test: Term, line: Var) -> Expr | None:
    """For `every cell in line has ...`: the cells that would pass."""
    for negated in operands(test, "not"):
        for sought in operands(negated, "exists"):
            if isinstance(sought, Query) and len(sought.binders) == 1:
                inner = sought.binders[0]
                if (
                    inner.source is not line
                    or inner.as_long_as
                    or any(mentions(part, line) for part in inner.where)
                ):
                    return None
                everywhere = Value(list_of(CELL), code.rules.board.places)
                failing, rest = narrow(code, Binder(inner.var, everywhere, inner.where))
                return None if rest or failing is None else op("xor", failing, _everywhere(code))
    return None


def _starts_through(code: Code, way: int, length: int, cell: Expr) -> Expr:
    """The cells where a line starts that goes this way and takes in a given cell."""
    board = code.rules.board
    starts = [0] * (board.size + 1)
    for start in board.cells:
        for member in board.line(start, way, length):
            starts[member] |= 1 << start - 1
    return load(code.unit.constants.row(map(signed, starts)), cell)


def may_run_through(code: Code, term: Term, kinds: Expr, cell: Expr) -> Expr:
    """0 if `kinds`, the value of `term`, makes no run through a cell.

    The test is written out if the list has a fixed length.
    """
    lists: Iterable[Constant] = ()
    if isinstance(term, Value | Lookup):
        lists = term.table.values() if isinstance(term, Lookup) else [term.value]
    lengths = {len(one) for one in lists if isinstance(one, tuple) and one}
    if len(lengths) != 1 or not 1 < (length := lengths.pop()) <= _SHORT_RUN:
        return call("may_run_through", kinds, cell, code.past)
    # An empty list has no items to read, so it is taken for one of empty cells.
    items = code.hold(cond(kinds, kinds, code.unit.constants.word((0,) * length)))
    masks = [code.hold(_by(code, "KIND_MASKS", load(items, n + 1))) for n in range(length)]
    board, found = code.rules.board, expr(0)
    for way in (way for way in board.directions if way in FORWARDS):
        ends = []
        for order in (masks, masks[::-1]):
            shifted = [op("shr", mask, n * board.stride(way)) for n, mask in enumerate(order)]
            ends.append(reduce(lambda a, b: op("and", a, b), shifted))
        found = op(
            "or", op("and", op("or", *ends), _starts_through(code, way, length, cell)), found
        )
    return found


def _full_lines(code: Code, binder: Binder) -> tuple[list[Expr], list[Term]]:
    """If the binder asks for lines whose cells all pass a test, finds them by shifting.

    Gives the cells where they start, for each of FORWARDS, and the binder's other tests.
    """
    arguments = operands(binder.source, "lines")
    if not arguments or not has_shifts(code) or binder.as_long_as:
        return [], []
    found = [(test, _test_of_every_cell(code, test, binder.var)) for test in binder.where]
    masks = [mask for _, mask in found if mask]
    if not masks:
        return [], []
    board, length = code.rules.board, Evaluator().value(arguments[0], {})
    passing = code.hold(reduce(lambda a, b: op("and", a, b), masks))
    through = code.held(arguments[1]) if len(arguments) > 1 else None
    starts = []
    for way in FORWARDS:
        lines = [board.line(cell, way, length) for cell in board.cells]
        mask = expr(bits_of(tuple(line[0] for line in lines if line)))
        if through is not None:
            mask = _starts_through(code, way, length, through)
        for step in range(length if any(lines) else 0):
            mask = op("and", mask, op("shr", passing, step * board.stride(way)))
        starts.append(code.hold(mask))
    return starts, [test for test, mask in found if mask is None]


def count_full_lines(code: Code, items: Term) -> Expr | None:
    """How many lines have all their cells pass a test, if that is all that `items` asks."""
    if not isinstance(items, Query) or [items.item] != [one.var for one in items.binders]:
        return None
    with code.capture() as steps:
        starts, rest = _full_lines(code, items.binders[0])
    if rest or not starts:
        return None
    code.emit(*steps)
    counts: list[Expr] = [core.Unary("count_bits", mask) for mask in starts]
    return reduce(lambda a, b: op("add", a, b), counts)


def each_full_line(code: Code, binder: Binder, body: Callable[[Expr, list[Term]], None]) -> bool:
    """Goes through the lines whose cells all pass a test, if the binder asks for those.

    `body` is given each line, and the binder's other tests.
    """
    starts, rest = _full_lines(code, binder)
    if not starts:
        return False
    board, constants = code.rules.board, code.unit.constants
    length = Evaluator().value(operands(binder.source, "lines")[0], {})
    lines = (board.line(cell, way, length) for way in FORWARDS for cell in range(board.size + 1))
    table = constants.row([constants.word(line) for line in lines])
    with (
        code.when(reduce(lambda a, b: op("or", a, b), starts)),
        code.counting(0, len(FORWARDS) - 1) as which,
    ):
        mask = starts[-1]
        for index in range(len(starts) - 1):
            mask = cond(op("eq", which, index), starts[index], mask)
        row = op("mul", which, board.size + 1)
        each_bit(code, mask, lambda cell: body(code.hold(load(table, op("add", row, cell))), rest))
    return True
