"""Lowers what is read off a list: its count, its sum, one of its items."""

from __future__ import annotations

from collections.abc import Callable

from rulekit.check.terms import Lookup, Op, Term, Value, row_of
from rulekit.check.types import ENTRY, PLACES, Constant
from rulekit.core import nodes as core
from rulekit.core.build import call, cond, expr, has_bit, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import each, has_address, is_set
from rulekit.lower.layout import MASK_BITS
from rulekit.lower.sets import words
from rulekit.lower.sets.answers import count_rows, has_rows
from rulekit.lower.sets.cells import Need, cells_of
from rulekit.lower.sets.leaves import table_index
from rulekit.lower.sets.plans import bits_of
from rulekit.lower.sites import Problem
from rulekit.source.nodes import Place

_NONE_TO_PICK = {"item": Problem.NO_SUCH_ITEM, "steps": Problem.NO_WAY}


def in_range(code: Code, number: Expr, place: Place) -> Expr:
    """Fails unless the number fits in 32 bits."""
    number = code.hold(number)
    beyond = op("shr", op("add", number, 2**31), 32)
    code.branch(beyond, [code.failure(Problem.OVERFLOW, place=place)])
    return number


def _fixed_member(code: Code, items: Term, sought: Expr) -> Expr | None:
    """Whether a fixed list holds a place or an entry, in one look-up however long it is."""
    if items.type.item not in (*PLACES, ENTRY) or not isinstance(items, Value | Lookup):
        return None
    count = max(code.rules.last_place, len(code.rules.entries)) // MASK_BITS + 1

    def as_words(values: Constant) -> Constant:
        bits = bits_of(values) << 1 | (isinstance(values, tuple) and 0 in values)
        return tuple(words.split(bits, count))

    if isinstance(items, Value):
        row = expr(code.unit.constants.word(as_words(items.value)))
    else:
        change = code.unit.once("sets of values", lambda: as_words)
        row = load(code.unit.table(items.table, change), table_index(code, items))
    word = load(op("add", row, op("div", sought, MASK_BITS)), 1)
    return has_bit(word, sought)


def total(code: Code, term: Op) -> Expr:
    items = term.args[0]
    if term.op == "same list":
        one, other = code.held(items), code.held(term.args[1])
        return call("same_words", one, other, op("add", load(one), 1))
    # A list that is made on the stack is counted the long way, which frees it.
    is_at_hand = has_address(items) and row_of(items).lies != "stack" and not is_set(code, items)
    if term.op in ("count", "exists") and is_at_hand:
        count = load(code.value(items))
        return count if term.op == "count" else op("ne", count, 0)
    if term.op in ("count", "exists") and (
        on_sets := (count_rows if term.op == "count" else has_rows)(code, items)
    ):
        return on_sets
    sought = code.held(term.args[1]) if term.op == "contains" else None
    if sought is not None and (member := _fixed_member(code, items, sought)):
        return member
    if sought is not None and (cells := cells_of(code, items, Need.MEMBERS)):
        return words.holds(code, cells, sought)
    result = code.variable(0, term.op)
    with code.releasing(), code.block() as leave:

        def visit(item: Expr) -> None:
            if term.op in ("count", "sum"):
                code.set(result, op("add", result, 1 if term.op == "count" else item))
            else:
                found = (core.Set(result.name, core.Const(1)), leave)
                code.branch(core.Const(1) if sought is None else op("eq", item, sought), found)

        each(code, items, visit)
    return in_range(code, result, term.place) if term.op == "sum" else result


def pick(code: Code, term: Op, fallback: Callable[[], Expr] | None = None) -> Expr:
    """One item of a list. A list with no such item gives the fallback, nothing, or an error."""
    items = term.args[0]
    is_sought = term.op in ("first", "last") and not isinstance(items, Value | Lookup)
    if is_sought and (cells := cells_of(code, items, Need.ORDER)):
        return words.end_cell(code, cells, last=term.op == "last")
    position: Expr | int = 0
    if term.op in ("item", "random") or (has_address(items) and term.op in ("first", "last")):
        found, result, position = _pick_stored(code, term)
    else:
        found, result = _pick_passing(code, term)
    if fallback is not None:
        return cond(found, result, fallback())
    if term.type.may_be_nothing or term.type.item is not None:
        return cond(found, result, 0)
    problem = _NONE_TO_PICK.get(term.op, Problem.EMPTY_LIST)
    code.branch(found, [], [code.failure(problem, position, term.place)])
    return cond(found, result, 0) if code.rules.standings else result


def _pick_stored(code: Code, term: Op) -> tuple[Expr, Expr, Expr]:
    items = code.held(term.args[0])
    count = code.hold(load(items))
    found = op("ne", count, 0)
    position: Expr = count if term.op == "last" else core.Const(1)
    if term.op == "random":
        position = op("add", call("random_below", count), 1)
    elif term.op == "item":
        position = code.held(term.args[1])
        found = op("and", op("ge", position, 1), op("le", position, count))
    return found, load(items, position), position if term.op == "item" else core.Const(0)


def _pick_passing(code: Code, term: Op) -> tuple[Expr, Expr]:
    found, result = code.variable(0, "found"), code.variable(0, term.op)
    with code.block() as leave:

        def visit(item: Expr) -> None:
            if term.op in ("highest", "lowest"):
                item = cond(found, op("max" if term.op == "highest" else "min", result, item), item)
            code.set(result, item)
            code.set(found, 1)
            if term.op == "first":
                code.emit(leave)

        each(code, term.args[0], visit)
    return found, result
