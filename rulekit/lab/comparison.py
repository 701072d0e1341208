"""Plays two sets of rules on the same seeds, and says what differs by more than luck."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from rulekit.game import Game
from rulekit.game.moves import spoken
from rulekit.game.words import Json
from rulekit.lab.bench import FRESH, Match, Progress, check_count, extended, open_bench
from rulekit.lab.budget import Players, plan_budget
from rulekit.lab.changes import rule_changes
from rulekit.lab.estimates import RISK, Sample, detectable, difference
from rulekit.lab.samples import Played, headlines, judge_targets, targets_of
from rulekit.lab.targets import quantities

_FIRST_LOOK, _MOST_LOOKS = 20, 30


def compare(
    game: Game,
    other: Game,
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    same_seeds: bool = True,
) -> Json:
    """What `rulekit compare --json` prints. Differences are `other` less `game`."""
    steps = _compare(game, other, games, players, seed, jobs, cluster, progress, None, same_seeds)
    return deque(steps, maxlen=1)[0]


def compare_stream(
    game: Game,
    other: Game,
    games: int | None = None,
    *,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Iterator[Json]:
    """`compare`'s result again and again, as `games` grows towards `planned`.

    Stopping at the first look that shows a change would find many that are not there. So until
    the last result, which is `compare`'s own, the verdict is "running" and nothing is `changed`.
    Raises `rulekit.bots.Cancelled` soon after `cancelled()` turns true.
    """
    return _compare(game, other, games, players, seed, jobs, None, None, cancelled, True, True)


def _compare(
    game: Game,
    other: Game,
    games: int | None,
    players: Players,
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    progress: Progress | None,
    cancelled: Callable[[], bool] | None,
    same_seeds: bool,
    streams: bool = False,
) -> Iterator[Json]:
    check_count("--games", games)
    for one in (game, other):
        targets_of(one.rules)
    budget = plan_budget(game, players)
    # Both get the same bots, or a difference between the bots would pass for one in the rules.
    bots = budget.bots
    others = bots if len(bots) == len(other.players) else bots[:1] * len(other.players)
    planned = games or budget.games(1 + plan_budget(other, others).effort / budget.effort)
    # The two take turns, a slice at a time, so that Ctrl-C leaves the same games of each.
    slices, done = list[Match](), 0
    while done < planned:
        count = min(max(min(done, planned // _MOST_LOOKS), _FIRST_LOOK), planned - done)
        start = done if same_seeds else done + FRESH
        slices += Match(game, bots, count, done), Match(other, others, count, start)
        done += count
    changes, played = rule_changes(game, other), list[Played]()

    def report(*, is_final: bool) -> Json:
        return {
            "before": {"name": game.name, "file": game.source.file},
            "after": {"name": other.name, "file": other.source.file},
            "planned": planned,
            "seed": bench.seed,
            "players": [str(bot) for bot in bots],
            "interrupted": bench.interrupted,
            "changes": changes,
            **_differences(extended(*played[::2]), extended(*played[1::2]), is_final=is_final),
        }

    with open_bench(seed, jobs, cluster, progress, cancelled) as bench:
        while streams and len(played) + 2 < len(slices):
            played += bench.play("Playing both", slices[len(played) :][:2])
            yield report(is_final=False)
        played += bench.play("Playing both", slices[len(played) :])
    for before, after in zip(bench.cut_short[::2], bench.cut_short[1::2], strict=False):
        if before.results.games == after.results.games:
            played += before, after
    if not played:
        raise KeyboardInterrupt  # there is nothing to report
    yield report(is_final=True)


def _differences(before: Played, after: Played, *, is_final: bool) -> Json:
    main, moves = _paired_samples(before, after)
    # Half the risk goes to the few main figures, so that a hundred moves do not drown them.
    families = [(name, one) for name, one in (("game", main), ("moves", moves)) if one]
    metrics = [
        _metric(name, group, *pair, RISK / len(families) / len(family), is_final)
        for group, family in families
        for name, pair in family.items()
    ]
    verdict = "changed" if any(metric["changed"] for metric in metrics) else "no change found"
    targets = _target_moves(before, after, {spoken(one["name"]): one for one in metrics})
    ways = {target["direction"] for target in targets} & {"towards", "away"}
    return {
        "games": before.results.games,
        "verdict": verdict if is_final else "running",
        "metrics": metrics,
        "targets": targets,
        "direction": "mixed" if len(ways) > 1 else next(iter(ways), None),
    }


Pairs = dict[str, tuple[Sample, Sample]]


def _paired_samples(before: Played, after: Played) -> tuple[Pairs, Pairs]:
    old, new = quantities(before.rules), quantities(after.rules)
    wanted = [one for side in (after, before) for _, one in targets_of(side.rules)]
    main: Pairs = {}
    for key in dict.fromkeys(spoken(one.name) for one in (*headlines(after), *wanted)):
        if key in old and key in new and old[key].is_share == new[key].is_share:
            main[new[key].name] = before.sample(old[key]), after.sample(new[key])
    was, now, never = before.moves(), after.moves(), np.zeros(before.results.games)
    return main, {
        name: (Sample(was.get(name, never)), Sample(now.get(name, never)))
        for name in {**was, **now}
        if name not in main
    }


def _metric(
    name: str, group: str, before: Sample, after: Sample, risk: float, is_final: bool
) -> Json:
    found = difference(before, after, risk)
    return {
        "name": name,
        "group": group,
        "is_share": before.is_share,
        "before": before.estimate().value if before.size else None,
        "after": after.estimate().value if after.size else None,
        "before_interval": _interval(before),
        "after_interval": _interval(after),
        **found.data("difference"),
        "changed": is_final and (found.low > 0 or found.high < 0),
        "detectable": min(detectable(found, risk), 1.0 if before.is_share else np.inf),
    }


def _interval(sample: Sample) -> list[float] | None:
    estimate = sample.estimate() if sample.size else None
    return [estimate.low, estimate.high] if estimate else None


def _target_moves(before: Played, after: Played, metrics: dict[str, Json]) -> list[Json]:
    """The newer rules' targets, or the older ones' if they have none, held against both."""
    old, new = quantities(before.rules), quantities(after.rules)
    targets = [
        (target, key)
        for target, quantity in targets_of(after.rules) or targets_of(before.rules)
        if (key := spoken(quantity.name)) in new
    ]
    now = judge_targets(after, [(target, new[key]) for target, key in targets])
    shared = [(target, key) for target, key in targets if key in old and key in metrics]
    judged = judge_targets(before, [(target, old[key]) for target, key in shared])
    was = {key: one["status"] for (_, key), one in zip(shared, judged, strict=True)}
    return [
        one | {"status_before": was.get(key), "direction": _direction(one, metrics.get(key))}
        for (_, key), one in zip(targets, now, strict=True)
    ]


def _direction(target: Json, metric: Json | None) -> str | None:
    """None where no change was found; "within" for one that stays in the range."""
    if not (metric and metric["changed"]):
        return None
    low, high = target["wanted"]
    was, now = (
        max(0 if low is None else low - value, 0 if high is None else value - high, 0)
        for value in (metric["before"], metric["after"])
    )
    return "within" if was == now == 0 else "towards" if now < was else "away"
