"""Maps how a game changes over the values of one or two parameters."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import product, starmap, zip_longest
from math import prod

from rulekit.check.model import Parameter, Rules
from rulekit.game import Game
from rulekit.game.moves import spoken
from rulekit.game.words import Json
from rulekit.lab.bench import Match, Progress, check_count, open_bench
from rulekit.lab.budget import Players, plan_budget
from rulekit.lab.samples import Played, headlines, judge_targets, targets_of
from rulekit.source import RuleError, refuse_option, suggest

Value = int | bool

_MOST_POINTS = 400
_NUMBER = r"\s*(-?[0-9]{1,9})\s*"
_FLAGS = {"true": True, "false": False}


def parameter_named(rules: Rules, name: str) -> Parameter:
    known = {spoken(one.name): one for one in rules.parameters.values()}
    if spoken(name) not in known:
        fix = suggest(name, rules.parameters) or "A number can be varied once it is under `params`."
        refuse_option("--vary", f"{rules.name} has no parameter `{name}`.", fix)
    return known[spoken(name)]


def declared_values(parameter: Parameter) -> range | tuple[bool, bool]:
    """Empty for a number with no range."""
    if isinstance(parameter.value, bool):
        return False, True
    if parameter.low is None or parameter.high is None:
        return range(0)
    return range(parameter.low, parameter.high + 1, parameter.step)


def read_variations(rules: Rules, texts: Iterable[str]) -> dict[str, range | tuple[Value, ...]]:
    """Reads `NAME=A..B`, `NAME=A..B:STEP`, `NAME=A,B,C`, or `NAME` for its declared range."""
    found: dict[str, range | tuple[Value, ...]] = {}
    for text in texts:
        name, equals, given = text.partition("=")
        parameter = parameter_named(rules, name.strip())
        name = parameter.name
        if name in found:
            refuse_option("--vary", f"`{name}` is varied twice.", "Name each parameter once.")
        found[name] = _values(parameter, given) if equals else declared_values(parameter)
        if not found[name]:
            problem = f"`{given}` gives no values for" if equals else "There is no `range` for"
            fix = f"Write `--vary {name}=1..5`, `{name}=2..10:2` for steps of 2, or `{name}=1,3,9`."
            if isinstance(parameter.value, bool):
                fix = f"It is true or false, so `--vary {name}` tries both."
            refuse_option("--vary", f"{problem} `{name}`.", fix)
    return found


def _values(parameter: Parameter, text: str) -> range | tuple[Value, ...]:
    words = text.strip().lower().split(",")
    if isinstance(parameter.value, bool):
        flags = [_FLAGS.get(word.strip()) for word in words]
        return () if None in flags else tuple(dict.fromkeys(map(bool, flags)))
    if span := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::\s*([1-9][0-9]{{0,8}})\s*)?", text):
        return range(int(span[1]), int(span[2]) + 1, int(span[3] or parameter.step))
    if all(re.fullmatch(_NUMBER, word) for word in words):
        return tuple(sorted(set(map(int, words))))
    return ()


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
        parameter_named(game.rules, name).name: values if isinstance(values, range) else [*values]
        for name, values in vary.items()
    }
    if len(axes) not in (1, 2):
        fix = "Give `--vary NAME=A..B` once or twice. `rulekit tune` searches many at once."
        refuse_option("--vary", f"A sweep maps one or two parameters, not {len(axes)}.", fix)
    count = prod(map(len, axes.values()))
    if not 1 <= count <= _MOST_POINTS:
        message = f"A sweep has 1 to {_MOST_POINTS} points, and this one has {count:,}."
        refuse_option("--vary", message, "Take larger steps, as in `NAME=0..100:10`.")
    budget = plan_budget(game, players)
    games = games or budget.games(count)
    match = Match(game, budget.bots, games)
    settings = [dict(zip(axes, chosen, strict=True)) for chosen in product(*axes.values())]
    points, failures = [], []
    with open_bench(seed, jobs, cluster, progress) as bench:
        for number, values in enumerate(settings, 1):
            played = bench.try_values(f"Point {number} of {count}", match, values)
            if isinstance(played, RuleError):
                failures.append(played)
            points.append(_point(values, played))
    if len(failures) == count:
        raise failures[0]
    points += starmap(_point, zip_longest(settings[len(points) :], bench.cut_short))
    if not any(point["games"] for point in points):
        raise KeyboardInterrupt  # there is nothing to report
    return {
        "name": game.name,
        "games": games,
        "seed": bench.seed,
        "players": [str(bot) for bot in budget.bots],
        "interrupted": bench.interrupted,
        "parameters": list(axes),
        "points": points,
    }


def _point(values: Mapping[str, Value], played: Played | RuleError | None) -> Json:
    point: Json = {"values": values, "games": 0, "metrics": [], "targets": [], "error": None}
    if isinstance(played, RuleError):
        point["error"] = next(str(d) for d in played.diagnostics if d.severity == "error")
    elif played:
        targets = targets_of(played.rules)
        shown = dict.fromkeys([*(one for _, one in targets), *headlines(played)])
        point["games"] = played.results.games
        point["metrics"] = [played.figure(one) for one in shown]
        point["targets"] = judge_targets(played, targets)
    return point
