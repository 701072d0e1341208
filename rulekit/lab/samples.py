"""Reads what a quantity came to in each game, and holds it against the game's targets."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from attrs import frozen

from rulekit.bots import Detail, Results, move_name
from rulekit.check.model import Rules
from rulekit.game.words import Json
from rulekit.lab.estimates import RISK, Estimate, Numbers, Sample, detectable, games_for
from rulekit.lab.targets import Quantity, check_targets, quantities
from rulekit.source import Place, Report
from rulekit.syntax.declarations import Target

_FINEST = 0.1  # of a margin: nearer than this to a target's end, more games are not worth playing


@frozen(eq=False)
class Played:
    """Games of one set of rules, with a row for each."""

    rules: Rules
    results: Results

    @property
    def detail(self) -> Detail:
        assert self.results.detail
        return self.results.detail

    def won(self, seat: int) -> Numbers:
        return _numbers(np.asarray(self.detail.winners) >> seat & 1)

    def decided(self) -> Numbers:
        """Games with a winner and, unless one plays alone, a loser."""
        winners, seats = np.asarray(self.detail.winners), len(self.rules.players)
        if seats == 1:
            return 1 - _numbers(self.detail.unfinished)
        return _numbers((winners != 0) & (winners != 2**seats - 1))

    def points(self, seat: int) -> Numbers:
        """1 for a win. A game that nobody wins is shared out, unless one plays alone."""
        seats = len(self.rules.players)
        unwon = _numbers(np.asarray(self.detail.winners) == 0)
        return self.won(seat) + unwon * (1 / seats if seats > 1 else 0.0)

    def moves(self) -> dict[str, Numbers]:
        """Each kind of move that was made, by its verb and the entry that it names."""
        return {
            move_name(self.rules, kind): _numbers(column)
            for kind, column in self.detail.moves.items()
        }

    def sample(self, quantity: Quantity) -> Sample:
        if quantity.kind == "seat":
            return Sample(self.won(quantity.index) * self.decided(), True, self.decided())
        if quantity.kind == "comebacks":
            return Sample(_numbers(self.detail.comeback) * self.decided(), True, self.decided())
        return Sample(_numbers(self._column(quantity)), quantity.is_share)

    def _column(self, quantity: Quantity) -> object:
        detail = self.detail
        match quantity.kind:
            case "wins":
                return self.won(quantity.index)
            case "draws":
                return (np.asarray(detail.winners) == 0) & (np.asarray(detail.unfinished) == 0)
            case "ending":
                return np.asarray(detail.ending) == quantity.index
            case "measure":
                return detail.measures[quantity.index]
            case "move":
                made = (
                    _numbers(column)
                    for kind, column in detail.moves.items()
                    if quantity.name in (kind[0], move_name(self.rules, kind))
                )
                return sum(made, np.zeros(self.results.games))
        return {
            "unfinished": detail.unfinished,
            "decisions": detail.decisions,
            "real choices": detail.choices,
            "lead changes": detail.lead_changes,
        }[quantity.kind]

    def figure(self, quantity: Quantity, risk: float = RISK) -> Json:
        """Its value is None where no game counts towards it."""
        sample = self.sample(quantity)
        found = {"name": quantity.name, "is_share": quantity.is_share}
        return found | sample.estimate(risk).data() | ({} if sample.size else {"value": None})


def _numbers(column: object) -> Numbers:
    return np.asarray(column, dtype=np.float64)


def headlines(played: Played) -> list[Quantity]:
    """What is worth reporting of any game."""
    left_out = ["move", "wins"]
    if not played.results.decisions.total:
        left_out += ["lead changes", "comebacks"]  # the lead is read only at decisions
    found = [one for one in quantities(played.rules).values() if one.kind not in left_out]
    seats = [one for one in found if one.kind == "seat"]
    # Of two seats, the second's share says nothing new.
    return [*(seats[:1] if len(seats) == 2 else seats), *(one for one in found if one not in seats)]


def where(place: Place) -> Json:
    return {"file": place.file, "line": place.line}


def targets_of(rules: Rules) -> list[tuple[Target, Quantity]]:
    """Raises RuleError for a target that makes no sense."""
    report = Report()
    targets = check_targets(rules, report)
    report.raise_errors()
    return targets


def ends_of(target: Target) -> tuple[float, float]:
    return (
        -np.inf if target.low is None else target.low,
        np.inf if target.high is None else target.high,
    )


def judge_targets(
    played: Played, targets: Sequence[tuple[Target, Quantity]], risk: float = RISK
) -> list[Json]:
    """The risk is for all the targets together."""
    return [_judge(played, *pair, risk / len(targets)) for pair in targets]


def _judge(played: Played, target: Target, quantity: Quantity, risk: float) -> Json:
    sample, (low, high) = played.sample(quantity), ends_of(target)
    found = sample.estimate(risk)
    needed = None
    if low <= found.low and found.high <= high:
        status = "met"
    elif found.high < low or high < found.low:
        status = "missed"
    else:
        status = "undecided"
        needed = _games_to_settle(played, found, (low, high), risk) if sample.size else None
    return {
        **played.figure(quantity, risk),
        "wanted": [target.low, target.high],
        "status": status,
        "games_needed": needed,
        **where(target.title.place),
    }


def _games_to_settle(
    played: Played, found: Estimate, ends: tuple[float, float], risk: float
) -> int | None:
    gap = min(abs(found.value - end) for end in ends)
    if gap <= _FINEST * found.margin:
        return None
    return games_for(played.results.games, detectable(found, risk), gap)
