"""Warns of an ending that several seats can reach at once, and that only the first then wins."""

from __future__ import annotations

from collections.abc import Iterator

from rulekit.check import actions
from rulekit.check.actions import Action
from rulekit.check.analysis.calls import Calls
from rulekit.check.model import Rules
from rulekit.check.terms import Formula, Read, mentions, row_of, walk
from rulekit.source import Report

_OF_PIECES = (actions.Put, actions.Make, actions.Remove, actions.Refit)


def warn_of_unfair_ties(rules: Rules, report: Report) -> None:
    """Round a simultaneous phase nobody is acting, so `me` is the first seat that fits."""
    changed = set(_changed_for_all(rules)) if rules.has_phases else set()
    for ending in rules.endings:
        when, winners = ending.when, ending.winners
        if when and winners and _is_personal(when) and _is_personal(winners):
            terms = walk(when.body, into_formulas=True)
            read = {one.stat if isinstance(one, Read) else row_of(one).reads for one in terms}
            if read & changed:
                report.warning(
                    winners.place,
                    "unfair-tie",
                    "With `together`, several players can meet this ending at once, and then it "
                    "is read for only one of them as `me`.",
                    "Name them all, as in `when: some p in players has p.score >= 10` with "
                    "`winners: p in players where p.score >= 10`, or rank them with `highest`.",
                )


def _is_personal(formula: Formula) -> bool:
    return mentions(formula.body, *formula.parameters)


def _changed_for_all(rules: Rules) -> Iterator[object]:
    """The stats, and `pieces`, that can change in a phase or while it is nobody's turn."""
    calls = Calls(rules)
    phases = tuple(one for one in rules.actions() if isinstance(one, actions.Together))
    between_turns = calls.reached(rules.routines[1].body, outside=actions.Turn)
    statements: list[Action] = [*calls.reached(phases), *between_turns]
    for action in statements:
        if isinstance(action, actions.Change):
            yield action.stat
        elif isinstance(action, actions.SetStatus):
            yield from (action.status.on, action.status.value)
        elif isinstance(action, _OF_PIECES):
            yield from ("pieces", "anything")
