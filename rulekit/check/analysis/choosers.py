"""Finds the names whose pieces a player has chosen."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.model import Rules
from rulekit.check.terms import Term, Var


def choosers(rules: Rules) -> dict[Term, Term]:
    """For each name that holds what was chosen, or one item of that: who chose it."""
    found: dict[Term, Term] = {
        name: move.routine.parameters[0]
        for move in rules.moves
        for name in move.routine.parameters[1:]
    }
    for action in rules.actions():  # a name is given before it is used
        if isinstance(action, actions.Select):
            found[action.picks] = action.player
        elif isinstance(action, actions.Ask):
            found |= {binder.var: action.player for binder in action.binders}
        elif isinstance(action, actions.Bind):
            _hand_on(found, action.value, action.var)
        elif isinstance(action, actions.For):
            for binder in action.binders:
                _hand_on(found, binder.source, binder.var)
    return found


def _hand_on(found: dict[Term, Term], source: Term, name: Var) -> None:
    if source in found and not name.changes:
        found[name] = found[source]
