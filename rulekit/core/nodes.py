"""The core: all that an engine has to run.

Values are signed 64-bit integers, or 64-bit floats (for search only). Memory is one array of
words, addressed by word. Operands are evaluated left to right. A test is true when it is not 0.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import frozen

# add, sub and mul are only given operands whose result fits; wadd and wmul wrap round.
# div rounds down and rem takes the divisor's sign; both give 0 for a divisor of 0.
# shl wraps and shr fills with zeros; both take their count modulo 64. Comparisons give 0 or 1.
BinaryOp: TypeAlias = Literal[
    "add", "sub", "mul", "div", "rem", "wadd", "wmul", "min", "max",
    "and", "or", "xor", "shl", "shr", "eq", "ne", "lt", "le", "gt", "ge",
    "fadd", "fsub", "fmul", "fdiv", "flt", "fle", "fgt", "fge", "feq", "fne",
]  # fmt: skip

# not gives 1 for 0, else 0. low_bit is the index of the lowest set bit (64 for 0), and drop_low
# clears that bit. bit_length is 1 more than the index of the highest (0 for 0).
# to_int rounds towards zero.
UnaryOp: TypeAlias = Literal[
    "not", "count_bits", "low_bit", "drop_low", "bit_length", "to_float", "to_int", "sqrt", "fabs"
]


@frozen
class Const:
    value: int | float


@frozen
class Local:
    """A parameter or local of the function. Always set before it is read."""

    name: str


@frozen
class Load:
    """The word at `address + offset`. Neither part is negative."""

    address: Expr
    offset: int = 0
    is_float: bool = False


@frozen
class Binary:
    op: BinaryOp
    left: Expr
    right: Expr


@frozen
class Unary:
    op: UnaryOp
    operand: Expr


@frozen
class Cond:
    """Evaluates only the side that the test picks."""

    test: Expr
    then: Expr
    otherwise: Expr


@frozen
class Call:
    function: str
    arguments: tuple[Expr, ...] = ()


@frozen
class Seq:
    """Runs statements, then gives a value. They never jump out of it, return or pause."""

    body: Body
    value: Expr


Expr: TypeAlias = Const | Local | Load | Binary | Unary | Cond | Call | Seq


@frozen
class Set:
    name: str
    value: Expr


@frozen
class Store:
    address: Expr
    offset: int
    value: Expr
    is_float: bool = False


@frozen
class Copy:
    """Copies `count` words; the two ranges may overlap."""

    target: Expr
    source: Expr
    count: Expr


@frozen
class Do:
    """Calls a function and drops its result, if it has one."""

    call: Call


@frozen
class If:
    test: Expr
    then: Body
    otherwise: Body = ()


@frozen
class Switch:
    """Runs `cases[value]`, or nothing when there is no such case."""

    value: Expr
    cases: tuple[Body, ...]


@frozen
class Loop:
    """Repeats its body until a Break names it."""

    label: str
    body: Body


@frozen
class Block:
    """Runs its body once; a Break that names it skips the rest."""

    label: str
    body: Body


@frozen
class Break:
    """Leaves the nearest enclosing Loop or Block with this label."""

    label: str


@frozen
class Continue:
    """Starts the next pass of the nearest enclosing Loop with this label."""

    label: str


@frozen
class Return:
    value: Expr | None = None


@frozen
class Fail:
    """Abandons the call from Python, which raises Trap. A site stands for a place and a message."""

    site: Expr
    detail: Expr = Const(0)


@frozen
class Watch:
    """Runs only in a watched build: events and invariants, which searches leave out."""

    body: Body


@frozen
class Pause:
    """Waits for a decision. The resumable pass removes it, so no engine meets it."""


@frozen
class Halt:
    """Ends the rules for good. The resumable pass removes it, so no engine meets it."""


Stmt: TypeAlias = (
    Set | Store | Copy | Do | If | Switch | Loop | Block | Break | Continue | Return | Fail | Watch
    | Pause | Halt
)  # fmt: skip
Body: TypeAlias = tuple[Stmt, ...]


@frozen
class Function:
    """A function with a result never runs off the end of its body."""

    name: str
    parameters: tuple[str, ...]
    body: Body
    result: Literal["int", "float"] | None = None
    floats: frozenset[str] = frozenset()  # the parameters and locals that hold floats


@frozen
class Program:
    functions: Mapping[str, Function]
    data: tuple[int, ...]  # the first words of memory; the rest start at 0
    size: int  # words of memory to start with


class Trap(Exception):
    """A Fail was reached."""

    def __init__(self, site: int, detail: int) -> None:
        super().__init__(site, detail)
        self.site = site
        self.detail = detail
