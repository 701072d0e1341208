"""Scores one bot against another, in a way that suits the kind of game."""

from __future__ import annotations

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from rulekit.bots.batches import Batch
from rulekit.bots.bot import Bot
from rulekit.bots.results import Results
from rulekit.bots.runner import Runner
from rulekit.game import Game

_DEVIATIONS = 1.96
_SEED = 1  # of the games, none of which is a game of practice


@frozen
class Score:
    """A share of wins, or mean stakes where the game has them."""

    value: float
    error: float  # the standard error of `value`
    even: float  # what a bot as good as the other would score
    gain_error: float  # the standard error of `value - even`
    games: int
    effort: int

    @property
    def margin(self) -> float:
        return _DEVIATIONS * self.error


def score_against(runner: Runner, game: Game, bot: Bot, other: Bot, games: int) -> Score:
    """The bot takes each seat in turn. Where all win together, each bot plays a whole table."""
    seats = len(game.players)
    if game.rules.is_cooperative:
        tables = [[bot] * seats, [other] * seats]
    else:
        tables = [[bot if one == seat else other for one in range(seats)] for seat in range(seats)]
    each = max(games // len(tables), 2)
    played = list(
        runner.run(Batch(game.recipe, one, _SEED, 0, each, detail=True) for one in tables)
    )
    points = np.array([_points(game, results) for results in played])  # by table, seat and game
    if game.rules.is_cooperative:
        own, usual = points[:, 0]
    else:
        own, usual = np.einsum("ssg->g", points) / seats, points.mean(axis=(0, 1))
    errors = [_error(one) for one in (own, own - usual)]
    effort = sum(results.effort for results in played)
    return Score(own.mean(), errors[0], usual.mean(), errors[1], each * len(tables), effort)


def _error(values: NDArray[np.float64]) -> float:
    """As if one more game had gone quite otherwise, so that it is never 0."""
    return float(np.sqrt(((values - values.mean()) ** 2).sum() + 1) / len(values))


def _points(game: Game, results: Results) -> NDArray[np.float64]:
    """By seat and game. Rivals share out a game that nobody wins."""
    assert results.detail
    if game.rules.has_stakes:
        return np.array(results.detail.returns, dtype=np.float64)
    seats, winners = len(game.players), np.array(results.detail.winners)
    won = (winners >> np.arange(seats)[:, None] & 1).astype(np.float64)
    return np.asarray(won if game.rules.is_cooperative else won + (winners == 0) / seats)
