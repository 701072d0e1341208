"""The sets that a game keeps or looks up, which all others are made from."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial

from rulekit.check.terms import Lookup, Term, Var, is_safe
from rulekit.core.build import cond, expr, load, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets.bound import Bound
from rulekit.lower.sets.plans import Leaf, Plan, Words, any_of
from rulekit.lower.sets.words import (
    each_of,
    in_locals,
    is_wide,
    new_row,
    row_at,
    split,
    width,
    word_index,
)

_LARGEST_TABLE = 40_000  # words
_ONE_BY_ONE = 200  # about the instructions for each word of a set that is made a cell at a time


class NoPlan(Exception):
    """Bits cannot say it, or not soon enough."""


def table_index(code: Code, term: Lookup) -> Expr:
    index = expr(0)
    for size, key in zip(term.table.sizes, term.keys, strict=True):
        index = op("add", op("mul", index, size), code.value(key))
    return index


def given(key: Hashable, words: Words) -> Leaf:
    """A set that has been worked out."""
    return Leaf(key, lambda _: words, cost=0)


def _require_early(value: Bound) -> None:
    """A plan works out its values whether or not any lane would have asked for them."""
    if value.varies or not is_safe(value.term):
        raise NoPlan


def worked_out(value: Bound) -> Callable[[Code], Expr]:
    """What emits a value that is the same in all lanes, and no list."""
    _require_early(value)

    def emit(code: Code) -> Expr:
        with code.releasing(), value.known(code):
            return code.held(value.term)

    return emit


def _of_value(name: Hashable, value: Bound | Expr, make: Callable[[Code, Expr], Words]) -> Leaf:
    if not isinstance(value, Bound):
        return Leaf((name, value), lambda code: make(code, code.hold(value)))
    emit = worked_out(value)
    return Leaf((name, value.key), lambda code: make(code, emit(code)))


def with_trait(trait: str, value: Bound | Expr) -> Leaf:
    """The cells whose piece has this `kind` or `owner`. An empty cell's are 0."""

    def make(code: Code, held: Expr) -> Words:
        code.unit.features.add("HAS_MASKS")
        row, name = code.hold(op("mul", held, width(code))), f"{trait.upper()}_MASKS"
        return partial(row_at, code.unit.layout.at[name] + code.past, row)

    return _of_value(trait, value, make)


def of_kinds(kinds: Iterable[int]) -> Plan:
    return any_of(with_trait("kind", expr(kind)) for kind in kinds)


def _all_if(code: Code, test: Expr) -> Words:
    word = code.hold(op("sub", 0, test))
    return lambda _: word


def if_true(flag: Bound) -> Leaf:
    """Every cell if a flag holds, and else none."""
    return _of_value("if", flag, lambda code, held: _all_if(code, op("ne", held, 0)))


def if_equal(value: Bound, number: int) -> Leaf:
    return _of_value(
        ("is", number), value, lambda code, held: _all_if(code, op("eq", held, number))
    )


def only(cell: Bound | Expr) -> Leaf:
    """One cell, or none for `nothing`."""

    def make(code: Code, held: Expr) -> Words:
        bit, at = code.hold(op("shl", 1, op("sub", held, 1))), code.hold(word_index(held))
        return lambda index: cond(op("eq", at, index), bit, 0)

    return _of_value("only", cell, make)


def fits_table(code: Code, *sizes: int) -> bool:
    return math.prod(sizes) * width(code) <= _LARGEST_TABLE


def _in_table(code: Code, key: Hashable, rows: Callable[[], Iterable[int]], index: Expr) -> Words:
    def table() -> int:
        return code.unit.constants.row(word for bits in rows() for word in split(bits, width(code)))

    return partial(
        row_at, code.unit.once(("sets", key), table), code.hold(op("mul", index, width(code)))
    )


def by_value(key: Hashable, rows: Callable[[], Iterable[int]], value: Bound | Expr) -> Leaf:
    """One of a table of fixed sets, which `key` stands for."""
    return _of_value(key, value, lambda code, held: _in_table(code, key, rows, held))


def by_keys(key: Hashable, rows: Callable[[], Iterable[int]], lookup: Bound) -> Leaf:
    """As `by_value`, for a table with the same keys as another."""
    _require_early(lookup)
    term = lookup.term
    assert isinstance(term, Lookup)

    def make(code: Code) -> Words:
        with code.releasing(), lookup.known(code):
            index = code.hold(table_index(code, term))
        return _in_table(code, key, rows, index)

    return Leaf((key, lookup.key), make)


def _gathered(code: Code, produce: Callable[[Callable[[Expr], None]], None]) -> Words:
    """The set of the cells that `produce` hands over."""
    if is_wide(code):
        row = new_row(code, lambda _: expr(0))

        def add(cell: Expr) -> None:
            word = load(row, code.hold(word_index(cell)))
            code.emit(store(word, op("or", word, op("shl", 1, op("sub", cell, 1)))))

        with code.releasing():
            produce(add)
        return lambda index: load(row, index)
    held = [code.variable(0, "cells") for _ in range(width(code))]

    def set_bit(cell: Expr) -> None:
        one = only(cell).make(code)
        for at, word in enumerate(held):
            code.set(word, op("or", word, one(expr(at))))

    with code.releasing():
        produce(set_bit)
    return in_locals(held)


def listed(items: Bound) -> Leaf:
    """The cells of any list, which is gone through."""
    _require_early(items)

    def make(code: Code) -> Words:
        def produce(add: Callable[[Expr], None]) -> None:
            with items.known(code):
                address = code.held(items.term)
            with code.counting(1, load(address)) as index:
                cell = code.hold(load(address, index))
                with code.when(cell):
                    add(cell)

        return _gathered(code, produce)

    return Leaf(("listed", items.key), make, cost=_ONE_BY_ONE // 4)


def tested(cells: Plan, items: Bound, name: Var, tests: Sequence[Term]) -> Leaf:
    """Those of some cells that pass the tests of the query `items`, put to one at a time."""
    _require_early(items)

    def make(code: Code, among: Words) -> Words:
        def produce(add: Callable[[Expr], None]) -> None:
            def visit(cell: Expr) -> None:
                with code.knowing([name], [cell]), code.releasing(), code.block() as fails:
                    for test in tests:
                        code.branch(code.value(test), [], [fails])
                    add(cell)

            with items.known(code):
                each_of(code, among, visit)

        return _gathered(code, produce)

    return Leaf(("tested", items.key), make, (cells,), _ONE_BY_ONE)
