"""Who wins together, and what a result is worth to them."""

from __future__ import annotations

import math

import numpy as np
from attrs import frozen

from rulekit.bots import Detail
from rulekit.check.model import Rules
from rulekit.lab.measuring.reach import largest_step
from rulekit.lab.measuring.targets import ORDINALS, Quantity

_FEWEST_DECIDED = 30  # games, before seats that always fared alike are taken for a team


@frozen
class Sides:
    teams: tuple[tuple[int, ...], ...]  # of seats, from 0; a seat with no partner is a team of one
    stake: float  # where stakes count, the usual size of one; else 0
    largest_stake: float

    @property
    def is_cooperative(self) -> bool:
        """Whether one plays alone, or all play together."""
        return len(self.teams) == 1

    @property
    def scale(self) -> float:
        """What a point between two sides comes to here, where more share the wins."""
        return 1.0 if self.stake else min(2 / len(self.teams), 1.0)

    @property
    def step(self) -> float:
        """The most that one game can add to the mean of the teams' points."""
        return (self.largest_stake / self.stake if self.stake else 1.0) / len(self.teams)

    def quantity(self, seat: int) -> Quantity:
        """That by which a seat is judged: its stakes, or its share of decided games."""
        if self.stake:
            return Quantity(f"{ORDINALS[seat]} seat stakes", "stakes", index=seat)
        return Quantity(f"{ORDINALS[seat]} seat wins", "seat", True, seat)


def find_sides(rules: Rules, games: Detail) -> Sides:
    """Seats are a team if they had the same result in every one of these random games."""
    returns, seats = np.array(games.returns), range(len(rules.players))
    stake = largest = 0.0
    if rules.has_stakes:
        stake = max(math.sqrt(float(np.mean(returns.astype(float) ** 2))), 1.0)
        terms = [one.stakes.body for one in rules.endings if one.stakes]
        largest = max(largest_step(rules, terms), stake)
    if rules.is_cooperative:
        return Sides((tuple(seats),), stake, largest)
    winners = np.asarray(games.winners)
    results = returns if stake else winners >> np.arange(len(seats))[:, None] & 1
    is_known = np.count_nonzero(results.any(axis=0)) >= _FEWEST_DECIDED
    teams: dict[object, list[int]] = {}
    for seat, row in enumerate(results):
        # Seats that always lose are alike too, but no team.
        teams.setdefault(row.tobytes() if is_known and row.max() > 0 else seat, []).append(seat)
    return Sides(tuple(map(tuple, teams.values())), stake, largest)


def team_name(rules: Rules, team: tuple[int, ...]) -> str:
    *others, last = (rules.players[seat].name for seat in team)
    return f"{', '.join(others)} and {last}" if others else last
