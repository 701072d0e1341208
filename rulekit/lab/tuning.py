"""Searches the parameters' ranges for the smallest change that meets a game's targets."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence

import optuna
from attrs import Factory, define
from scipy.special import log_ndtr

from rulekit.bots import Bot
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.bench import (
    FRESH,
    Bench,
    Match,
    Progress,
    check_count,
    extended,
    open_bench,
    variant,
)
from rulekit.lab.budget import Players, plan_budget
from rulekit.lab.estimates import RISK, deviations
from rulekit.lab.samples import Played, ends_of, judge_targets, targets_of, where
from rulekit.lab.sweeping import Value, declared_values, parameter_named
from rulekit.source import RuleError, refuse_option
from rulekit.source.overrides import FILE as COMMAND_LINE

Change = tuple[tuple[str, Value], ...]  # only the parameters that differ from the file

TRIALS = 40
_FINALISTS = 4
_LOOKS = (3, 10, 30)  # times a trial's games, at each of which a confirmation may stop
_PLAUSIBLE = 1.5  # the most doubt, over that of the best trial, that a finalist may have
_LOOK_RISK = RISK / len(_LOOKS) / (_FINALISTS + 1)
_BROKEN = 1e9  # the doubt of values with which the rules fail


def tune(
    game: Game,
    games: int | None = None,
    *,
    vary: Mapping[str, Iterable[Value]] | None = None,
    trials: int = TRIALS,
    players: Players = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Json:
    """What `rulekit tune --json` prints. `games` is for each trial; no file is changed.

    The verdict comes from fresh seeds: "met"; "undecided", when every estimate is in its range
    but not every interval; or "missed", with the nearest values that were found. After Ctrl-C
    it is "interrupted", with the best values so far, which nothing has confirmed.
    """
    check_count("--games", games)
    check_count("--trials", trials)
    if not targets_of(game.rules):
        fix = "Add `targets`, such as `first seat wins: 45%..55%`."
        refuse_option(game.source.file, f"{game.name} has no targets to tune for.", fix)
    space = _space(game, vary)
    budget = plan_budget(game, players)
    games = games or budget.games(2 * TRIALS)
    with open_bench(seed, jobs, cluster, progress) as bench:
        search = _Search(bench, game, budget.bots, games, space)
        before = search.confirm(())
        change: Change = ()
        after = before
        if _verdict(before) != "met":
            search.explore(trials)
            change, after = search.choose(before)
    if bench.interrupted:
        before, change = search.so_far()
        after = before | {"targets": []} if change else before
    parameters = game.rules.parameters
    return {
        "name": game.name,
        "verdict": "interrupted" if bench.interrupted else _verdict(after),
        "values": dict(change),
        "changes": [
            {"name": name, "before": parameters[name].value, "after": value}
            | where(parameters[name].place)
            for name, value in change
        ],
        "targets": after["targets"],
        "targets_before": before["targets"],
        "games": after["games"],
        "trials": len(search.doubts),
        "trial_games": games,
        "seed": bench.seed,
        "players": [str(bot) for bot in budget.bots],
        "interrupted": bench.interrupted,
    }


def _space(game: Game, vary: Mapping[str, Iterable[Value]] | None) -> dict[str, Sequence[Value]]:
    rules = game.rules
    # A value that was asked for with --set stays as it is.
    fixed = {name for name, one in rules.parameters.items() if one.place.file == COMMAND_LINE}
    ranges = vary or {
        name: declared_values(one) for name, one in rules.parameters.items() if name not in fixed
    }
    space: dict[str, Sequence[Value]] = {}
    for name, values in ranges.items():
        if listed := values if isinstance(values, range) else sorted(values):
            space[parameter_named(rules, name).name] = listed
    if not space:
        fix = "Give one a range under `params`, as in `size: {value: 3, range: 1..5}`."
        refuse_option(game.source.file, f"{game.name} has no parameter that may be changed.", fix)
    return space


def _verdict(confirmation: Json) -> str:
    targets = confirmation["targets"]
    if all(target["status"] == "met" for target in targets):
        return "met"
    return "undecided" if all(map(_looks_met, targets)) else "missed"


def _looks_met(target: Json) -> bool:
    (low, high), value = target["wanted"], target["value"]
    return value is not None and (low is None or low <= value) and (high is None or value <= high)


def _doubt(played: Played) -> float:
    """Minus the log of the chance that every target is met. It allows for a trial's few games."""
    total = 0.0
    for target, quantity in targets_of(played.rules):
        found, (low, high) = played.sample(quantity).estimate(), ends_of(target)
        error = found.margin / deviations(RISK)
        total -= log_ndtr((found.value - low) / error) + log_ndtr((high - found.value) / error)
    return float(total)


def _confirmation(played: Played) -> Json:
    games, targets = played.results.games, targets_of(played.rules)
    judged = judge_targets(played, targets, _LOOK_RISK)
    # Doubt grows with the games played, and finalists stop at different looks.
    return {"games": games, "targets": judged, "doubt": _doubt(played) / games}


