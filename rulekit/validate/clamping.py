"""Warns of a change in `setup` that a stat's range undoes."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from rulekit.check import actions
from rulekit.check.analysis.calls import Calls
from rulekit.game import Game
from rulekit.lower.sites import CLAMPED
from rulekit.source import Report, RuleError

_DEALS = 4  # what is lost in only some of them is taken to be meant


def warn_of_clamped_setup(game: Game, report: Report) -> None:
    if not _may_be_clamped(game):
        return
    compiled, deals = game.compiled, Counter[int]()
    dealer = Game(game.source, report, compiled, "interpreter")  # quicker than compiling
    machine, reached = dealer.sessions.current().machine, compiled.layout.at["REACHED"]
    for seed in range(_DEALS):
        machine.write(reached, [0] * len(compiled.sites))
        with suppress(RuleError):  # the tests and the random games tell of that
            dealer.new_state(seed)
        deals.update(
            at for at, count in enumerate(machine.read(reached, len(compiled.sites))) if count
        )
    for site in (compiled.sites[at] for at, count in deals.items() if count == _DEALS):
        if site.starts == CLAMPED:
            message = (
                f"In `setup`, this would take `{site.rule}` outside its range, so it is cut short."
            )
            fix = f"Widen the `range` of `{site.rule}`, or use a number that fits."
            report.warning(site.place, "clamped-setup", message, fix)


def _may_be_clamped(game: Game) -> bool:
    for action in Calls(game.rules).reached(game.rules.routines[0].body):
        if isinstance(action, actions.Change) and action.stat.has_range:
            return True
        if isinstance(action, actions.Make) and any(stat.has_range for stat, _ in action.stats):
            return True
    return False
