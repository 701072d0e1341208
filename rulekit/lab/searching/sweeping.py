"""Maps how a game changes over the values of one or two of its numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import product, zip_longest
from math import prod

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.judging.findings import judged_targets
from rulekit.lab.measuring.samples import headlines
from rulekit.lab.measuring.study import Study
from rulekit.lab.measuring.targets import targets_of
from rulekit.lab.playing.bench import Progress, check_count, open_bench
from rulekit.lab.playing.budget import MINUTE, Players, choose_bots, game_effort, games_within
from rulekit.lab.playing.cluster import ClusterError
from rulekit.lab.searching.numbers import Value, number_named
from rulekit.lab.searching.points import Points, play_point, point_parts, usual_practice
from rulekit.source import RuleError, refuse_option

_MOST_POINTS = 400
_LEARNERS = 4
_FULLY_PRACTISED = 4  # points; with more, each has less practice, down to a quarter


def sweep(
    game: Game,
    vary: Mapping[str, Iterable[Value]],
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Json:
    """What `rulekit sweep --json` prints. Every point plays `games` games on the same seeds.

    A point where the rules fail has an `error` instead of figures.
    """
    check_count("--games", games)
    targets_of(game.rules)
    axes = {
        number_named(game, name).name: values if isinstance(values, range) else [*values]
        for name, values in vary.items()
    }
    if len(axes) not in (1, 2):
        fix = "Give `--vary NAME=A..B` once or twice. `rulekit tune` searches many at once."
        refuse_option("--vary", f"A sweep maps one or two numbers, not {len(axes)}.", fix)
    count = prod(map(len, axes.values()))
    if not 1 <= count <= _MOST_POINTS:
        message = f"A sweep has 1 to {_MOST_POINTS} points, and this one has {count:,}."
        refuse_option("--vary", message, "Take larger steps, as in `NAME=0..100:10`.")
    bots = choose_bots(game, players)
    settings = [dict(zip(axes, chosen, strict=True)) for chosen in product(*axes.values())]
    found: list[Study | RuleError] = []
    with open_bench(seed, jobs, cluster, progress) as bench:
        share = min(max(_FULLY_PRACTISED / count, 0.25), 1)
        practice = max(int(usual_practice(bench, game, bots) * share), 1)
        points = Points(bench, game, bots, practice, _LEARNERS)
        work = MINUTE / 2 / count / point_parts(game)
        games = games or games_within(work, game_effort(game, points.panel(game)))
        for number, values in enumerate(settings, 1):
            try:
                found.append(study := points.open(values, games))
                play_point(study, f"Point {number} of {count}", games)
            except ClusterError:
                raise
            except RuleError as error:
                found[number - 1 :] = [error]
    studies = [one for one in found if isinstance(one, Study) and one.slices]
    if not studies:
        failure = next((one for one in found if isinstance(one, RuleError)), None)
        raise failure if failure and not bench.interrupted else KeyboardInterrupt
    return {
        "name": game.name,
        "overrides": list(game.source.overrides),
        "games": games,
        "seed": bench.seed,
        "players": [str(bot) for bot in bots],
        "learners": studies[0].panel.learners,
        "practice": studies[0].panel.practice,
        "interrupted": bench.interrupted,
        "parameters": list(axes),
        "points": [_point(*pair) for pair in zip_longest(settings, found)],
    }


def _point(values: Mapping[str, Value], study: Study | RuleError | None) -> Json:
    point: Json = {"values": values, "games": 0, "metrics": [], "targets": [], "error": None}
    if isinstance(study, RuleError):
        point["error"] = next(str(d) for d in study.diagnostics if d.severity == "error")
    elif study and study.slices:
        point["games"] = study.main.results.games
        point["targets"] = judged_targets(study)
        names = ("name", "is_share", "value", "low", "high")
        figures = [*point["targets"], *map(study.main.figure, headlines(study.main))]
        point["metrics"] = [
            *{one["name"]: {name: one[name] for name in names} for one in figures}.values()
        ]
    return point
