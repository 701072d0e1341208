"""Plays bots against one another, and gives the counts as plain data."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve

from rulekit.bots.batches import Batch, draw_seed, reuse, run_batch
from rulekit.bots.bot import Bot, seat_bots
from rulekit.bots.readiness import ready
from rulekit.bots.results import Sums, move_name
from rulekit.bots.runner import Runner
from rulekit.game import Game
from rulekit.source import refuse_option


def simulate(
    game: Game,
    games: int = 1000,
    players: str | Iterable[Bot | str] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> dict[str, Any]:
    """What `rulekit simulate --json` prints. `progress` is told how many more games are done.

    After Ctrl-C it gives the games finished so far, with `interrupted` true.
    """
    if games < 1:
        refuse_option("--games", f"Cannot play {games} games.", "Ask for at least 1.")
    if jobs is not None and jobs < 1:
        refuse_option("--jobs", f"Cannot play with {jobs} jobs.", "Ask for at least 1.")
    rules, bots = game.rules, seat_bots(players, len(game.players), game)
    seed = draw_seed() if seed is None else seed
    batch = Batch(game.recipe, ready(game, bots, jobs), seed, 0, games)
    reuse(game)
    results = run_batch(evolve(batch, count=0))  # compiles, before the clock starts
    began = time.perf_counter()
    try:
        with Runner(jobs) as runner:
            for part, _ in runner.parts([batch]):
                results += part
                if progress:
                    progress(part.games)
    except KeyboardInterrupt:
        pass
    played = max(results.games, 1)
    return {
        "games": results.games,
        "seed": seed,
        "players": [str(bot) for bot in bots],
        "wins": list(results.wins),
        "draws": results.draws,
        "losses": results.losses,
        "unfinished": results.unfinished,
        "returns": [total / played for total in results.returns],
        "endings": {one.title: n for one, n in zip(rules.endings, results.endings, strict=True)},
        "decisions": _spread(results.decisions),
        "moves": {move_name(rules, kind): count / played for kind, count in results.moves.items()},
        "measures": {
            one.title: _spread(sums)
            for one, sums in zip(rules.measures, results.measures, strict=True)
        },
        "seconds": time.perf_counter() - began,
        "interrupted": results.games < games,
    }


def _spread(sums: Sums) -> dict[str, float]:
    return {"mean": sums.mean, "sd": sums.sd}
