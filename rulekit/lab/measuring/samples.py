"""Reads what a quantity came to in each game."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from rulekit.bots import Detail, Results, merge, move_name
from rulekit.bots.memory import LONGEST_LOGGED
from rulekit.check.model import Rules
from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import RISK, Numbers, Sample
from rulekit.lab.measuring.reach import largest_step
from rulekit.lab.measuring.sides import Sides
from rulekit.lab.measuring.targets import Quantity, quantities
from rulekit.source import Place

Whole = NDArray[np.int64]

_MOVE_EFFORT, _GAME_EFFORT = 2000, 20_000


def effort_of(results: Results) -> int:
    return results.effort + _MOVE_EFFORT * results.decisions.total + _GAME_EFFORT * results.games


@frozen
class Log:
    """A row for each move of the games that were logged."""

    games: Whole  # by their numbers
    seats: Whole  # from 0
    slots: Whole  # as in `Detail.slots`
    progress: Numbers  # how far through its game, from 0 to 1


@frozen(eq=False)
class Played:
    """Games of one set of rules. Every column that it gives is in the order of their numbers."""

    rules: Rules
    results: Results
    numbers: Whole  # of the games, in the order of `results`
    learners: int

    @classmethod
    def of(cls, rules: Rules, parts: Sequence[tuple[Results, range]], learners: int) -> Played:
        numbers = np.concatenate([np.asarray(one, dtype=np.int64) for _, one in parts])
        return cls(rules, merge([results for results, _ in parts]), numbers, learners)

    @property
    def detail(self) -> Detail:
        assert self.results.detail
        return self.results.detail

    @cached_property
    def _order(self) -> Whole:
        return np.argsort(self.numbers)

    def column(self, values: object) -> Numbers:
        return np.asarray(values, dtype=np.float64)[self._order]

    def log(self) -> Log:
        """The logged games come first."""
        words = np.asarray(self.detail.log, dtype=np.int64)
        lengths = np.minimum(self.detail.decisions, LONGEST_LOGGED)
        count = int(np.searchsorted(np.cumsum(lengths), len(words), "right"))
        games = np.repeat(np.arange(count), lengths[:count])
        moves = np.arange(len(words)) - (np.cumsum(lengths) - lengths)[games]
        progress = (moves + 0.5) / np.asarray(self.detail.decisions)[games]
        return Log(self.numbers[games], words % 16 - 1, words // 16, progress)

    def won(self, seat: int) -> Numbers:
        return self.column(np.asarray(self.detail.winners) >> seat & 1)

    def _unwon(self) -> tuple[Numbers, Numbers]:
        """The games that were drawn, and those that everyone lost."""
        detail = self.detail
        ended = (np.asarray(detail.winners) == 0) & (np.asarray(detail.unfinished) == 0)
        best = np.max(detail.returns, axis=0)
        is_lost = (best < 0) | (best == 0) & self.rules.has_no_draws
        return self.column(ended & ~is_lost), self.column(ended & is_lost)

    def decided(self) -> Numbers:
        """Games with a winner and a loser; where all play together, every finished game."""
        winners, seats = np.asarray(self.detail.winners), len(self.rules.players)
        if self.rules.is_cooperative:
            return 1 - self.column(self.detail.unfinished)
        return self.column((winners != 0) & (winners != 2**seats - 1))

    def points(self, seat: int, sides: Sides) -> Numbers:
        """1 for a win and 0 for a loss, or stakes on that scale. Rivals share out a draw."""
        if sides.stake:
            return 0.5 + self.column(self.detail.returns[seat]) / (2 * sides.stake)
        if sides.is_cooperative:
            return self.won(seat)
        drawn = self._unwon()[0] + self.column(self.detail.unfinished)
        return self.won(seat) + drawn / len(sides.teams)

    def moves(self) -> dict[str, Numbers]:
        """Each kind of move that was made, by its verb and the entry that it names."""
        moves = self.detail.moves.items()
        return {move_name(self.rules, kind): self.column(column) for kind, column in moves}

    def sample(self, quantity: Quantity) -> Sample:
        if quantity.kind in ("seat", "comebacks"):
            is_seat, decided = quantity.kind == "seat", self.decided()
            values = self.won(quantity.index) if is_seat else self.column(self.detail.comeback)
            return Sample(values * decided, True, decided, self.learners)
        values, is_signed = self._values(quantity), quantity.kind == "stakes"
        step = 1.0 if quantity.is_share else self._step(quantity)
        return Sample(values, quantity.is_share, None, self.learners, step, is_signed)

    def _step(self, quantity: Quantity) -> float:
        rules = self.rules
        if quantity.kind == "measure":
            return largest_step(rules, [rules.measures[quantity.index].body])
        stakes = [one.stakes.body for one in rules.endings if one.stakes]
        return largest_step(rules, stakes) if quantity.kind == "stakes" else 1.0

    def _values(self, quantity: Quantity) -> Numbers:
        detail = self.detail
        match quantity.kind:
            case "wins":
                return self.won(quantity.index)
            case "draws" | "losses":
                return self._unwon()[quantity.kind == "losses"]
            case "stakes":
                return self.column(detail.returns[quantity.index])
            case "ending":
                return self.column(np.asarray(detail.ending) == quantity.index)
            case "measure":
                return self.column(detail.measures[quantity.index])
            case "move":
                made = (
                    self.column(column)
                    for kind, column in detail.moves.items()
                    if quantity.name in (kind[0], move_name(self.rules, kind))
                )
                return sum(made, np.zeros(self.results.games))
        columns = {
            "unfinished": detail.unfinished,
            "decisions": detail.decisions,
            "real choices": detail.choices,
            "lead changes": detail.lead_changes,
        }
        return self.column(columns[quantity.kind])

    def figure(self, quantity: Quantity) -> Json:
        return figure_of(quantity, self.sample(quantity))

    def is_same_as(self, other: Played) -> bool:
        """Whether every game had the same choices and result, and the measures that both have."""
        own, theirs = (
            {
                one.title: column
                for one, column in zip(side.rules.measures, side.detail.measures, strict=True)
            }
            for side in (self, other)
        )
        names = ("trace", "decisions", "winners", "returns", "unfinished")
        return all(
            getattr(self.detail, one) == getattr(other.detail, one) for one in names
        ) and all(own[title] == theirs[title] for title in own.keys() & theirs)


def extended(*parts: Played) -> Played:
    numbers = np.concatenate([part.numbers for part in parts])
    return Played(parts[0].rules, merge([one.results for one in parts]), numbers, parts[0].learners)


def figure_of(quantity: Quantity, sample: Sample, risk: float = RISK) -> Json:
    """Its value is None where no game counts towards it."""
    found = {"name": quantity.name, "is_share": quantity.is_share}
    return found | sample.estimate(risk).data() | ({} if sample.size else {"value": None})


def headlines(played: Played) -> list[Quantity]:
    """What is worth reporting of any game."""
    rules = played.rules
    left_out = ["move", "wins", "worth", *["losses"] * (not played.results.losses)]
    if not played.results.decisions.total:
        left_out += ["lead changes", "comebacks"]  # the lead is read only at decisions
    if rules.is_cooperative:
        left_out += ["lead changes", "comebacks", *["seat"] * (len(rules.players) > 1)]
    found = [one for one in quantities(rules).values() if one.kind not in left_out]
    # Of two seats, the second's share says nothing new; nor do a team's stakes, seat by seat.
    is_one_enough = len(rules.players) == 2 or rules.is_cooperative
    seats = [one for one in found if one.kind in ("stakes", "seat")]
    first = [quantities(rules)["win rate"]] if rules.has_no_draws else []
    first += [one for one in seats if not (is_one_enough and one.index)]
    return [*first, *(one for one in found if one not in seats)]


def where(place: Place) -> Json:
    return {"file": place.file, "line": place.line}
