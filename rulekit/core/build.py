"""Makes core nodes, working out whatever is constant."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from rulekit.core.nodes import Binary, BinaryOp, Call, Cond, Const, Do, Expr, Load, Store, Unary

ZERO, ONE = Const(0), Const(1)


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


def word(base: Expr, index: Expr, is_float: bool) -> Load:
    """The word at `base + index`, with a constant part as the offset unless it is negative."""
    if isinstance(base, Const) and isinstance(index, Const):
        base, index = Const(0), combine("add", base, index)
    for fixed, moving in ((index, base), (base, index)):
        if isinstance(fixed, Const) and fixed.value >= 0:
            return Load(moving, int(fixed.value), is_float)
    return Load(combine("add", base, index), 0, is_float)


def expr(value: Expr | int) -> Expr:
    return Const(signed(value)) if isinstance(value, int) else value


def op(name: BinaryOp, left: Expr | int, right: Expr | int) -> Expr:
    return combine(name, expr(left), expr(right))


def cond(test: Expr, then: Expr | int, otherwise: Expr | int) -> Expr:
    if isinstance(test, Const):
        return expr(then if test.value else otherwise)
    return Cond(test, expr(then), expr(otherwise))


def both(left: Expr, right: Expr) -> Expr:
    """Whether two flags both hold. The right is evaluated only if it matters."""
    return left if right == ONE else cond(left, right, 0)


def either(left: Expr, right: Expr) -> Expr:
    return left if right == ZERO else cond(left, 1, right)


def has_bit(bits: Expr, index: Expr) -> Expr:
    return op("and", op("shr", bits, index), 1)


def between(value: Expr, span: range) -> Expr:
    """Whether a value lies in a span. It is evaluated twice."""
    if len(span) == 1:
        return op("eq", value, span.start)
    return op("and", op("ge", value, span.start), op("lt", value, span.stop))


def load(base: Expr | int, index: Expr | int = 0) -> Load:
    return word(expr(base), expr(index), False)


def store(target: Load, value: Expr | int) -> Store:
    return Store(target.address, target.offset, expr(value))


def address_of(target: Load) -> Expr:
    return op("add", target.address, target.offset)


def call(function: str, *arguments: Expr | int) -> Call:
    return Call(function, tuple(map(expr, arguments)))


def do(function: str, *arguments: Expr | int) -> Do:
    return Do(call(function, *arguments))
