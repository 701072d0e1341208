"""Finds the zone that a rule names outright, so that people can be told of it."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.model import Rules, Zone
from rulekit.check.terms import Lookup, Op, Term, Value, Var
from rulekit.check.types import ZONE


def zone_named(rules: Rules, term: Term) -> Zone | None:
    """The zone in `deck` or `me.hand`, or the first of a numbered row."""
    if isinstance(term, Op) and term.op == "contents":
        return zone_named(rules, term.args[0])
    if ZONE not in (term.type, term.type.item) or not isinstance(term, Value | Lookup):
        return None
    values = [term.value] if isinstance(term, Value) else term.table.values()
    places = (place for one in values for place in (one if isinstance(one, tuple) else [one]))
    numbers = (place for place in places if isinstance(place, int))
    zones = [found[0] for found in map(rules.zone_at, numbers) if found]
    return zones[0] if len({zone.declared_name for zone in zones}) == 1 else None


def where_the_last_goes(rules: Rules, selection: actions.Select) -> str:
    """`on top` or `at the bottom`, if all that its block does is to put the picks on a pile."""
    bound = {one.var: one.value for one in selection.body if isinstance(one, actions.Bind)}
    rest = [one for one in selection.body if not isinstance(one, actions.Bind)]
    if not (selection.in_order and len(rest) == 1 and isinstance(rest[0], actions.EachPiece)):
        return ""

    def meant(term: Term) -> Term:
        return bound.get(term, term) if isinstance(term, Var) else term

    binder, put = rest[0].binders[0], rest[0].body[0]
    if meant(binder.source) is not selection.picks or not isinstance(put, actions.Put):
        return ""
    zone = zone_named(rules, meant(put.where))
    return "" if not (zone and zone.ordered) else "at the bottom" if put.under else "on top"
