"""Checks `reset`, which puts stats back where they start."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import Action, Actions
from rulekit.check.code.convert import converted, listed, number
from rulekit.check.code.decks import deck_of
from rulekit.check.code.fields import start_of, subject_of
from rulekit.check.scope import Scope, negate, operate
from rulekit.check.statements.changes import for_either
from rulekit.check.terms import NO_VALUE, Binder, Read, Stat, Term, Value, Var
from rulekit.check.types import PIECE, Constant, Type, list_of
from rulekit.source.nodes import Place
from rulekit.syntax import tree


def _start(scope: Scope, stat: Stat, holder: Term, at: Place) -> Term:
    if stat.holder == "piece":
        return start_of(scope, stat, subject_of(holder, at))
    if by_deck := scope.rules.decks.starts.get(stat):

        def start(seat: int, deck: int) -> Constant:
            return by_deck.get(deck, stat.start_of(seat))

        deck = deck_of(scope, holder, at)
        return scope.lookup(("start", stat), stat.type, start, holder, deck)
    if stat.by_seat or stat.by_place:
        return scope.lookup(("start", stat), stat.type, stat.start_of, holder)
    return Value(stat.type, stat.start)


def reset(scope: Scope, node: tree.Reset) -> Actions:
    return for_either(scope.term(node.what), node.place, lambda term: _reset(scope, node, term))


def _reset(scope: Scope, node: tree.Reset, term: Term) -> Actions:
    at = node.place
    if isinstance(term, Read) and term.stat in scope.rules.stats:
        if term.stat.holder == "game":
            return (restart(scope, term.stat, term.holder, at),)
        holder = Var(Type(term.stat.holder), "holder")
        return actions.Bind(at, holder, term.holder), restart(scope, term.stat, holder, at)
    wanted = PIECE if listed(scope, term, at) is None else list_of(PIECE)
    found = converted(scope, term, wanted, at)
    if found is None:
        message = f"Only a stat or a piece can be reset, and this is {term.type}."
        fix = "Write it as `reset me.mana`, `reset card.health` or `reset card`."
        scope.fail(node.what.place, "wrong-type", message, fix)
        return ()
    piece = Var(PIECE, "piece")
    pieces = found if wanted.item else operate("list", at, found)
    is_there = negate(operate("==", at, piece, NO_VALUE), at)
    return (actions.For(at, (Binder(piece, pieces, (is_there,)),), _as_new(scope, piece, at)),)


def restart(scope: Scope, stat: Stat, holder: Term, at: Place) -> Action:
    return actions.Change(at, stat, holder, "=", _start(scope, stat, holder, at))


def _as_new(scope: Scope, piece: Var, at: Place) -> Actions:
    rules = scope.rules
    stats = [restart(scope, one, piece, at) for one in rules.stats if one.holder == "piece"]
    statuses = [one for one in rules.statuses.values() if one.on.holder == "piece"]
    return (
        *stats,
        *(actions.SetStatus(at, one, piece, "off", number(1), None) for one in statuses),
    )
