"""Typed values for the Python subset, and the constant folding that decides its branches."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from attrs import frozen

from rulekit.core.nodes import Binary, BinaryOp, Cond, Const, Expr, Load, Local, Unary


@frozen
class Value:
    expr: Expr
    type: str


def signed(number: int) -> int:
    """The low 64 bits of a number, as the core reads them."""
    return (number + 2**63) % 2**64 - 2**63


_FOLDS: dict[BinaryOp, Callable[[Any, Any], Any]] = {
    "add": operator.add, "wadd": operator.add, "fadd": operator.add,
    "mul": operator.mul, "wmul": operator.mul, "fmul": operator.mul,
    "sub": operator.sub, "fsub": operator.sub, "fdiv": operator.truediv,
    "div": lambda a, b: b and a // b, "rem": lambda a, b: b and a % b,
    "shl": lambda a, b: a << b % 64, "shr": lambda a, b: a % 2**64 >> b % 64,
    "min": min, "max": max, "and": operator.and_, "or": operator.or_, "xor": operator.xor,
    "eq": operator.eq, "ne": operator.ne, "feq": operator.eq, "fne": operator.ne,
    "lt": operator.lt, "le": operator.le, "flt": operator.lt, "fle": operator.le,
    "gt": operator.gt, "ge": operator.ge, "fgt": operator.gt, "fge": operator.ge,
}  # fmt: skip
_IDENTITIES = {"add": 0, "sub": 0, "or": 0, "xor": 0, "shl": 0, "shr": 0, "mul": 1, "div": 1}


def combine(op: BinaryOp, left: Expr, right: Expr) -> Expr:
    if isinstance(left, Const):
        if isinstance(right, Const) and (op != "fdiv" or right.value):
            result = _FOLDS[op](left.value, right.value)
            return Const(result if isinstance(result, float) else signed(result))
        if op in ("add", "mul"):
            left, right = right, left
    if isinstance(right, Const) and _IDENTITIES.get(op) == right.value:
        return left
    return Binary(op, left, right)


def negate(test: Expr) -> Expr:
    return Const(int(not test.value)) if isinstance(test, Const) else Unary("not", test)


def to_float(number: Expr) -> Expr:
    return Const(float(number.value)) if isinstance(number, Const) else Unary("to_float", number)


def word(base: Expr, index: Expr, is_float: bool) -> Load:
    """The word at `base + index`, with a constant part as the offset unless it is negative."""
    if isinstance(base, Const) and isinstance(index, Const):
        base, index = Const(0), combine("add", base, index)
    for fixed, moving in ((index, base), (base, index)):
        if isinstance(fixed, Const) and fixed.value >= 0:
            return Load(moving, int(fixed.value), is_float)
    return Load(combine("add", base, index), 0, is_float)


def is_quiet(expr: Expr, *, loads: bool = True) -> bool:
    """Whether evaluating this changes nothing; without `loads`, nor can any call change it."""
    match expr:
        case Const() | Local():
            return True
        case Load():
            return loads and is_quiet(expr.address)
        case Unary():
            return is_quiet(expr.operand, loads=loads)
        case Binary():
            return is_quiet(expr.left, loads=loads) and is_quiet(expr.right, loads=loads)
        case Cond():
            return all(is_quiet(e, loads=loads) for e in (expr.test, expr.then, expr.otherwise))
    return False
