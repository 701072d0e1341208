"""Lowers a term to a core expression."""

from __future__ import annotations

from collections.abc import Sequence

from rulekit.check.terms import Apply, Formula, Let, Lookup, Op, Read, Term, Value, Var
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
from rulekit.lower.code import Code
from rulekit.lower.expressions import lists, totals
from rulekit.lower.expressions.masks import table_index
from rulekit.lower.sites import Problem

_EXACT: dict[str, BinaryOp] = {"==": "eq", "<": "lt", "<=": "le", "min": "min", "max": "max"}
_CHECKED: dict[str, BinaryOp] = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem"}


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
    if term.op in totals.TOTALS:
        return totals.total(code, term)
    if term.op in totals.PICKS:
        return totals.pick(code, term)
    if term.op in ("contents", "lines", "runs", "distinct"):
        return lists.made_list(code, term)
    if term.op == "or else":
        return _or_else(code, term)
    if term.op == "has move":
        return has_move(code, term)
    values = [code.value(arg) for arg in term.args]
    return (
        _arithmetic(code, term, values)
        if term.op in (*_CHECKED, "abs")
        else _plain(code, term, values)
    )


def _or_else(code: Code, term: Op) -> Expr:
    first, fallback = term.args
    if isinstance(first, Op) and not term.type.may_be_nothing:
        return totals.pick(code, first, lambda: lists.snapshot(code, fallback))
    value = code.held(first)
    return cond(value, value, code.value(fallback))


def _arithmetic(code: Code, term: Op, values: list[Expr]) -> Expr:
    if term.op == "abs":
        number = code.hold(values[0])
        return totals.checked(code, op("max", number, op("sub", 0, number)), term.place)
    if term.op in ("/", "%"):
        values = [code.hold(value) for value in values]
        code.branch(
            op("eq", values[1], 0), [code.failure(Problem.DIVISION_BY_ZERO, place=term.place)]
        )
    result = op(_CHECKED[term.op], *values)
    return result if term.op == "%" else totals.checked(code, result, term.place)


def _plain(code: Code, term: Op, values: list[Expr]) -> Expr:
    if term.op in _EXACT:
        return op(_EXACT[term.op], *values)
    first = values[0]
    match term.op:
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
        case "piece at":
            return code.world("PIECE_AT", first)
        case "is empty":
            cell = code.hold(first)
            return op("and", op("ne", cell, 0), op("eq", code.world("PIECE_AT", cell), 0))
        case "kind" | "owner" | "level" | "place":
            return code.piece(first, term.op)
        case "is out":
            return has_bit(code.world("OUT"), first) if code.rules.has_dropouts else ZERO
        case "next":
            return call("next_player", first, code.world("OUT"))
        case "alike":
            pieces = [code.hold(piece) for piece in values]
            same_kind = op("eq", *(code.piece(piece, "kind") for piece in pieces))
            records = (address_of(code.piece(piece, "place")) for piece in pieces)
            return both(same_kind, call("same_face", *records))
        case "roll":
            return call("roll_die", first, code.site(term.place))
    raise ValueError(term.op)
