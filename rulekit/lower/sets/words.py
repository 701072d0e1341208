"""Writes the code for a set of cells, and for what is read off one.

A set of a few words is written out word by word, and kept in locals. A wider one is gone through in
a loop, and kept on the stack.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

from rulekit.core import nodes as core
from rulekit.core.build import ZERO, both, call, cond, expr, has_bit, load, op, signed, store
from rulekit.core.nodes import Const, Expr, Load
from rulekit.lower.code import Code
from rulekit.lower.layout import MASK_BITS
from rulekit.lower.sets.plans import And, Fixed, Leaf, Not, Plan, Shift, Words, uses_in, with_pairs

_FEW_WORDS = 11  # as many as 26 by 26 cells need
_ONES = Const(-1)


def width(code: Code) -> int:
    return code.unit.layout.set_words


def is_wide(code: Code) -> bool:
    return width(code) > _FEW_WORDS


def split(bits: int, count: int) -> list[int]:
    return [signed(bits >> MASK_BITS * index) for index in range(count)]


def word_index(cell: Expr) -> Expr:
    """Which word has a cell's bit. For `nothing`, none has."""
    return op("shr", op("sub", cell, 1), MASK_BITS.bit_length() - 1)


def row_at(table: int, row: Expr, index: Expr) -> Load:
    """A word of the set that lies so far into a table."""
    if isinstance(index, Const):
        return load(table + int(index.value), row)
    return load(table, op("add", row, index))


def each_word(code: Code, body: Callable[[Expr], None], *, backwards: bool = False) -> None:
    last = width(code) - 1
    if is_wide(code):
        with code.counting(*((last, 0, -1) if backwards else (0, last, 1))) as index:
            body(index)
    else:
        for number in range(last + 1):
            body(expr(last - number if backwards else number))


def in_locals(words: Sequence[Expr]) -> Words:
    def word(index: Expr) -> Expr:
        found = words[0]
        for number in range(1, len(words)):
            found = cond(op("eq", index, number), words[number], found)
        return found

    return word


def new_row(code: Code, words: Words) -> Expr:
    """The address of a copy on the stack."""
    code.allocations += 1
    row = code.hold(call("allocate", width(code), code.site()))
    each_word(code, lambda index: code.emit(store(load(row, index), words(index))))
    return row


def hold(code: Code, words: Words) -> Words:
    """The set as it is now, in a form that is cheap to use twice."""
    if not is_wide(code):
        return in_locals([code.hold(words(expr(index))) for index in range(width(code))])
    row = new_row(code, words)
    return lambda index: load(row, index)


def _fixed(code: Code, bits: int) -> Words:
    words = split(bits, width(code))

    def word(index: Expr) -> Expr:
        if isinstance(index, Const):
            return expr(words[int(index.value)])
        return (
            expr(words[0]) if len(set(words)) == 1 else load(code.unit.constants.row(words), index)
        )

    return word


def _shifted(code: Code, words: Words, by: int) -> Words:
    (whole, rest), last = divmod(by, MASK_BITS), width(code) - 1

    def near(index: Expr, further: int) -> Expr:
        at = op("add", index, further)
        if isinstance(at, Const):
            return words(at) if 0 <= at.value <= last else ZERO
        return words(op("min", at, last) if further > 0 else op("max", at, 0) if further else at)

    def word(index: Expr) -> Expr:
        high = op("shl", near(index, whole + 1), MASK_BITS - rest) if rest else ZERO
        return _either([op("shr", near(index, whole), rest), high])

    return word


def _both(words: Iterable[Expr]) -> Expr:
    kept = [word for word in words if word != _ONES]
    return ZERO if ZERO in kept else reduce(lambda a, b: op("and", a, b), kept or [_ONES])


def _either(words: Iterable[Expr]) -> Expr:
    kept = [word for word in words if word != ZERO]
    return reduce(lambda a, b: op("or", a, b), kept or [ZERO])


def words_of(code: Code, plan: Plan) -> Words:
    """Emits what the set needs. Its words must be read before the world changes."""
    return words_of_all(code, [plan])[0]


