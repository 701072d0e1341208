"""Works out, without playing, who sees into a zone."""

from __future__ import annotations

from collections.abc import Iterable

from rulekit.check.analysis.constants import Evaluator, Known, NotConstant
from rulekit.check.model import Zone
from rulekit.check.terms import Formula, Term, operands


def viewers(zone: Zone, owner: int, seats: Iterable[int]) -> tuple[set[int], bool]:
    """Who sees into a zone whatever the state of the game, and whether others ever might."""
    return sure_viewers(zone.seen_by, owner, seats)


def sure_viewers(
    seen_by: Formula | None, owner: int, seats: Iterable[int]
) -> tuple[set[int], bool]:
    """The same, for any `seen by`."""
    if seen_by is None:
        return set(seats), False
    known: Known = dict.fromkeys(seen_by.parameters, owner)

    def surely(players: Term) -> tuple[set[int], bool]:
        try:
            return set(Evaluator().value(players, known)), False
        except NotConstant:
            sides = operands(players, "if")
            return surely(sides[1])[0] & surely(sides[2])[0] if sides else set(), True

    return surely(seen_by.body)
