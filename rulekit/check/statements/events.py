"""Checks `announce`, whose block reads the event's values as `before` triggers have left them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from rulekit.check import actions
from rulekit.check.actions import Actions
from rulekit.check.code.convert import need
from rulekit.check.code.formulas import fits_parameters
from rulekit.check.code.names import has_meaning
from rulekit.check.scope import Scope
from rulekit.check.terms import Var
from rulekit.syntax import tree


def announce(scope: Scope, node: tree.Announce, check_body: Callable[[Scope], Actions]) -> Actions:
    name, at = node.event.name, node.event.place
    scope.checker.used.add(name)
    args = [(scope.term(argument), argument.place) for argument in node.arguments]
    declared = [event.name.name for event in scope.checker.file.events]
    if name not in declared:
        message = f"There is no event `{name}` to announce."
        scope.unknown(node.event, message, declared, "Declare it under `events`.")
    wanted = scope.checker.events[name] if name in declared else ()
    fits = name in declared and fits_parameters(scope, name, [*dict(wanted)], len(args), at)
    inner, names = scope, []
    for position, (word, kind) in enumerate(wanted):
        for called in _names_for(scope, node, position, word):
            names.append((var := Var(kind, called), position))
            inner = inner.having(called, var)
    body = check_body(inner)
    if not fits:
        return ()
    values = (
        need(scope, term, kind, place)
        for (term, place), (_, kind) in zip(args, wanted, strict=True)
    )
    return (actions.Announce(node.place, name, tuple(values), tuple(names), body),)


def _names_for(scope: Scope, node: tree.Announce, position: int, word: str) -> list[str]:
    """What the block calls a value: its own name, if nothing else has that; and the local name
    that it was given by, if a trigger may change it."""
    event, read = node.event.name, set(names_in(node.body))
    names = [word] if word in read and not has_meaning(scope, word) else []
    given = node.arguments[position] if position < len(node.arguments) else None
    if given is None or word not in scope.checker.changed_values.get(event, ()):
        return names
    if isinstance(given, tree.Name) and given.name in read & scope.locals.keys():
        names.append(given.name)
    if node.body and not names:
        message = f"A `before {event}` trigger changes `{word}`, but this block does not read it."
        fix = f"Write `{word}` in the block, in place of this value."
        if has_meaning(scope, word):
            fix = "Name this value with `let`, and use that name both here and in the block."
        scope.checker.report.warning(given.place, "unused", message, fix)
    return names


def names_in(node: Any) -> Iterator[str]:
    if isinstance(node, tree.Name):
        yield node.name
    for part in tree.parts_of(node):
        yield from names_in(part)
