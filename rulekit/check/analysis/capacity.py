"""Works out how many pieces a game needs room for."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import Actions, Routine, actions_in
from rulekit.check.analysis.constants import Evaluator, Known, NotConstant
from rulekit.check.model import Rules
from rulekit.source import limits

_SPARE_PIECES = 100  # room in zones for pieces made after setup


def _makes(body: Actions) -> bool:
    return any(isinstance(action, actions.Make) for action in actions_in(body))


def _count(body: Actions, known: Known, evaluator: Evaluator) -> int:
    """The most pieces that a body makes itself. Raises NotConstant if that is not fixed."""
    total = 0
    for action in body:
        if isinstance(action, actions.Make):
            total += 1
        elif not _makes((action,)):
            continue
        elif isinstance(action, actions.For):
            total += sum(
                _count(action.body, row, evaluator) for row in evaluator.rows(action.binders, known)
            )
        elif isinstance(action, actions.Repeat):
            times = max(evaluator.value(action.times, known), 0)
            total += times * _count(action.body, known, evaluator)
        elif isinstance(action, actions.If):
            total += max(_count(side, known, evaluator) for side in (action.then, action.otherwise))
        else:
            raise NotConstant
    return total


def pieces_needed(rules: Rules) -> int:
    """Counts the pieces that setup makes, and adds room for more if anything else makes any."""
    setup: Routine = rules.routines[0]
    more = any(_makes(routine.body) for routine in rules.routines[1:])
    try:
        count = _count(setup.body, {}, Evaluator())
    except NotConstant:
        count, more = 0, True
    if more:
        off_board = rules.zones or rules.spaces
        count = min(
            count + rules.grid.size + 1 + (_SPARE_PIECES if off_board else 0),
            max(count, limits.MAX_PIECES),
        )
    return count
