"""Reads a restricted, annotated subset of Python as core functions, so both engines can run it.

It means what Python means, but for this: integers have 64 bits, `>>` fills with zeros, dividing an
integer by 0 gives 0, `and` and `or` give 0 or 1, and a constant row takes no negative index.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping
from pathlib import Path

from rulekit.core.build import signed
from rulekit.core.nodes import Const, Function
from rulekit.core.subset.expressions import Expressions
from rulekit.core.subset.names import Namespace, SubsetError, fields
from rulekit.core.subset.statements import Statements
from rulekit.core.subset.values import Value

__all__ = ["KERNELS_FILE", "Library", "SubsetError", "record_fields"]

KERNELS_FILE = Path(__file__).parents[1] / "kernels.py"


class Library:
    """The functions of some files, each lowered when first asked for.

    `supplied` holds the constants and addresses that the files declare with no value. One that
    is missing is an error only where it is used.
    """

    def __init__(self, paths: Iterable[Path], supplied: Mapping[str, int]) -> None:
        self._namespace = Namespace(paths)
        self._supplied = supplied
        self._functions: dict[str, Function] = {}
        self._constants: dict[str, Value] = {}
        self._pending: set[str] = set()
        self.names = tuple(
            name
            for name, definition in self._namespace.definitions.items()
            if isinstance(definition.node, ast.FunctionDef)
        )

    def function(self, name: str) -> Function:
        if name not in self._functions:
            definition = self._namespace.definitions[name]
            signature = self._namespace.signature(name)
            if signature is None or not isinstance(definition.node, ast.FunctionDef):
                raise KeyError(name)
            expressions = Expressions(self._namespace, definition.path, self._constant)
            self._functions[name] = Statements(expressions, signature).function(definition.node)
        return self._functions[name]

    def _constant(self, name: str) -> Value | None:
        if name in self._constants:
            return self._constants[name]
        definition = self._namespace.definitions.get(name)
        if definition is None:
            return self._given(name, "int")
        path, node = definition.path, definition.node
        if not isinstance(node, ast.Assign | ast.AnnAssign) or self._namespace.signature(name):
            return None
        kind = None
        if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) != "Final":
            kind = self._namespace.type(path, node.annotation)
        if node.value is None:
            return self._given(name, kind or "int")
        if name in self._pending:
            raise SubsetError(path, node, f"{name} is defined by itself")
        lower = Expressions(self._namespace, path, self._constant)
        self._pending.add(name)
        try:
            value = Value(lower.typed(node.value, kind), kind) if kind else lower.value(node.value)
        finally:
            self._pending.remove(name)
        if not isinstance(value.expr, Const):
            raise SubsetError(path, node, f"{name} is not a constant")
        self._constants[name] = value
        return value

    def _given(self, name: str, kind: str) -> Value | None:
        if name not in self._supplied:
            return None
        number = self._supplied[name]
        if kind == "float":
            return Value(Const(float(number)), kind)
        return Value(Const(signed(bool(number) if kind == "bool" else number)), kind)


def record_fields(path: Path, class_name: str) -> dict[str, int]:
    """The offset in words of each field of a record."""
    return {name: offset for offset, name in enumerate(fields(path, class_name))}
