"""Gives trained bots their weights before they play."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from attrs import evolve

from rulekit.bots.bot import Bot
from rulekit.game import Game

Progress: TypeAlias = Callable[[str, int, int], object]  # a stage, its games done, and its total


def is_untrained(bot: Bot) -> bool:
    return bot.kind == "trained" and bot.model is None


def ready(
    game: Game,
    bots: Iterable[Bot],
    jobs: int | None = None,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> tuple[Bot, ...]:
    """Trains first, if nothing is cached for these rules. Raises RuleError or Cancelled."""
    bots = tuple(bots)
    if not any(map(is_untrained, bots)):
        return bots
    from rulekit.bots.learning.cache import usual_model

    model = usual_model(game, jobs, progress, cancelled)
    return tuple(evolve(bot, model=model) if is_untrained(bot) else bot for bot in bots)
