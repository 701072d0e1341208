"""Holds a game's figures against its targets."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import RISK, Sample, detectable, games_for
from rulekit.lab.measuring.samples import figure_of, where
from rulekit.lab.measuring.targets import Quantity
from rulekit.syntax.declarations import Target

Samples = Callable[[Quantity], Mapping[str, Sample]]

_FINEST = 0.1  # of a margin: nearer than this to a target's end, more games are not worth playing
_WORST_FIRST = ("missed", "undecided", "met")


def ends_of(target: Target) -> tuple[float, float]:
    return (
        -np.inf if target.low is None else target.low,
        np.inf if target.high is None else target.high,
    )


def judge_targets(
    samples: Samples, targets: Sequence[tuple[Target, Quantity]], games: int, risk: float = RISK
) -> list[Json]:
    """`games` is how many main games were played. A catalog is judged by its worst entry."""
    judged = []
    for target, quantity in targets:
        each = samples(quantity)
        rows = {
            name: _judge(one, target, quantity, games, risk, len(each))
            for name, one in each.items()
        }
        worst = min(rows, key=lambda name: _rank(rows[name], target))
        missed = [name for name, row in rows.items() if row["status"] == "missed"]
        judged.append(
            rows[worst] | ({"entry": worst, "missed_by": missed} if len(rows) > 1 else {})
        )
    return judged


def _rank(row: Json, target: Target) -> tuple[int, float]:
    low, high = ends_of(target)
    return _WORST_FIRST.index(row["status"]), min(row["low"] - low, high - row["high"])


def _judge(
    sample: Sample, target: Target, quantity: Quantity, games: int, risk: float, entries: int
) -> Json:
    found, (low, high) = sample.estimate(risk), ends_of(target)
    # A catalog misses its target if any one entry does, so they share the risk of that.
    strict = sample.estimate(risk / entries)
    needed = None
    if low <= found.low and found.high <= high and sample.size:
        status = "met"
    elif sample.size and (strict.is_below(low) or strict.is_above(high)):
        status = "missed"
    else:
        status = "undecided"
        gap = min(abs(found.value - end) for end in (low, high))
        if sample.size and gap > _FINEST * found.margin:
            needed = games_for(games, detectable(found, risk), gap, found.lasting)
    return {
        **figure_of(quantity, sample, risk),
        "wanted": [target.low, target.high],
        "status": status,
        "games_needed": needed,
        **where(target.title.place),
    }
