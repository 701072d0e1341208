"""Works out, without playing, who sees into a zone."""

from __future__ import annotations

from collections.abc import Iterable

from rulekit.check.analysis.constants import Evaluator, Known, NotConstant
from rulekit.check.model import Zone
from rulekit.check.terms import Term, operands


def viewers(zone: Zone, owner: int, seats: Iterable[int]) -> tuple[set[int], bool]:
    """Who sees into a zone whatever the state of the game, and whether others ever might."""
    if zone.seen_by is None:
        return set(seats), False
    known: Known = dict.fromkeys(zone.seen_by.parameters, owner)

    def surely(players: Term) -> tuple[set[int], bool]:
        try:
            return set(Evaluator().value(players, known)), False
        except NotConstant:
            sides = operands(players, "if")
            return surely(sides[1])[0] & surely(sides[2])[0] if sides else set(), True

    return surely(zone.seen_by.body)
