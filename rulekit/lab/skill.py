"""Plays stronger bots against weaker ones, to tell skill from luck."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rulekit.bots import Bot
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.bench import Bench, Match
from rulekit.lab.estimates import clipped, games_for, mean
from rulekit.lab.samples import Played

SHARE = 1.0  # of the main games' work, in all
_SMALL_EDGE = 0.05  # of a win: less than this over random play is no skill to speak of
_RANDOM, _GREEDY = Bot("random"), Bot("greedy")
_DEEPER = 4
_FEWEST_SEEDS = 20


def measure_skill(bench: Bench, game: Game, bots: Sequence[Bot], main: Played) -> Json:
    """The stronger bot takes each seat in turn, on the same seeds; the weaker has the others."""
    seats, games = len(bots), main.results.games
    bot = next((one for one in bots if one.kind == "mcts"), Bot("mcts", 16))
    deeper = Bot("mcts", (bot.simulations or 1) * _DEEPER)
    # Each with its games per main game. The second settles whether there is skill at all.
    ladder = [(_GREEDY, _RANDOM, 0.1), (bot, _RANDOM, 0.4), (bot, _GREEDY, 0.1), (deeper, bot, 0.2)]
    matches = []
    for stronger, weaker, part in ladder:
        seeds = max(int(games * part / seats), min(games, _FEWEST_SEEDS))
        for seat in range(seats):
            table = [stronger if other == seat else weaker for other in range(seats)]
            matches.append(Match(game, table, seeds))
        matches.append(Match(game, [weaker] * seats, seeds if _needs_baseline(main) else 0))
    played = bench.play("Climbing the skill ladder", matches)
    rungs = [
        {"stronger": str(stronger), "weaker": str(weaker), **_rung(*played[at : at + seats + 1])}
        for at, (stronger, weaker, _) in zip(range(0, len(played), seats + 1), ladder, strict=True)
    ]
    test, needed = rungs[1], None
    edge, margin = test["score"] - test["even"], (test["high"] - test["low"]) / 2
    has_choices = any(any(one.detail.choices) for one in (main, *played))
    if not has_choices or test["high"] - test["even"] < _SMALL_EDGE:
        verdict = "no-skill"
    elif test["low"] > test["even"]:
        verdict = "skill"
    else:
        verdict = "undecided"
        needed = games_for(games, margin, max(edge, _SMALL_EDGE - edge))
    return {"verdict": verdict, "has_choices": has_choices, "games_needed": needed, "ladder": rungs}


def _needs_baseline(main: Played) -> bool:
    """With one winner a game, equal bots share the points evenly, and need not be played."""
    seats = range(len(main.rules.players))
    return len(seats) == 1 or not np.allclose(sum(main.points(seat) for seat in seats), 1)


def _rung(*played: Played) -> Json:
    *tables, level = played
    seats = len(tables)
    points = np.mean([table.points(seat) for seat, table in enumerate(tables)], axis=0)
    usual = np.full(len(points), 1 / seats)
    if level.results.games:
        usual = np.mean([level.points(seat) for seat in range(seats)], axis=0)
    even = float(usual.mean())
    found = clipped(mean(points - usual + even, step=1 / seats), 0, 1)
    return {"games": len(points) * seats, "even": even, **found.data("score")}
