"""Each operator's edge cases, with operands as constants, locals and other expressions."""

import math
import struct
from itertools import product

import pytest

from rulekit.core.nodes import (
    Binary,
    Const,
    Function,
    If,
    Load,
    Local,
    Program,
    Return,
    Seq,
    Set,
    Store,
    Unary,
)
from rulekit.engines import start

MIN, MAX, INF, NAN = -(2**63), 2**63 - 1, math.inf, math.nan

# Each row is the operands, then the result.
CASES = {
    "add": [(2, 3, 5), (MIN, MAX, -1)],
    "sub": [(2, 3, -1), (-1, MAX, MIN)],
    "mul": [(-4, 3, -12), (2**31, 2**31, 2**62)],
    "div": [
        (7, 2, 3), (-7, 2, -4), (7, -2, -4), (-7, -2, 3), (-6, 3, -2), (-7, 3, -3), (5, 0, 0),
        (5, -1, -5), (MIN, -1, MIN), (MIN, 1, MIN), (MIN, MAX, -2), (MAX, MIN, -1), (0, MIN, 0),
        (2**31 - 1, 2**31, 0), (2**32, 3, 1431655765),
    ],
    "rem": [
        (7, 2, 1), (-7, 2, 1), (7, -2, -1), (-7, -2, -1), (-6, 3, 0), (-7, 3, 2), (6, -3, 0),
        (5, 0, 0), (MIN, -1, 0), (MIN, 3, 1), (MIN, MAX, MAX - 1), (MAX, MIN, -1), (2**32, 7, 4),
    ],
    "wadd": [(MAX, 1, MIN), (MIN, -1, MAX)],
    "wmul": [(MAX, 2, -2), (MIN, -1, MIN), (2**32, 2**32, 0)],
    "min": [(MIN, MAX, MIN), (1, -1, -1)],
    "max": [(MIN, MAX, MAX), (1, -1, 1)],
    "and": [(-1, 5, 5), (MIN, MAX, 0)],
    "or": [(MIN, MAX, -1), (4, 1, 5)],
    "xor": [(-1, MAX, MIN), (5, 1, 4)],
    "shl": [(1, 63, MIN), (1, 64, 1), (3, -1, MIN), (-1, 1, -2)],
    "shr": [(-1, 1, MAX), (-1, 64, -1), (MIN, -1, 1), (-5, 0, -5)],
    "eq": [(2**32, 0, 0), (-1, -1, 1)],
    "ne": [(2**32, 0, 1), (-1, -1, 0)],
    "lt": [(-1, 0, 1), (1, 1, 0), (MAX, MIN, 0)],
    "le": [(-1, 0, 1), (1, 1, 1), (MAX, MIN, 0)],
    "gt": [(-1, 0, 0), (1, 1, 0), (MAX, MIN, 1)],
    "ge": [(-1, 0, 0), (1, 1, 1), (MAX, MIN, 1)],
    "fadd": [(0.1, 0.2, 0.30000000000000004), (INF, -INF, NAN)],
    "fsub": [(-0.0, 0.0, -0.0), (1.0, 1.0, 0.0)],
    "fmul": [(1e200, -1e200, -INF), (5e-324, 0.5, 0.0)],
    "fdiv": [(1.0, 4.0, 0.25), (1.0, 0.0, INF), (1.0, -0.0, -INF), (0.0, 0.0, NAN)],
    "feq": [(0.0, -0.0, 1), (NAN, NAN, 0)],
    "fne": [(0.0, -0.0, 0), (NAN, NAN, 1)],
    "flt": [(1.0, 2.0, 1), (1.0, 1.0, 0), (NAN, 1.0, 0)],
    "fle": [(2.0, 1.0, 0), (1.0, 1.0, 1), (NAN, 1.0, 0)],
    "fgt": [(2.0, 1.0, 1), (1.0, 1.0, 0), (NAN, 1.0, 0)],
    "fge": [(1.0, 2.0, 0), (1.0, 1.0, 1), (NAN, 1.0, 0)],
    "not": [(0, 1), (2**32, 0), (-1, 0)],
    "count_bits": [(0, 0), (-1, 64), (MIN, 1), (11, 3)],
    "low_bit": [(0, 64), (MIN, 63), (12, 2)],
    "drop_low": [(0, 0), (MIN, 0), (12, 8), (-1, -2)],
    "bit_length": [(0, 0), (1, 1), (12, 4), (MAX, 63), (MIN, 64)],
    "to_float": [(MAX, 2.0**63), (2**53 + 1, 2.0**53), (-3, -3.0)],
    "to_int": [(-2.9, -2), (2.9, 2), (NAN, 0), (INF, MAX), (2.0**63, MAX), (-1e300, MIN)],
    "fabs": [(-2.5, 2.5), (-0.0, 0.0), (-INF, INF), (3.0, 3.0)],
    "sqrt": [(2.25, 1.5), (-1.0, NAN), (-0.0, -0.0), (INF, INF)],
}  # fmt: skip


def shapes(name, value):
    return Const(value), Local(name), Seq((), Local(name))


@pytest.mark.parametrize("op", CASES)
def test_operator(engine, op):
    functions, expected = {}, {}
    for *operands, result in CASES[op]:
        given = dict(zip("ab", operands, strict=False))
        floats = frozenset(name for name, value in given.items() if isinstance(value, float))
        is_float = isinstance(result, float)
        for parts in product(*map(shapes, given, operands)):
            expr = Binary(op, *parts) if len(parts) == 2 else Unary(op, *parts)
            body = (
                *(Set(name, Const(value)) for name, value in given.items()),
                Store(Const(0), 0, expr, is_float),
                If(Const(0) if is_float else expr, (Return(Const(1)),)),
                Return(Const(0)),
            )
            name = f"{operands} {expr}"
            functions[name], expected[name] = Function(name, (), body, "int", floats), result
    machine = start(Program(functions, (), 1), functions, engine=engine, watched=False)
    for name, result in expected.items():
        truth = machine.call(name)
        if isinstance(result, float):
            assert struct.unpack("d", machine.read(0, 1))[0].hex() == result.hex(), name
        else:
            assert (machine.read(0, 1)[0], truth) == (result, result != 0), name


def test_a_float_in_fresh_memory_is_zero(engine):
    body = (Return(Binary("feq", Load(Const(0), 0, True), Const(0.0))),)
    program = Program({"f": Function("f", (), body, "int")}, (), 1)
    assert start(program, ["f"], engine=engine, watched=False).call("f") == 1
