"""The balance report: every experiment on one game, as plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from rulekit.bots import Bot
from rulekit.check.model import Rules
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab import skill, worth
from rulekit.lab.bench import Match, Progress, check_count, open_bench
from rulekit.lab.budget import Players, plan_budget
from rulekit.lab.estimates import games_for
from rulekit.lab.findings import draw_conclusions
from rulekit.lab.samples import Played, headlines, judge_targets, targets_of, where
from rulekit.lab.targets import Quantity
from rulekit.lab.worth import Subject, Worth

_RANDOM_GAMES = 1000
_MOST_BARS = 40
_USES = ("offered", "chosen", "fired")


def balance(
    game: Game,
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    thorough: bool = False,
) -> Json:
    """What `rulekit balance --json` prints.

    `games` counts the main games, between equal bots. The other experiments grow with it.
    """
    check_count("--games", games)
    rules, targets = game.rules, targets_of(game.rules)
    budget = plan_budget(game, players)
    bots, taking_away = budget.bots, worth.SCREENING + worth.RETESTING * worth.MOST_RETESTS / 2
    games = games or budget.games(1 + skill.SHARE + taking_away * budget.names_entries)
    # Random play goes where good bots do not, so it tells the rare from the impossible.
    aimless = Match(game, [Bot("random")] * len(bots), _RANDOM_GAMES)
    played: Sequence[Played] = ()
    worths: Mapping[Subject, Worth] = {}
    ladder = None
    with open_bench(seed, jobs, cluster, progress) as bench:
        _, main = played = bench.play("Playing", [aimless, Match(game, bots, games)])
        offered = [one for one in _subjects(rules) if main.detail.offered[one.key]]
        worths = worth.measure_worths(bench, game, bots, main, offered, thorough)
        ladder = skill.measure_skill(bench, game, bots, main)
    if len(played := played or bench.cut_short) < 2:
        raise KeyboardInterrupt  # there is nothing to report
    random, main = played
    report = {
        "name": game.name,
        "file": game.source.file,
        "overrides": list(game.source.overrides),
        "games": main.results.games,
        "random_games": aimless.count,
        "seed": bench.seed,
        "players": [str(bot) for bot in bots],
        "interrupted": bench.interrupted,
        **_outcomes(main),
        "lengths": _lengths(main.detail.decisions),
        "skill": ladder,
        "entries": [_entry(one, main, random, worths) for one in _subjects(rules)],
        "board": _board(main),
        "targets": judge_targets(main, targets),
    }
    findings, questions = draw_conclusions(game, main, report)
    is_ok = all(target["status"] != "missed" for target in report["targets"])
    return {"ok": is_ok, "findings": findings, "questions": questions, **report}


def _outcomes(main: Played) -> Json:
    rules, results = main.rules, main.results
    seats = []
    for seat, player in enumerate(rules.players):
        found = main.sample(Quantity(player.name, "wins", True, seat)).estimate()
        seats.append(
            {
                "name": player.name,
                "wins": results.wins[seat],
                **found.data("win_rate"),
                "of_decided": main.figure(Quantity(player.name, "seat", True, seat)),
                "mean_return": results.returns[seat] / results.games,
            }
        )
    draws, unfinished = (
        main.figure(Quantity(kind, kind, True)) for kind in ("draws", "unfinished")
    )
    apart = ("seat", "draws", "unfinished", "ending")
    return {
        "seats": seats,
        "draws": {"count": results.draws, **draws},
        "unfinished": {"count": results.unfinished, **unfinished},
        "endings": [
            {"count": count, **main.figure(Quantity(ending.title, "ending", True, index))}
            for index, (ending, count) in enumerate(
                zip(rules.endings, results.endings, strict=True)
            )
        ],
        "metrics": [main.figure(one) for one in headlines(main) if one.kind not in apart],
    }


def _lengths(decisions: Sequence[int]) -> Json:
    """How many games lasted from `shortest + N * width` decisions to just under the next."""
    lengths = np.asarray(decisions)
    shortest = int(lengths.min())
    width = (int(lengths.max()) - shortest) // _MOST_BARS + 1
    width += width % 2 * (width > 1)  # or turn order would make the bars alternate
    counts = np.bincount((lengths - shortest) // width)
    return {"shortest": shortest, "width": width, "counts": counts.tolist()}


def _subjects(rules: Rules) -> list[Subject]:
    return [
        Subject(entry, level)
        for entry in rules.entries
        for level in (range(1, entry.top_level + 1) if entry.top_level > 1 else [0])
    ]


def _entry(subject: Subject, main: Played, random: Played, worths: Mapping[Subject, Worth]) -> Json:
    entry, found = subject.entry, worths.get(subject)
    own, aimless = (
        {use: getattr(played.detail, use)[subject.key] for use in _USES}
        for played in (main, random)
    )
    row = {
        "name": entry.name,
        "title": entry.title,
        "catalog": entry.catalog,
        "level": subject.level or None,
        **where(entry.place),
        **{use: own[use] / main.results.games for use in _USES},
        "seen": {use: own[use] + aimless[use] for use in _USES},
        "ingredient": worth.is_ingredient(entry, main),
        "dominant": bool(found and found.is_dominant),
        "worth": None,
        "games_needed": None,
    }
    if found:
        row["worth"] = {**found.estimate.data(), "games": found.games, "typical": found.typical}
        if found.estimate.margin > worth.KNOWN:
            row["games_needed"] = games_for(found.games, found.estimate.margin, worth.KNOWN)
    return row


def _board(main: Played) -> list[list[float]]:
    """Pieces put on each cell in a game, by rows from the bottom."""
    grid = main.rules.grid
    arrivals = np.asarray(main.detail.arrivals, dtype=float) / main.results.games
    return list(arrivals.reshape(grid.rows, grid.columns).tolist())