def words_of_all(code: Code, plans: Sequence[Plan]) -> list[Words]:
    """As `words_of`, for sets that may have steps in common."""
    done: dict[Plan, Plan] = {}
    plans = [with_pairs(plan, done) for plan in plans]
    uses, made = uses_in(*plans), dict[Plan, Words]()
    # Each word of a shift is made of two.
    uses.update(step.plan for step in list(uses) if isinstance(step, Shift) and width(code) > 1)

    def shared(plan: Plan) -> Words:
        if plan not in made:
            words = own(plan)
            is_cheap = isinstance(plan, Fixed | Not) or (
                is_wide(code) and not isinstance(plan, And)
            )
            made[plan] = hold(code, words) if uses[plan] > 1 and not is_cheap else words
        return made[plan]

    def own(plan: Plan) -> Words:
        match plan:
            case Fixed():
                return _fixed(code, plan.bits)
            case Leaf():
                return plan.make(code, *map(shared, plan.inputs))
            case Shift():
                return _shifted(code, shared(plan.plan), plan.by)
            case And():
                parts = list(map(shared, plan.parts))
                return lambda index: _both(part(index) for part in parts)
            case Not(And(sides)) if uses[plan.plan] == 1 and all(
                isinstance(side, Not) for side in sides
            ):
                parts = [shared(side.plan) for side in sides if isinstance(side, Not)]
                return lambda index: _either(part(index) for part in parts)
        inner = shared(plan.plan)
        return lambda index: op("xor", inner(index), -1)

    return list(map(shared, plans))


def _folded(code: Code, plans: Sequence[Plan], step: Callable[[Expr, Expr], Expr]) -> Expr:
    result = code.variable(0, "cells")
    with code.releasing():
        sets = words_of_all(code, plans)

        def add(index: Expr) -> None:
            for words in sets:
                code.set(result, step(result, words(index)))

        each_word(code, add)
    return result


def count(code: Code, *plans: Plan) -> Expr:
    return _folded(
        code, plans, lambda total, word: op("add", total, core.Unary("count_bits", word))
    )


def has_any(code: Code, *plans: Plan) -> Expr:
    return op("ne", _folded(code, plans, lambda found, word: op("or", found, word)), 0)


def holds(code: Code, plan: Plan, cell: Expr) -> Expr:
    """Whether a set has a cell, which is cheap to read twice."""
    with code.releasing():
        words = words_of(code, plan)
        index = ZERO if width(code) == 1 else code.hold(word_index(op("max", cell, 1)))
        return code.hold(both(op("ne", cell, 0), has_bit(words(index), op("sub", cell, 1))))


def end_cell(code: Code, plan: Plan, *, last: bool) -> Expr:
    """The first or the last cell of a set, or 0."""
    result = code.variable(0, "cell")

    def look(index: Expr) -> None:
        word, before = code.hold(words(index)), op("mul", index, MASK_BITS)
        place = (
            core.Unary("bit_length", word) if last else op("add", core.Unary("low_bit", word), 1)
        )
        code.branch(word, [core.Set(result.name, op("add", place, before)), leave])

    with code.releasing():
        words = words_of(code, plan)
        with code.block() as leave:
            each_word(code, look, backwards=last)
    return result


def each_bit(code: Code, word: Expr, body: Callable[[Expr], None]) -> None:
    """Emits `body` once, for each item of a set of one word."""
    left = code.variable(word, "items")
    with code.loop() as leave:
        code.branch(op("eq", left, 0), [leave])
        item = code.hold(op("add", core.Unary("low_bit", left), 1))
        code.set(left, core.Unary("drop_low", left))
        body(item)


def each_of(code: Code, words: Words, body: Callable[[Expr], None]) -> None:
    """Emits `body` once, for each cell in rising order."""
    if width(code) == 1:
        each_bit(code, words(ZERO), body)
        return
    written_out = range(1 if is_wide(code) else width(code))
    left, *later = queue = [code.variable(words(expr(at)), "cells") for at in written_out]
    index = code.variable(0, "word")
    with code.loop() as leave:
        with code.when(op("eq", left, 0)):
            code.set(index, op("add", index, 1))
            code.branch(op("eq", index, width(code)), [leave])
            coming: Sequence[Expr] = later or (words(index),)
            for word, following in zip(queue, coming, strict=False):
                code.set(word, following)
            code.emit(core.Continue(leave.label))
        start = op("add", op("mul", index, MASK_BITS), 1)
        cell = code.hold(op("add", core.Unary("low_bit", left), start))
        code.set(left, core.Unary("drop_low", left))
        body(cell)


@contextmanager
def using(code: Code, *plans: Plan, as_it_was: bool = False) -> Iterator[list[Words]]:
    """Gives sets' words. Their room on the stack is freed, unless what is inside makes lists."""
    before, top = code.allocations, code.unit.register("top")
    with code.capture() as steps:
        sets = [hold(code, one) if as_it_was else one for one in words_of_all(code, plans)]
        made = code.allocations
        yield sets
    if before != made == code.allocations:
        kept = code.hold(top)
        steps.append(store(top, kept))
    code.emit(*steps)


def each_cell(
    code: Code, plan: Plan, body: Callable[[Expr], None], *, as_it_was: bool = False
) -> None:
    """`as_it_was` is for a body that may change the world."""
    with using(code, plan, as_it_was=as_it_was) as (words,):
        each_of(code, words, body)
