"""Which kinds of piece can have a flag that only their entries and standing effects give."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import Action, actions_in
from rulekit.check.model import Rules
from rulekit.check.terms import Stat


def _writes(action: Action, stat: Stat) -> bool:
    if isinstance(action, actions.Make):
        return any(given is stat for given, _ in action.stats)
    return isinstance(action, actions.Change) and action.stat is stat


def kinds_with(rules: Rules, stat: Stat) -> list[int] | None:
    """The only kinds of piece for which a stat may be other than 0, or None if any may."""
    if stat not in rules.stats or stat.start or any(_writes(one, stat) for one in rules.actions()):
        return None
    kinds = {kind for (kind, _), value in stat.printed.items() if value}
    for source in rules.standings:
        for change in actions_in(source.body):
            if isinstance(change, actions.Change) and change.stat is stat:
                is_own = change.holder is source.parameters[0]
                if source.status or not source.ability.entries or not is_own:
                    return None
                kinds.update(source.ability.kinds)
    return sorted(kinds)
