"""Finds, without playing, the lines at which a secret could get out. Play must confirm each."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, actions_in, blocks_of, terms_of
from rulekit.check.analysis.flows import UNSEEN, Flows, may_be_among
from rulekit.check.terms import Op, Stat, Term, Var, mentions, walk
from rulekit.check.types import PIECE
from rulekit.source import Place

_MAY_DECIDE = (actions.Ask, actions.Takes, actions.Together, actions.Run, actions.RunEffect)


def told_then_hidden(flows: Flows) -> dict[Place, str]:
    """The rolls and choices that are told to all and then only hidden, each with where it goes."""
    hidden: dict[Place, str] = {}
    used_openly: set[str | Place | Var] = set()
    for action, setting in flows.settings.items():
        if found := _hidden_write(flows, action):
            terms, subject = found
            direct = {one.place for term in terms for one in walk(term) if isinstance(one, Op)}
            for source in flows.sources(action, *terms) - direct:
                if isinstance(source, Place) and not setting.is_announced:
                    hidden.setdefault(source, subject)
        elif isinstance(action, actions.Change | actions.Make | actions.Put | actions.Remove):
            used_openly |= flows.sources(action, *terms_of(action))
    return {place: subject for place, subject in hidden.items() if place not in used_openly}


def _hidden_write(flows: Flows, action: Action) -> tuple[list[Term], str] | None:
    """What a statement writes where some cannot see it, and the name of that."""
    rules = flows.rules
    match action:
        case actions.Make() if flows.may_hide(action.where):
            terms = [value for _, value in action.stats]
            subject = action.stats[0][0].name if terms else ""
            if not may_be_among(action.where, rules.declared_places):
                terms.append(action.kind)
            return terms + [action.where] * flows.may_screen(action.where), subject
        case actions.Put() if flows.may_screen(action.where):
            return [action.where], ""
        case actions.Change(stat=stat, way="=") if stat in rules.secret_stats or (
            stat.holder == "piece" and UNSEEN in flows.sources(action, action.holder)
        ):
            return [action.value], stat.name
    return None


def secret_deciders(flows: Flows) -> set[Place]:
    """The choices that are put, for all to see, to a player whom a secret has picked out."""
    return {
        action.place
        for action, at in flows.settings.items()
        if isinstance(action, actions.Ask)
        and not (at.is_private or at.is_announced)
        and flows.is_secret(action, action.player)
        # A piece that must be given up shows the secret anyway.
        and (action.optional or all(one.var.type != PIECE for one in action.binders))
    }


def secret_write(flows: Flows, stat: Stat) -> Place:
    """The first statement that lets a secret into a stat."""
    places = (
        action.place
        for action, at in flows.settings.items()
        if isinstance(action, actions.Change)
        and action.stat is stat
        and (at.is_unsure or flows.is_secret(action, action.value, action.holder))
    )
    return next(places, stat.place)


def kept_secrets(flows: Flows) -> Iterator[tuple[Var, Place]]:
    """The local names that hold a secret while somebody may decide."""

    def within(body: Actions) -> Iterator[tuple[Var, Place]]:
        for index, action in enumerate(body, 1):
            scope = body[index:] if isinstance(action, actions.Bind) else ()
            names = [action.var] if isinstance(action, actions.Bind) else []
            if isinstance(action, actions.Ask | actions.For):
                scope, names = action.body, [binder.var for binder in action.binders]
            for name in names:
                is_plain = not name.type.has_pieces
                if is_plain and flows.holds_secret(name) and _outlasts_a_decision(name, scope):
                    yield name, action.place
            for block in blocks_of(action):
                yield from within(block)

    for routine in flows.rules.routines:
        yield from within(routine.body)


def _outlasts_a_decision(name: Var, scope: Actions) -> bool:
    statements = list(actions_in(scope))
    first = next((at for at, one in enumerate(statements) if isinstance(one, _MAY_DECIDE)), None)
    if first is None:
        return False
    loops = any(isinstance(one, actions.While | actions.Repeat | actions.For) for one in statements)
    later = statements if loops else statements[first:]
    return any(mentions(term, name) for one in later for term in terms_of(one))
