"""Lowers a choice of several things: a decision for each, and one move in the log for them all."""

from __future__ import annotations

from collections.abc import Sequence

from rulekit.check import actions
from rulekit.check.analysis.zones import where_the_last_goes
from rulekit.check.terms import Term, Var
from rulekit.check.types import PLAYER
from rulekit.core import nodes as core
from rulekit.core.build import ONE, ZERO, both, do, either, expr, load, negate, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.choices.decisions import (
    add_decision,
    decide,
    names_needed,
    read_chosen,
    recalling,
    tell_move,
)
from rulekit.lower.choices.options import add_choice, list_options, write_option
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import each, list_of_values
from rulekit.lower.sites import Asked, Decision, Note, Picking, Problem
from rulekit.lower.statements.secrets import all_but

_MADE, _EMPTY = 1, 2  # a selection that a player made, and one that there was no need to ask for


def select(code: Code, action: actions.Select) -> None:
    unit, player = code.unit, code.required(action.player, Problem.NO_PLAYER)
    picks, picking = (
        code.names[action.picks],
        Picking(
            action.in_order,
            action.head is not None,
            bool(action.head),
            action.binders[0].var.name,
            where_the_last_goes(code.rules, action),
        ),
    )
    terms = [action.picks, *action.binders[0].terms, action.fault]
    needed = names_needed(code, terms)  # the run-time library counts on the picks being first
    decision = _declare(code, action, picking, needed)
    _, done, *skip = decision.choices
    number, taken = unit.decisions.index(decision) + 1, code.variable(0, "taken")
    has_begun = ONE if picking.has_head else load(picks)
    with code.loop(bounded=False) as leave, code.releasing(), code.block() as again:
        finish = core.Set(taken.name, expr(_MADE)), leave
        pass_over = core.Set(taken.name, expr(_EMPTY)), leave
        with code.when(_is_full(code, action)):
            code.branch(load(picks), finish)
            if not picking.has_head:
                code.branch(both(_is_known_empty(code, action), _is_whole(code, action)), pass_over)
        with code.when(has_begun):  # others cannot count its steps
            code.emit(do("count_untold", all_but(code, op("shl", 1, player))))
        code.emit(store(unit.register("asked"), list_of_values(code, map(code.value, needed))))
        with code.capture() as decided:
            chosen = unit.layout.at["CHOSEN"]
            code.branch(op("eq", load(chosen), done), finish)
            for one in skip:
                with code.when(op("eq", load(chosen), one)):
                    read_chosen(code, one, player, is_quiet=decision.is_quiet)
                    code.emit(leave)
            room = unit.layout.room_for(action.picks.type)
            code.emit(do("add_pick", picks, room, load(chosen + 1), code.site()))
            code.emit(again)
        decide(code, number, player, decided, [])
        code.emit(leave)  # nothing could be chosen, or the player is out
    with code.capture() as accepted:
        with code.when(op("eq", taken, _MADE)):
            _tell(code, action, picking, player)
        if not picking.has_head:
            site = unit.site(action.place, f"{code.title}: {action.verb}", "choice")
            code.emit(do("note_rule", site))
        code.run(action.body)
    with code.capture() as otherwise:
        code.run(action.otherwise)
    code.branch(taken, accepted, otherwise)


def _is_known_empty(code: Code, action: actions.Select) -> Expr:
    """With nothing to choose, a player is asked all the same if that would give a secret away."""

    def is_open(term: Term) -> bool:
        flows = code.unit.layout.secrecy.flows
        return not (code.rules.has_secrets and flows.is_secret(action, term))

    wants_none = op("le", code.value(action.most), 0) if is_open(action.most) else ZERO
    has_none = negate(load(code.held(action.source))) if is_open(action.source) else ZERO
    return either(wants_none, has_none)


def _is_full(code: Code, action: actions.Select) -> Expr:
    count = load(code.value(action.picks))
    return op("ge", count, op("min", code.value(action.most), load(code.held(action.source))))


def _is_whole(code: Code, action: actions.Select) -> Expr:
    """Whether the picks will do as they are."""
    has_enough = op("ge", load(code.value(action.picks)), code.value(action.least))
    return both(has_enough, negate(code.value(action.fault)))


def _tell(code: Code, action: actions.Select, picking: Picking, player: Expr) -> None:
    head, secrecy = action.head or (), code.unit.layout.secrecy
    secret = secrecy.flows.unspoken if code.rules.screens else ()
    unspoken = (at for at, name in enumerate((*head, action.binders[0].var)) if name in secret)
    names = (*head, action.picks)
    types = (PLAYER, *(name.type for name in names))
    note = Note("move", types, action.verb, unspoken=tuple(unspoken), picking=picking)
    tell_move(code, note, player, [*map(code.value, names)])


def _declare(
    code: Code, action: actions.Select, picking: Picking, needed: Sequence[Var]
) -> Decision:
    """Adds the decision, with the functions that list its options and describe it."""
    unit, start = code.unit, code.unit.layout.at["OPTIONS"]
    pick = add_choice(unit, action.verb, action.binders, goes_on=not action.is_exact)
    done, *skip = (add_choice(unit, verb, ()) for verb in ("done", "skip")[: 1 + action.optional])

    def lister(inner: Code, decider: Expr, at: core.Local) -> None:
        with recalling(inner, needed), inner.releasing():
            list_options(inner, pick, action.binders, (), action.player, decider, at)
            with inner.when(_is_whole(inner, action)):
                write_option(inner, at, [done])
            if skip:
                with inner.when(both(op("ne", at, start), negate(load(inner.value(action.picks))))):
                    write_option(inner, at, skip)

    def rows(inner: Code, items: Term) -> Expr:
        at = inner.variable(start, "at")
        each(inner, items, lambda item: write_option(inner, at, [pick, item]))
        return op("sub", at, start)

    def answer(inner: Code, asked: Expr) -> Expr:
        lists = {Asked.REST: action.binders[0].source, Asked.PICKS: action.picks}
        numbers = {Asked.LEAST: action.least, Asked.MOST: action.most, Asked.FAULT: action.fault}
        with recalling(inner, needed):
            for one, term in (lists | numbers).items():
                with inner.when(op("eq", asked, int(one))):
                    inner.emit(
                        core.Return(rows(inner, term) if one in lists else inner.value(term))
                    )
        return ZERO

    is_quiet = action in unit.layout.secrecy.quiet_choices
    decision = Decision(code.site(), action.prompt, (pick, done, *skip), False, is_quiet, picking)
    number = add_decision(code, decision, lister)
    unit.function(f"selection {number}", code.title, code.place, 1, answer)
    return decision
