"""Lowers what is read off a list: its count, its sum, one of its items."""

from __future__ import annotations

from collections.abc import Callable

from rulekit.check.terms import Op, row_of
from rulekit.core import nodes as core
from rulekit.core.build import both, call, cond, has_bit, load, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions import masks
from rulekit.lower.expressions.lists import each, has_address
from rulekit.lower.sites import Problem
from rulekit.source.nodes import Place

_NONE_TO_PICK = {"item": Problem.NO_SUCH_ITEM, "steps": Problem.NO_WAY}


def in_range(code: Code, number: Expr, place: Place) -> Expr:
    """Fails unless the number fits in 32 bits."""
    number = code.hold(number)
    beyond = op("shr", op("add", number, 2**31), 32)
    code.branch(beyond, [code.failure(Problem.OVERFLOW, place=place)])
    return number


def total(code: Code, term: Op) -> Expr:
    items = term.args[0]
    if term.op == "same list":
        one, other = code.held(items), code.held(term.args[1])
        return call("same_words", one, other, op("add", load(one), 1))
    # A list that is made on the stack is counted the long way, which frees it.
    if term.op in ("count", "exists") and has_address(items) and row_of(items).lies != "stack":
        count = load(code.value(items))
        return count if term.op == "count" else op("ne", count, 0)
    if term.op == "count" and (lines := masks.count_full_lines(code, items)):
        return lines
    mask = None if term.op == "sum" else masks.list_mask(code, items, in_order=term.op == "count")
    sought = code.held(term.args[1]) if term.op == "contains" else None
    if mask is not None:
        if sought is not None:
            return both(op("ne", sought, 0), has_bit(mask, op("sub", sought, 1)))
        return core.Unary("count_bits", mask) if term.op == "count" else op("ne", mask, 0)
    if sought is not None and (member := masks.fixed_member(code, items, sought)):
        return member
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
    if term.op in ("first", "last") and (mask := masks.list_mask(code, items, in_order=True)):
        return masks.end_cell(code, mask, last=term.op == "last")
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
