"""Typed values for the Python subset, and what may be known of one without running it."""

from __future__ import annotations

from attrs import frozen

from rulekit.core.nodes import Binary, Cond, Const, Expr, Load, Local, Unary


@frozen
class Value:
    expr: Expr
    type: str


def to_float(number: Expr) -> Expr:
    return Const(float(number.value)) if isinstance(number, Const) else Unary("to_float", number)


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
