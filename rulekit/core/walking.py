"""Goes through the nodes of the core."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import attrs

from rulekit.core import nodes as core

# What is directly inside each kind of node that holds any.
PARTS: dict[type, Callable[[Any], Iterable[object]]] = {
    core.Load: lambda n: (n.address,),
    core.Binary: lambda n: (n.left, n.right),
    core.Unary: lambda n: (n.operand,),
    core.Cond: lambda n: (n.test, n.then, n.otherwise),
    core.Call: lambda n: n.arguments,
    core.Seq: lambda n: (*n.body, n.value),
    core.Set: lambda n: (n.value,),
    core.Store: lambda n: (n.address, n.value),
    core.Copy: lambda n: (n.target, n.source, n.count),
    core.Do: lambda n: (n.call,),
    core.If: lambda n: (n.test, *n.then, *n.otherwise),
    core.Switch: lambda n: (n.value, *(each for case in n.cases for each in case)),
    core.Loop: lambda n: n.body,
    core.Block: lambda n: n.body,
    core.Watch: lambda n: n.body,
    core.Return: lambda n: () if n.value is None else (n.value,),
    core.Fail: lambda n: (n.site, n.detail),
}


def nodes_in(roots: Iterable[object]) -> Iterator[object]:
    """These nodes and all that are inside them, in no set order."""
    waiting = list(roots)
    while waiting:
        yield (node := waiting.pop())
        if parts := PARTS.get(type(node)):
            waiting.extend(parts(node))


def inner_bodies(statement: core.Stmt) -> tuple[core.Body, ...]:
    match statement:
        case core.If():
            return statement.then, statement.otherwise
        case core.Switch():
            return statement.cases
        case core.Loop() | core.Block() | core.Watch():
            return (statement.body,)
    return ()


def statements_in(body: core.Body) -> Iterator[core.Stmt]:
    """Every statement but those inside expressions, which neither pause nor halt."""
    for statement in body:
        yield statement
        for inner in inner_bodies(statement):
            yield from statements_in(inner)


def replace_statements(body: core.Body, change: Callable[[core.Stmt], core.Body]) -> core.Body:
    """Replaces each statement that holds no others."""
    changed: list[core.Stmt] = []
    for statement in body:
        match statement:
            case core.If():
                sides = (replace_statements(side, change) for side in inner_bodies(statement))
                changed.append(core.If(statement.test, *sides))
            case core.Switch():
                cases = tuple(replace_statements(case, change) for case in statement.cases)
                changed.append(core.Switch(statement.value, cases))
            case core.Loop() | core.Block() | core.Watch():
                changed.append(
                    attrs.evolve(statement, body=replace_statements(statement.body, change))
                )
            case _:
                changed.extend(change(statement))
    return tuple(changed)