@define
class _Search:
    bench: Bench
    game: Game
    bots: Sequence[Bot]
    games: int
    space: dict[str, Sequence[Value]]
    doubts: dict[Change, float] = Factory(dict)
    checked: Played | None = None  # the rules as they are, on fresh seeds

    def change_to(self, values: Mapping[str, Value]) -> Change:
        now = self.game.rules.parameters
        return tuple(sorted(pair for pair in values.items() if pair[1] != now[pair[0]].value))

    def size(self, change: Change) -> float:
        """1 for each parameter that it touches, and up to 1 more for how far that moves."""
        now = self.game.rules.parameters
        size = 0.0
        for name, value in change:
            ends = self.space[name][0], self.space[name][-1], now[name].value
            size += 1 + abs(value - now[name].value) / (max(ends) - min(ends))
        return size

    def doubt(self, change: Change) -> float:
        """Every trial plays the same seeds, so that luck favours none of them."""
        if change not in self.doubts:
            match = Match(self.game, self.bots, self.games)
            played = self.bench.try_values(f"Trial {len(self.doubts) + 1}", match, dict(change))
            self.doubts[change] = _BROKEN if isinstance(played, RuleError) else _doubt(played)
        return self.doubts[change]

    def explore(self, trials: int) -> None:
        def objective(trial: optuna.Trial) -> float:
            # Whether to touch a parameter is a choice of its own, so small changes come up often.
            change = self.change_to(
                {
                    name: values[trial.suggest_int(name, 0, len(values) - 1)]
                    for name, values in self.space.items()
                    if trial.suggest_categorical(f"touch {name}", [False, True])
                }
            )
            return self.doubt(change) + self.size(change)

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=self.bench.seed % 2**32)
        study = optuna.create_study(sampler=sampler)
        untouched = {f"touch {name}": False for name in self.space}
        study.enqueue_trial(untouched)
        for name, values in self.space.items():  # first, each alone at the ends of its range
            for end in (0, len(values) - 1):
                study.enqueue_trial(untouched | {f"touch {name}": True, name: end})
        study.optimize(objective, n_trials=trials)
        for _ in range(trials):  # Optuna finds the neighbourhood, and this walks round it
            near = [*self.steps_on(min(self.doubts, key=self.doubts.__getitem__))]
            near += (one for change in self.plausible()[:2] for one in self.steps_back(change))
            if (change := next((one for one in near if one not in self.doubts), None)) is None:
                break
            self.doubt(change)

    def steps_on(self, change: Change) -> Iterator[Change]:
        """The change with one of its parameters a step up or down."""
        for name, value in change:
            at = self.space[name].index(value)
            for near in self.space[name][max(at - 1, 0) : at + 2]:
                yield self.change_to({**dict(change), name: near})

    def steps_back(self, change: Change) -> Iterator[Change]:
        """The change with one parameter put back: all the way, half of it, or one step."""
        for name, value in change:
            values, now = self.space[name], self.game.rules.parameters[name].value
            yield self.change_to({**dict(change), name: now})
            at, home = values.index(value), min(bisect_left(values, now), len(values) - 1)
            for index in ((at + home) // 2, at + (home > at) - (home < at)):
                yield self.change_to({**dict(change), name: values[index]})

    def plausible(self) -> list[Change]:
        """Smallest first."""
        changes = {one: doubt for one, doubt in self.doubts.items() if one and doubt < _BROKEN}
        limit = min(changes.values(), default=0) + _PLAUSIBLE
        near = [one for one, doubt in changes.items() if doubt <= limit]
        return sorted(near, key=lambda one: (self.size(one), changes[one]))

    def choose(self, before: Json) -> tuple[Change, Json]:
        """The smallest finalist that is confirmed; failing that, the best that can be said."""
        plausible = self.plausible()
        surest = sorted(plausible, key=self.doubts.__getitem__)[:1]
        results: dict[Change, Json] = {(): before}
        for change in dict.fromkeys([*plausible[: _FINALISTS - 1], *surest]):
            results[change] = self.confirm(change)
            if _verdict(results[change]) == "met":
                return change, results[change]
        likely = (one for one in results if _verdict(results[one]) == "undecided")
        change = next(likely, min(results, key=lambda one: results[one]["doubt"]))
        return change, results[change]

    def confirm(self, change: Change) -> Json:
        """On seeds that no trial saw. The risk is shared among all looks at all finalists."""
        game = variant(self.game, dict(change))
        stage = "Confirming on fresh seeds" if change else "Checking the rules as they are"
        played = None
        for look in _LOOKS:
            done = played.results.games if played else 0
            match = Match(game, self.bots, look * self.games - done, FRESH + done)
            (more,) = self.bench.play(stage, [match])
            played = extended(played, more) if played else more
            self.checked = self.checked if change else played
            found = _confirmation(played)
            statuses = {target["status"] for target in found["targets"]}
            if "missed" in statuses or statuses == {"met"}:
                break
        return found

    def so_far(self) -> tuple[Json, Change]:
        """After Ctrl-C: how the rules stand as they are, and the trial that did best."""
        played = self.checked or next(iter(self.bench.cut_short), None)
        if not played:
            raise KeyboardInterrupt  # there is nothing to report
        return _confirmation(played), min(self.doubts, key=self.doubts.__getitem__, default=())
