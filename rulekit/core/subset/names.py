"""The module level of Python written for the core: its functions, records and constants."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from attrs import frozen

# A type is one of these names or a record's. Results may also be "None" or "NoReturn".
NUMBERS = ("int", "bool", "float")
ROWS = {"Ints": "int", "Floats": "float"}  # each with the type of its items


class SubsetError(Exception):
    """Python that the core cannot run."""

    def __init__(self, path: Path, node: ast.AST, message: str) -> None:
        super().__init__(f"{path}:{getattr(node, 'lineno', 1)}: {message}")


@frozen
class Definition:
    path: Path
    node: ast.stmt


@frozen
class Signature:
    parameters: tuple[str, ...]
    result: str


class Namespace:
    """The one flat namespace that a set of files share."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.definitions: dict[str, Definition] = {}
        for path in paths:
            for name, node in _definitions(path):
                if first := self.definitions.get(name):
                    place = f"{first.path}:{first.node.lineno}"
                    raise SubsetError(path, node, f"{name} is already defined at {place}")
                self.definitions[name] = Definition(path, node)

    def is_record(self, name: str) -> bool:
        return name in self.definitions and isinstance(self.definitions[name].node, ast.ClassDef)

    def field(self, record: str, name: str) -> tuple[int, str] | None:
        """The offset and type of a record's field."""
        path = self.definitions[record].path
        for offset, (field, annotation) in enumerate(fields(path, record).items()):
            if field == name:
                return offset, self.type(path, annotation)
        return None

    def type(self, path: Path, annotation: ast.expr, also: tuple[str, ...] = ()) -> str:
        match annotation:
            case ast.Name(id=written) | ast.Constant(value=written):
                name = str(written)
                if name in NUMBERS or name in ROWS or name in also or self.is_record(name):
                    return name
        raise SubsetError(path, annotation, f"{ast.unparse(annotation)} is not a type of the core")

    def signature(self, name: str) -> Signature | None:
        """What a function takes and gives, be it written here or only declared."""
        definition = self.definitions.get(name)
        if definition is None:
            return None
        path = definition.path
        match definition.node:
            case ast.FunctionDef(args=given, returns=result) as node:
                extras = given.posonlyargs, given.kwonlyargs, given.vararg, given.kwarg
                if any(extras) or given.defaults or node.decorator_list:
                    raise SubsetError(path, node, "only plain parameters, and no decorators")
                parameters = [each.annotation for each in given.args if each.annotation]
                if result is None or len(parameters) < len(given.args):
                    raise SubsetError(path, node, "annotate every parameter and the result")
            case ast.AnnAssign(
                annotation=ast.Subscript(
                    value=ast.Name(id="Callable"),
                    slice=ast.Tuple(elts=[ast.List(elts=parameters), ast.expr() as result]),
                ),
                value=None,
            ):
                pass
            case _:
                return None
        return Signature(
            tuple(self.type(path, each) for each in parameters),
            self.type(path, result, also=("None", "NoReturn")),
        )


@cache
def fields(path: Path, record: str) -> dict[str, ast.expr]:
    """The annotation of each field of a record, in order."""
    node = dict(_definitions(path)).get(record)
    if not isinstance(node, ast.ClassDef):
        raise KeyError(record)
    found: dict[str, ast.expr] = {}
    for line in node.body:
        match line:
            case ast.AnnAssign(target=ast.Name(id=name), value=None) if name not in found:
                found[name] = line.annotation
            case _ if not is_remark(line):
                raise SubsetError(path, line, "a record holds only `name: type`, each name once")
    return found


def is_remark(node: ast.stmt) -> bool:
    """Whether this is a docstring or `pass`."""
    match node:
        case ast.Pass() | ast.Expr(value=ast.Constant(value=str())):
            return True
    return False


@cache
def _definitions(path: Path) -> tuple[tuple[str, ast.stmt], ...]:
    return tuple(_named(path, ast.parse(path.read_bytes(), str(path)).body))


def _named(path: Path, body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    for node in body:
        match node:
            case ast.Import() | ast.ImportFrom():
                pass
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]):
                yield from _named(path, node.body)
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name, bases=[ast.Name(id="Record")], decorator_list=[])
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield name, node
            case _ if not is_remark(node):
                raise SubsetError(path, node, "a module holds functions, records and constants")
