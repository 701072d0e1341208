"""Lowers the expressions of the Python subset to the core, and works out their types."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import reduce
from pathlib import Path

from rulekit.core.build import combine, negate, signed, word
from rulekit.core.nodes import (
    Binary,
    BinaryOp,
    Call,
    Cond,
    Const,
    Expr,
    Load,
    Local,
    Seq,
    Set,
    Stmt,
    Unary,
    UnaryOp,
)
from rulekit.core.subset.names import NUMBERS, ROWS, Namespace, SubsetError, fields
from rulekit.core.subset.values import Value, is_quiet, to_float

_WHOLE: dict[type[ast.AST], BinaryOp] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.FloorDiv: "div", ast.Mod: "rem",
    ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "shr",
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
_FLOAT: dict[type[ast.AST], BinaryOp] = {
    ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv", ast.Eq: "feq",
    ast.NotEq: "fne", ast.Lt: "flt", ast.LtE: "fle", ast.Gt: "fgt", ast.GtE: "fge",
}  # fmt: skip
_WRAPPING: dict[str, BinaryOp] = {"wrapping_add": "wadd", "wrapping_mul": "wmul"}
_BITS: dict[str, UnaryOp] = {
    "count_bits": "count_bits", "low_bit": "low_bit", "drop_low": "drop_low",
}  # fmt: skip


class Expressions:
    """The expressions of one function, or of one constant."""

    def __init__(
        self, names: Namespace, path: Path, constant: Callable[[str], Value | None]
    ) -> None:
        self.names = names
        self.path = path
        self.locals: dict[str, str] = {}  # the type of each
        self._constant = constant

    def error(self, node: ast.AST, message: str) -> SubsetError:
        return SubsetError(self.path, node, message)

    def temporary(self, value: Value, before: list[Stmt]) -> Local:
        name = f".{len(self.locals)}"
        self.locals[name] = value.type
        before.append(Set(name, value.expr))
        return Local(name)

    def convert(self, node: ast.AST, value: Value, wanted: str) -> Expr:
        if value.type == wanted or (value.type, wanted) == ("bool", "int"):
            return value.expr
        if wanted == "float" and value.type in NUMBERS:
            return to_float(value.expr)
        raise self.error(node, f"expected {wanted}, not {value.type}")

    def typed(self, node: ast.expr, wanted: str) -> Expr:
        return self.convert(node, self.value(node), wanted)

    def address(self, node: ast.expr) -> Expr:
        """An integer, a row or a record, as a plain integer."""
        value = self.value(node)
        return self.convert(node, value, "int" if value.type in NUMBERS else value.type)

    def test(self, node: ast.expr) -> Expr:
        """An integer that is not 0 when the node is true."""
        if isinstance(node, ast.BoolOp):
            return self._logic(node, self.test)
        value = self.value(node)
        return combine("fne", value.expr, Const(0.0)) if value.type == "float" else value.expr

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=float(number)):
                return Value(Const(number), "float")
            case ast.Constant(value=int(whole)) if whole < 2**64:
                return Value(Const(signed(whole)), type(whole).__name__)
            case ast.Name(id=name):
                if name in self.locals:
                    return Value(Local(name), self.locals[name])
                if constant := self._constant(name):
                    return constant
                raise self.error(node, f"{name} has no value here")
            case ast.Subscript() | ast.Attribute():
                return Value(*self.word_at(node))
            case ast.BinOp():
                return self.operate(node, node.op, self.value(node.left), self.value(node.right))
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BoolOp():
                return Value(self._logic(node, self._truth), "bool")
            case ast.Compare():
                return Value(self._compare(node, self.value(node.left), 0), "bool")
            case ast.IfExp():
                return self._choice(node)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                value = self._built_in(name, node) or Value(*self.call(name, node))
                if value.type in ("None", "NoReturn"):
                    raise self.error(node, f"{name} gives no value")
                return value
        raise self.error(node, f"the core cannot run `{ast.unparse(node)}`")

    def word_at(self, node: ast.expr) -> tuple[Load, str]:
        """The word that a subscript or attribute names, and its type."""
        match node:
            case ast.Subscript():
                row = self.value(node.value)
                if item := ROWS.get(row.type):
                    return word(row.expr, self.typed(node.slice, "int"), item == "float"), item
                raise self.error(node, f"{row.type} has no items")
            case ast.Attribute(attr=name):
                record = self.value(node.value)
                if not self.names.is_record(record.type) or not (
                    field := self.names.field(record.type, name)
                ):
                    raise self.error(node, f"{record.type} has no field {name}")
                offset, kind = field
                return word(record.expr, Const(offset), kind == "float"), kind
        raise self.error(node, f"cannot assign to `{ast.unparse(node)}`")

    def call(self, name: str, node: ast.Call) -> tuple[Call, str]:
        """A call of a core function, and the type of its result."""
        signature = self.names.signature(name)
        if signature is None:
            raise self.error(node, f"there is no function {name} that takes these arguments")
        if len(node.args) != len(signature.parameters):
            raise self.error(node, f"{name} takes {len(signature.parameters)} arguments")
        return Call(name, tuple(map(self.typed, node.args, signature.parameters))), signature.result

    def operate(self, node: ast.AST, sign: ast.AST, left: Value, right: Value) -> Value:
        """Arithmetic, or one comparison."""
        compares = isinstance(sign, ast.cmpop)
        if left.type in ROWS and isinstance(sign, ast.Add):
            return Value(combine("add", left.expr, self.convert(node, right, "int")), left.type)
        if "float" in (left.type, right.type) or isinstance(sign, ast.Div):
            kind, op = "float", _FLOAT.get(type(sign))
        else:
            kind, op = "int", _WHOLE.get(type(sign))
        if op is None:
            raise self.error(node, f"the core has no such operator for {kind}")
        if left.type == right.type and (
            op in ("eq", "ne") or (left.type == "bool" and op in ("and", "or", "xor"))
        ):
            kind = left.type
        expr = combine(op, self.convert(node, left, kind), self.convert(node, right, kind))
        return Value(expr, "bool" if compares else kind)

    def _unary(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return Value(negate(self.test(node.operand)), "bool")
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Invert):
            return Value(combine("xor", self.convert(node, operand, "int"), Const(-1)), "int")
        # Taking from -0.0, unlike from 0.0, turns the sign of a zero as Python does.
        zero = Value(Const(-0.0), "float") if operand.type == "float" else Value(Const(0), "int")
        sign = ast.Sub() if isinstance(node.op, ast.USub) else ast.Add()
        return self.operate(node, sign, zero, operand)

    def _truth(self, node: ast.expr) -> Expr:
        """1 when the node is true, else 0."""
        value = self.value(node)
        if value.type == "float":
            return combine("fne", value.expr, Const(0.0))
        return value.expr if value.type == "bool" else combine("ne", value.expr, Const(0))

    def _logic(self, node: ast.BoolOp, lower: Callable[[ast.expr], Expr]) -> Expr:
        is_or = isinstance(node.op, ast.Or)
        settled = Const(int(is_or))
        parts: list[Expr] = []
        for operand in node.values:
            part = lower(operand)
            if not isinstance(part, Const):
                parts.append(part)
            elif bool(part.value) == is_or:
                parts = [settled] if all(map(is_quiet, parts)) else [*parts, settled]
                break
        result = parts.pop() if parts else negate(settled)
        for part in reversed(parts):
            result = Cond(part, settled, result) if is_or else Cond(part, result, settled)
        return result

    def _compare(self, node: ast.Compare, left: Value, index: int) -> Expr:
        right = self.value(node.comparators[index])
        if index == len(node.ops) - 1:
            return self.operate(node, node.ops[index], left, right).expr
        before: list[Stmt] = []
        left, right = self._reusable(left, before), self._reusable(right, before)
        first = self.operate(node, node.ops[index], left, right).expr
        if isinstance(first, Const):
            return self._compare(node, right, index + 1) if first.value else first
        return _after(before, Cond(first, self._compare(node, right, index + 1), Const(0)))

    def _choice(self, node: ast.IfExp) -> Value:
        test = self.test(node.test)
        if isinstance(test, Const):
            return self.value(node.body if test.value else node.orelse)
        then, otherwise = self.value(node.body), self.value(node.orelse)
        kind = _wider(then, otherwise)
        sides = self.convert(node, then, kind), self.convert(node, otherwise, kind)
        return Value(Cond(test, *sides), kind)

    def _built_in(self, name: str, node: ast.Call) -> Value | None:
        match name, node.args:
            case "size_of", [ast.Name(id=record)] if self.names.is_record(record):
                return Value(Const(len(fields(self.names.definitions[record].path, record))), "int")
            case "ints" | "floats", [only]:
                return Value(self.typed(only, "int"), name.title())
            case _, [only] if self.names.is_record(name):
                return Value(self.typed(only, "int"), name)
            case "int", [only]:
                value = self.value(only)
                return Value(_to_int(value.expr) if value.type == "float" else value.expr, "int")
            case "float", [only]:
                return Value(self.typed(only, "float"), "float")
            case "bool", [only]:
                return Value(self._truth(only), "bool")
            case "sqrt", [only]:
                return Value(Unary("sqrt", self.typed(only, "float")), "float")
            case "abs", [only]:
                if (value := self.value(only)).type == "float":
                    return Value(Unary("fabs", value.expr), "float")
                before: list[Stmt] = []
                value = self._reusable(value, before)
                opposite = self.operate(node, ast.Sub(), Value(Const(0), "int"), value)
                larger = self._extreme(node, "max", opposite, value)
                return Value(_after(before, larger.expr), larger.type)
            case "min" | "max", [_, _, *_]:
                values = map(self.value, node.args)
                return reduce(lambda a, b: self._extreme(node, name, a, b), values)
            case _, [only] if name in _BITS:
                return Value(Unary(_BITS[name], self.typed(only, "int")), "int")
            case _, [left, right] if name in _WRAPPING:
                operands = self.typed(left, "int"), self.typed(right, "int")
                return Value(combine(_WRAPPING[name], *operands), "int")
        return None

    def _extreme(self, node: ast.expr, name: str, left: Value, right: Value) -> Value:
        kind = "float" if "float" in (left.type, right.type) else "int"
        a, b = self.convert(node, left, kind), self.convert(node, right, kind)
        if kind == "int":
            return Value(combine("min" if name == "min" else "max", a, b), kind)
        if isinstance(a, Const) and isinstance(b, Const):
            return Value(Const((min if name == "min" else max)(a.value, b.value)), kind)
        before: list[Stmt] = []
        a, b = (self._reusable(Value(each, kind), before).expr for each in (a, b))
        second_wins = Binary("flt" if name == "min" else "fgt", b, a)
        return Value(_after(before, Cond(second_wins, b, a)), kind)

    def _reusable(self, value: Value, before: list[Stmt]) -> Value:
        if isinstance(value.expr, Const | Local):
            return value
        return Value(self.temporary(value, before), value.type)


def _after(before: list[Stmt], expr: Expr) -> Expr:
    return Seq(tuple(before), expr) if before else expr


def _wider(a: Value, b: Value) -> str:
    if a.type == b.type:
        return a.type
    return "float" if "float" in (a.type, b.type) else "int"


def _to_int(number: Expr) -> Expr:
    if isinstance(number, Const) and abs(number.value) < 2**63:
        return Const(int(number.value))
    return Unary("to_int", number)
