"""Finds the names that may outlast their piece, and be read after another piece has been made.

A removed piece's number is given out again, so the game must be told of those, and of no others.
"""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, actions_in, blocks_of
from rulekit.check.analysis.calls import Calls
from rulekit.check.model import Lasting, Rules
from rulekit.check.terms import Var, walk
from rulekit.check.uses import terms_of

_Names = frozenset[Var]


def lasting_names(rules: Rules) -> Lasting | None:
    """None if no removed piece can be mistaken for a new one."""
    removes = any(isinstance(action, actions.Remove) for action in rules.actions())
    if not (removes and rules.corrected.names):
        return None
    finder = _Finder(rules)
    for routine in rules.routines:
        if routine in finder.making:
            finder.follow(routine.body, frozenset(routine.parameters), frozenset())
    in_play = finder.making - {rules.routines[0]}
    is_raised = any(trigger.routine in in_play for trigger in rules.triggers) or any(
        finder.makes(action) for action in rules.actions() if isinstance(action, actions.Announce)
    )
    values = [status.value for status in rules.statuses.values() if status.value]
    is_kept = rules.has_phases or any(one.type.has_pieces for one in (*rules.stats, *values))
    is_made_later = any(one.kind != "procedure" for one in in_play)
    is_previewed = any(move.routine in finder.making for move in rules.previewed_moves)
    if finder.found or is_raised or is_previewed or (is_kept and is_made_later):
        return Lasting(frozenset(finder.found), finder.making)
    return None


class _Finder:
    def __init__(self, rules: Rules) -> None:
        self._calls = Calls(rules)
        self.making = self._calls.leading_to(actions.Make)
        self.found: set[Var] = set()

    def makes(self, action: Action) -> bool:
        """Whether a piece may be made by this statement, or in its blocks."""
        return any(map(self._makes_itself, actions_in((action,))))

    def _makes_itself(self, action: Action) -> bool:
        called = self._calls.by(action)
        return isinstance(action, actions.Make) or not self.making.isdisjoint(called)

    def follow(self, body: Actions, known: _Names, stale: _Names) -> _Names:
        """`stale` is those of the `known` names since which a piece may have been made."""
        for action in body:
            is_loop = isinstance(action, actions.For | actions.Repeat | actions.While)
            comes_round = is_loop and self.makes(action)
            self._read(
                action, known if comes_round and isinstance(action, actions.While) else stale
            )
            binders = action.binders if isinstance(action, actions.For | actions.Ask) else ()
            inner = known | {binder.var for binder in binders}
            if isinstance(action, actions.Announce):
                inner |= {name for name, _ in action.names}
            if comes_round or self._makes_itself(action):
                stale = inner
            stale = stale.union(*(self.follow(one, inner, stale) for one in blocks_of(action)))
            if isinstance(action, actions.Bind):
                known |= {action.var}
        return stale

    def _read(self, action: Action, stale: _Names) -> None:
        read = (part for term in terms_of(action) for part in walk(term) if isinstance(part, Var))
        self.found.update(name for name in read if name in stale and name.type.has_pieces)
