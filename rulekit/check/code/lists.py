"""Checks `+` and `-` on lists, where a single thing stands for a list of that one."""

from __future__ import annotations

from typing import TypeAlias

from rulekit.check.analysis.constants import fold
from rulekit.check.code.convert import is_something, listed, need, need_list, unify
from rulekit.check.scope import Scope, operate
from rulekit.check.terms import Binder, Term, Var, query
from rulekit.check.types import NOTHING
from rulekit.source.nodes import Place

Side: TypeAlias = tuple[Term, Place]


def as_items(scope: Scope, side: Side, other: Term) -> Side:
    """A zone is one item beside a list of zones, and otherwise what it holds."""
    term, at = side
    if term.type != other.type.item and (items := listed(scope, term, at)):
        return items, at
    alone, one = operate("list", at, term), Var(term.type, "item")
    if term.type.may_be_nothing:
        return fold(query(one, Binder(one, alone, (is_something(one, at),)))), at
    return alone, at


def joined(scope: Scope, left: Side, right: Side, at: Place) -> Term:
    sides = [as_items(scope, left, right[0]), as_items(scope, right, left[0])]
    _, lists = unify(scope, sides, "Joined lists", mixing=True)
    return operate("join", at, *lists)


def without(scope: Scope, left: Side, right: Side, at: Place) -> Term:
    items = need_list(scope, *left)
    unwanted, place = as_items(scope, right, items)
    if items.type.item and items.type.item.item:
        return scope.fail(at, "wrong-type", "Lists of lists cannot be compared.")
    if items.type.item == NOTHING:
        return items
    return operate("without", at, items, need(scope, unwanted, items.type, place))
