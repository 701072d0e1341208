"""Trains a bot now, and reports how that went as plain data."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from rulekit.bots.bot import Bot
from rulekit.bots.learning.cache import keep_model
from rulekit.bots.learning.matches import score_against
from rulekit.bots.learning.prizes import prizes
from rulekit.bots.learning.training import Training, train_model
from rulekit.bots.readiness import Progress
from rulekit.bots.runner import Runner
from rulekit.game import Game

_POINTS = 5  # on the curve
_MATCH_EFFORT = 4e8  # for each match
_FEWEST_GAMES, _MOST_GAMES = 40, 1000
_VARIED = 0.01  # the temperature in the matches, so that their games differ


def train_and_report(
    game: Game, games: int | None, seed: int, jobs: int | None, progress: Progress | None
) -> dict[str, Any]:
    """What `rulekit train --json` prints. From now on `trained` is this bot."""
    began = time.perf_counter()
    training = train_model(game, games, seed, jobs, progress)
    seconds = time.perf_counter() - began
    model = evolve(training.checkpoints[-1], is_usual=not (games or seed))
    path = keep_model(game, model)
    native, has_learned = game.on_engine("native"), training.stopped != "no choices"
    points = model.features(native).win_size
    return {
        "name": game.name,
        "games": model.games,
        "seconds": seconds,
        "seed": seed,
        "stopped": training.stopped,
        "stakes": game.rules.has_stakes,
        "cooperative": game.rules.is_cooperative,
        "curve": list(_curve(native, training, jobs, progress)) if has_learned else [],
        "prizes": prizes(native, Bot("trained", model=model), points) if has_learned else [],
        "cache": path and str(path),
    }


def _curve(
    game: Game, training: Training, jobs: int | None, progress: Progress | None
) -> Iterator[dict[str, Any]]:
    """The last few checkpoints, each against the simple bots and against the one before it."""
    games = int(min(max(_MATCH_EFFORT / training.effort, _FEWEST_GAMES), _MOST_GAMES))
    models = [evolve(one, temperature=_VARIED) for one in training.checkpoints]
    pairs = list(zip([None, *models], models, strict=False))[-_POINTS:]
    with Runner(jobs) as runner:
        for done, (earlier, model) in enumerate(pairs):
            if progress:
                progress("Testing", 3 * games * done, 3 * games * len(pairs))
            others = {
                "random": Bot("random"),
                "greedy": Bot("greedy"),
                "earlier": earlier and Bot("trained", model=earlier),
            }
            bot = Bot("trained", model=model)
            yield {
                "games": model.games,
                **{
                    name: one and _score(runner, game, bot, one, games)
                    for name, one in others.items()
                },
            }


def _score(runner: Runner, game: Game, bot: Bot, other: Bot, games: int) -> dict[str, float]:
    score = score_against(runner, game, bot, other, games)
    low, high = score.value - score.margin, score.value + score.margin
    if not game.rules.has_stakes:
        low, high = max(low, 0.0), min(high, 1.0)
    return {
        "score": score.value,
        "low": low,
        "high": high,
        "even": score.even,
        "games": score.games,
    }
