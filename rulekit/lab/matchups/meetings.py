"""Plays each pair of decks in every seating, and tells the decks' edges from the seats'."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np
from attrs import Factory, define, evolve

from rulekit.bots.experiments import Experiment
from rulekit.game import Game
from rulekit.lab.measuring.estimates import RISK, Estimate, Numbers, Sample, clipped
from rulekit.lab.measuring.sides import Sides
from rulekit.lab.playing.bench import Bench, Match
from rulekit.lab.playing.panel import Panel

Pair = tuple[int, int]
_SLICES = (1 / 8, 1 / 2, 1)  # of the seeds, after each of which Ctrl-C leaves a fair report


@define
class Meetings:
    """Every seating of every pair plays the same seeds. Decks go by their entries' ids."""

    game: Game
    panel: Panel
    sides: Sides
    decks: Sequence[int]
    # By two decks and the sides that have them: a row of points for each side, a column a seed.
    points: dict[tuple[Pair, Pair], Numbers] = Factory(dict)
    seeds: int = 0
    unfinished: int = 0

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(self.decks, 2))

    @property
    def seatings(self) -> list[Pair]:
        """Any further sides draw their decks."""
        return list(permutations(range(len(self.sides.teams)), 2))

    @property
    def fair(self) -> float:
        """A side's score, if no seat has an edge."""
        return 0.5 if self.sides.stake else 1 / len(self.sides.teams)

    def play(self, bench: Bench, games: int) -> None:
        """About this many for each pair: as many in each seating, and by each learner."""
        unit = len(self.panel.tables)
        keys = [(pair, seating) for pair in self.pairs for seating in self.seatings]
        for share in _SLICES:
            rounds = math.ceil(share * games / unit / len(self.seatings))
            if not (count := rounds * unit - self.seeds):
                continue
            matches = [
                Match(self.game, self.panel, count, self.seeds, self._seated(*key)) for key in keys
            ]
            for key, played in zip(keys, bench.play("Playing", matches), strict=True):
                rows = np.array([played.points(team[0], self.sides) for team in self.sides.teams])
                self.points[key] = np.hstack([self.points.get(key, rows[:, :0]), rows])
                self.unfinished += played.results.unfinished
            self.seeds += count

    def _seated(self, pair: Pair, seating: Pair) -> Experiment:
        given = {self.sides.teams[side][0]: deck for side, deck in zip(seating, pair, strict=True)}
        return Experiment((), decks=tuple(given.get(at, 0) for at in range(len(self.game.players))))

    def _scores(self, deck: int, rival: int, side: int | None = None) -> Sample:
        """For each seed, a number whose mean is the deck's share of what the two won between them.

        With a `side`, only the games in which the deck sat there count.
        """
        order = 1 if (deck, rival) in self.pairs else -1
        rows = [
            points[list(seating[::order])]
            for (pair, seating), points in self.points.items()
            if pair[::order] == (deck, rival) and side in (None, seating[::order][0])
        ]
        own, theirs = np.mean(rows, axis=0)
        if self.sides.stake or len(self.sides.teams) == 2:
            return self._sample(0.5 + (own - theirs) / 2, len(rows))
        # A game that a third side won says nothing of these two.
        both = own + theirs
        shares = Sample(own, counted=both).influences() if both.any() else both + 0.5
        return self._sample(shares, len(rows) * max(both.mean(), 1 / len(both) ** 2))

    def _sample(self, values: Numbers, games: float) -> Sample:
        """`games` went into each value."""
        step = self.sides.step * len(self.sides.teams) / games
        return Sample(values, False, None, len(self.panel.tables), step, True)

    def _estimate(self, sample: Sample, risk: float) -> Estimate:
        found = sample.estimate(risk)
        return found if self.sides.stake else clipped(found, 0.0, 1.0)

    def score(self, deck: int, rival: int, risk: float = RISK, side: int | None = None) -> Estimate:
        """A deck is even with itself, once the seats are swapped, and so that is not played."""
        if deck == rival:
            return Estimate(0.5, 0.5, 0.5)
        return self._estimate(self._scores(deck, rival, side), risk)

    def overall(self, deck: int, risk: float = RISK) -> Estimate:
        """Its mean score against the other decks."""
        each = [self._scores(deck, rival) for rival in self.decks if rival != deck]
        values, step = np.mean([one.values for one in each], axis=0), max(one.step for one in each)
        return self._estimate(evolve(each[0], values=values, step=step / len(each)), risk)

    def seat(self, side: int, risk: float = RISK) -> Estimate:
        """A side's share of the points. It has had each deck equally often, so they cancel out."""
        rows = np.mean(list(self.points.values()), axis=0)
        values = self.fair + rows[side] - rows.mean(axis=0)
        return self._estimate(self._sample(values, len(self.seatings)), risk)
