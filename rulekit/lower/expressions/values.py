"""Lowers a term to a core expression."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import cast

from rulekit.check.built_ins import Core, Library
from rulekit.check.terms import Apply, Formula, Let, Lookup, Op, Read, Term, Value, Var, row_of
from rulekit.check.types import PLAYER
from rulekit.core.build import (
    ZERO,
    address_of,
    both,
    call,
    cond,
    do,
    either,
    expr,
    has_bit,
    load,
    negate,
    op,
)
from rulekit.core.nodes import BinaryOp, Const, Expr
from rulekit.lower.abilities.standing_effects import read_stat
from rulekit.lower.choices.options import has_move
from rulekit.lower.choices.positions import repeats
from rulekit.lower.choices.previews import preview
from rulekit.lower.code import Code
from rulekit.lower.expressions import lists, searches, totals
from rulekit.lower.sets.answers import asked_of_all
from rulekit.lower.sets.leaves import table_index
from rulekit.lower.sites import Problem


def lower_value(code: Code, term: Term) -> Expr:
    match term:
        case Value():
            return expr(code.unit.constants.word(term.value))
        case Var():
            return code.names[term]
        case Lookup():
            index = table_index(code, term)
            address = code.unit.table(term.table)
            if isinstance(index, Const):
                return expr(code.unit.constants.words[address + int(index.value)])
            return load(address, index)
        case Read():
            return read_stat(code, term.stat, code.value(term.holder))
        case Apply():
            return apply(code, term.formula, [_handed_to(code, term, arg) for arg in term.args])
    return code.expression(lambda: _compound(code, term))


def _handed_to(code: Code, user: Term, value: Term) -> Expr:
    """A list that may be handed straight back must not be one that changes later."""
    return lists.snapshot(code, value) if user.type.item else code.value(value)


def apply(code: Code, formula: Formula, arguments: Sequence[Expr]) -> Expr:
    gives_list = formula.body.type.item is not None

    def build(inner: Code, *values: Expr) -> Expr:
        with inner.knowing(formula.parameters, values):
            if gives_list:
                result = inner.hold(lists.snapshot(inner, formula.body))
            else:
                with inner.releasing():
                    result = inner.held(formula.body)
        if inner.effort:
            inner.body.insert(0, do("tick", inner.site()))
        return result

    code.effort += 1
    code.allocations += gives_list
    count = len(formula.parameters)
    name = code.unit.function(
        ("read", formula), formula.title, formula.place, count, build, code.past
    )
    return call(name, *arguments)


def _compound(code: Code, term: Term) -> Expr:
    if isinstance(term, Let):
        if cells := lists.set_to_name(code, term.var, term.value):
            with lists.naming(code, term.var, cells, term.value):
                return code.variable(lists.snapshot(code, term.body))
        with code.knowing([term.var], [code.hold(_handed_to(code, term, term.value))]):
            return lists.snapshot(code, term.body)
    if isinstance(term, Op) and term.op == "previous":
        code.unit.features.add("HAS_PREVIOUS")
        now, at = code.past, code.unit.layout.at
        code.past = at["PREVIOUS"] - at["WORLD"]
        value = code.value(term.args[0])
        code.past = now
        return value
    if not isinstance(term, Op) or (term.type.item is not None and not lists.has_address(term)):
        return lists.new_list(code, term)
    if answer := asked_of_all(code, term):
        return answer
    row = row_of(term)
    code.allocations += row.lies == "stack"
    match row.lowers:
        case Core() as how:
            return _by_core(code, term, how)
        case Library() as how:
            return _by_library(code, term, how)
        case "total":
            return totals.total(code, term)
        case "pick":
            return totals.pick(code, term)
        case "list":
            return lists.made_list(code, term)
    return _by_own_code(code, term)


def _by_core(code: Code, term: Op, how: Core) -> Expr:
    values = [code.value(arg) for arg in term.args]
    if how.operator in ("div", "rem"):
        values = [code.hold(value) for value in values]
        by_zero = code.failure(Problem.DIVISION_BY_ZERO, place=term.place)
        code.branch(op("eq", values[1], 0), [by_zero])
    result = op(cast(BinaryOp, how.operator), *values)
    return totals.in_range(code, result, term.place) if how.overflows else result


def _by_library(code: Code, term: Op, how: Library) -> Expr:
    values = [code.value(arg) for arg in term.args]
    extras: dict[str, Callable[[], Expr | int]] = {
        "site": lambda: code.site(term.place),
        "past": lambda: code.past,
        "seats out": lambda: code.world("OUT"),
    }
    return call(how.function, *values, *(extras[name]() for name in how.extras))


def _or_else(code: Code, term: Op) -> Expr:
    first, fallback = term.args
    if isinstance(first, Op) and not term.type.may_be_nothing:
        return totals.pick(code, first, lambda: lists.snapshot(code, fallback))
    value = code.held(first)
    return cond(value, value, code.value(fallback))


def _by_own_code(code: Code, term: Op) -> Expr:
    if term.op == "or else":
        return _or_else(code, term)
    if term.op == "completes":
        return searches.completes(code, term)
    if term.op == "has move":
        return has_move(code, term)
    if term.op == "afterwards":
        return preview(code, term)
    if term.op == "repeats":
        return repeats(code, *map(code.value, term.args))
    values = [code.value(arg) for arg in term.args]
    first = values[0]
    match term.op:
        case "abs":
            number = code.hold(first)
            return totals.in_range(code, op("max", number, op("sub", 0, number)), term.place)
        case "not":
            return negate(first)
        case "and":
            return both(*values)
        case "or":
            return either(*values)
        case "if":
            return cond(*values)
        case "within":
            value = code.hold(first)
            return cond(op("and", op("ge", value, values[1]), op("le", value, values[2])), value, 0)
        case "as target":
            return op("sub", 0, first) if term.args[0].type == PLAYER else first
        case "is player":
            return op("lt", first, 0)
        case "its piece" | "its player":
            return op("max", first if term.op == "its piece" else op("sub", 0, first), 0)
        case "piece at":
            return code.world("PIECE_AT", first)
        case "is empty":
            cell = code.hold(first)
            return op("and", op("ne", cell, 0), op("eq", code.world("PIECE_AT", cell), 0))
        case "kind" | "owner" | "level" | "place":
            return code.piece(first, term.op)
        case "is out":
            return has_bit(code.world("OUT"), first) if code.rules.has_dropouts else ZERO
        case "alike":
            pieces = [code.hold(piece) for piece in values]
            same_kind = op("eq", *(code.piece(piece, "kind") for piece in pieces))
            records = (address_of(code.piece(piece, "place")) for piece in pieces)
            return both(same_kind, call("same_face", *records))
    raise ValueError(term.op)
