"""What each operator of the core means, and closures for its commonest shapes of operand."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from rulekit.core.nodes import BinaryOp, UnaryOp

# Code is called with the frame: a list of the function's locals. A comparison gives a bool, which
# serves as 0 or 1 everywhere.
Frame: TypeAlias = list[Any]
Code: TypeAlias = Callable[[Frame], Any]

_SIGN = 2**63
_MASK = 2**64 - 1


def _divide(a: int, b: int) -> int:
    if b == -1 and a == -_SIGN:
        return a
    return a // b if b else 0


def _divide_floats(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _to_int(a: float) -> int:
    return 0 if math.isnan(a) else int(max(-_SIGN, min(a, _SIGN - 1)))


BINARY: dict[BinaryOp, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _divide,
    "rem": lambda a, b: a % b if b else 0,
    "wadd": lambda a, b: (a + b + _SIGN & _MASK) - _SIGN,
    "wmul": lambda a, b: (a * b + _SIGN & _MASK) - _SIGN,
    "min": lambda a, b: a if a < b else b,
    "max": lambda a, b: a if a > b else b,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda a, b: ((a << (b & 63)) + _SIGN & _MASK) - _SIGN,
    "shr": lambda a, b: (a & _MASK) >> (b & 63) if b & 63 else a,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "fdiv": _divide_floats,
}

# Python's own operators serve integers and floats alike.
SAME_AS: dict[BinaryOp, BinaryOp] = {
    "fadd": "add", "fsub": "sub", "fmul": "mul",
    "feq": "eq", "fne": "ne", "flt": "lt", "fle": "le", "fgt": "gt", "fge": "ge",
}  # fmt: skip

UNARY: dict[UnaryOp, Callable[[Any], Any]] = {
    "not": operator.not_,
    "count_bits": lambda a: (a & _MASK).bit_count(),
    "low_bit": lambda a: (a & -a).bit_length() - 1 if a else 64,
    "drop_low": lambda a: 0 if a == -_SIGN else a & a - 1,
    "bit_length": lambda a: (a & _MASK).bit_length(),
    "to_float": float,
    "to_int": _to_int,
    "sqrt": lambda a: math.sqrt(a) if a >= 0 else math.nan,
    "fabs": math.fabs,
}

# A call costs more than the arithmetic, so these are spelt out. Division is by a positive constant.
LOCAL_CONST: dict[BinaryOp, Callable[[int, Any], Code]] = {
    "add": lambda a, b: lambda f: f[a] + b,
    "sub": lambda a, b: lambda f: f[a] - b,
    "mul": lambda a, b: lambda f: f[a] * b,
    "div": lambda a, b: lambda f: f[a] // b,
    "rem": lambda a, b: lambda f: f[a] % b,
    "and": lambda a, b: lambda f: f[a] & b,
    "eq": lambda a, b: lambda f: f[a] == b,
    "ne": lambda a, b: lambda f: f[a] != b,
    "lt": lambda a, b: lambda f: f[a] < b,
    "le": lambda a, b: lambda f: f[a] <= b,
    "gt": lambda a, b: lambda f: f[a] > b,
    "ge": lambda a, b: lambda f: f[a] >= b,
}
CODE_CONST: dict[BinaryOp, Callable[[Code, Any], Code]] = {
    "add": lambda a, b: lambda f: a(f) + b,
    "mul": lambda a, b: lambda f: a(f) * b,
    "div": lambda a, b: lambda f: a(f) // b,
    "rem": lambda a, b: lambda f: a(f) % b,
    "and": lambda a, b: lambda f: a(f) & b,
    "eq": lambda a, b: lambda f: a(f) == b,
    "ne": lambda a, b: lambda f: a(f) != b,
    "lt": lambda a, b: lambda f: a(f) < b,
    "ge": lambda a, b: lambda f: a(f) >= b,
}
LOCAL_LOCAL: dict[BinaryOp, Callable[[int, int], Code]] = {
    "add": lambda a, b: lambda f: f[a] + f[b],
    "sub": lambda a, b: lambda f: f[a] - f[b],
    "eq": lambda a, b: lambda f: f[a] == f[b],
    "ne": lambda a, b: lambda f: f[a] != f[b],
    "lt": lambda a, b: lambda f: f[a] < f[b],
    "ge": lambda a, b: lambda f: f[a] >= f[b],
}
CODE_CODE: dict[BinaryOp, Callable[[Code, Code], Code]] = {
    "add": lambda a, b: lambda f: a(f) + b(f),
    "sub": lambda a, b: lambda f: a(f) - b(f),
    "and": lambda a, b: lambda f: a(f) & b(f),
    "or": lambda a, b: lambda f: a(f) | b(f),
    "eq": lambda a, b: lambda f: a(f) == b(f),
    "ne": lambda a, b: lambda f: a(f) != b(f),
}
