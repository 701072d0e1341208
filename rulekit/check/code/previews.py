"""Checks `afterwards(value)`, and ties each one to the move whose condition it is in."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from rulekit.check.actions import Guard
from rulekit.check.code.calls import Call
from rulekit.check.terms import (
    MISTAKE,
    Apply,
    Binder,
    Let,
    Op,
    Term,
    Var,
    has_preview,
    query,
    with_parts,
)


def afterwards(call: Call) -> Term:
    """As yet it belongs to no move, since a definition may serve several."""
    if not call.scope.previews:
        message = "Only a move's `only if` or `if possible` may use `afterwards`."
        fix = "Put the test there. In `do`, the lines after a change already see it."
        return call.scope.fail(call.at, "not-allowed-here", message, fix)
    value = call.args[0]
    return MISTAKE if value.type.is_unknown else Op(value.type, "afterwards", (value,), call.at)


def tied(term: Term, move: tuple[Term, ...]) -> Term:
    """Gives each `afterwards` more values: the move's index, `me`, and what is chosen."""
    if not has_preview(term):
        return term
    if isinstance(term, Apply) and has_preview(term.formula.body):
        body = tied(term.formula.body, move)
        given = [(Var(arg.type, "given"), tied(arg, move)) for arg in term.args]
        for name, (own, _) in zip(term.formula.parameters, given, strict=True):
            body = Let(body.type, name, own, body)
        for own, value in given:
            body = Let(body.type, own, _as_it_is(value), body)
        return body
    term = with_parts(term, lambda part: tied(part, move))
    if isinstance(term, Op) and term.op == "afterwards":
        return evolve(term, args=(*term.args, *move))
    if isinstance(term, Let) and has_preview(term.body):
        return evolve(term, value=_as_it_is(term.value))
    return term


def _as_it_is(value: Term) -> Term:
    """A list that is named before the move must not follow what the move does to it."""
    if value.type.item is None:
        return value
    item = Var(value.type.item, "item")
    return query(item, Binder(item, value))


def previews_last(guards: Iterable[Guard]) -> list[Guard]:
    """A move's `do` may count on its other conditions, so those are asked first."""
    return sorted(guards, key=lambda guard: has_preview(guard.test))
