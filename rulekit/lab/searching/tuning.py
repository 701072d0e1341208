"""Searches a game's numbers for the smallest change that meets its targets, and confirms it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

from attrs import define

from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.judging.advice import entry_numbers
from rulekit.lab.judging.targets import judge_targets
from rulekit.lab.measuring.estimates import RISK
from rulekit.lab.measuring.samples import where
from rulekit.lab.measuring.study import Study
from rulekit.lab.measuring.targets import targets_of
from rulekit.lab.playing.bench import Progress, check_count, open_bench
from rulekit.lab.playing.budget import MINUTE, Players, choose_bots, game_effort, games_within
from rulekit.lab.playing.panel import LEARNERS
from rulekit.lab.searching.numbers import Number, Value, fields, numbers_named, parameters
from rulekit.lab.searching.points import Points, play_point, point_parts, usual_practice
from rulekit.lab.searching.search import Change, Search, doubt_of, figures_of
from rulekit.source import refuse_option
from rulekit.source.overrides import FILE as COMMAND_LINE

TRIALS = 40
_FEWEST_SHARES = 10  # into which the search's work is cut
_FINALISTS = 3
_TRIAL_LEARNERS, _TRIAL_PRACTICE = 2, 0.5  # of the usual practice
_LOOKS = (3, 10)  # times a trial's games, at each of which a confirmation may stop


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
    """What `rulekit tune --json` prints. No file is changed.

    No trial, and no confirmation, has more than `games` games. The verdict comes from fresh seeds:
    "met"; "undecided", when every estimate is in its range but not every interval; or "missed",
    with the nearest values that were found. After Ctrl-C it is "interrupted", with the best
    values so far, which nothing has confirmed.
    """
    check_count("--games", games)
    check_count("--trials", trials)
    if not targets_of(game.rules):
        fix = "Add `targets`, such as `first seat wins: 45%..55%`."
        refuse_option(game.source.file, f"{game.name} has no targets to tune for.", fix)
    space, bots = _space(game, vary), choose_bots(game, players)
    judge = search = None
    searched: Sequence[str] = ()
    with open_bench(seed, jobs, cluster, progress) as bench:
        practice = usual_practice(bench, game, bots)
        final = Points(bench, game, bots, practice, LEARNERS, stage=1)
        # With few values to try, each can have more games.
        due = min(max(math.prod(map(len, space.values())), _FEWEST_SHARES), TRIALS)
        work = MINUTE / 2 / due / point_parts(game)
        each = games or games_within(work, game_effort(game, final.panel(game)))
        judge = _Judge(final, [games] if games else [look * each for look in _LOOKS])
        rough = Points(bench, game, bots, max(int(practice * _TRIAL_PRACTICE), 1), _TRIAL_LEARNERS)
        values = {number.name: own for number, own in space.items()}
        search = Search(rough, each, trials, values, {one.name: one.value for one in space})
        before = after = judge.confirm(())
        change: Change = ()
        if _verdict(before) != "met":
            searched = search.explore()
            change, after = judge.choose(search, before)
    if not (judge and search and judge.checked and judge.checked.slices):
        raise KeyboardInterrupt  # there is nothing to report
    if bench.interrupted:
        before, change = judge.verdict_on(judge.checked), search.best()
        after = before | {"targets": []} if change else before
    numbers = {one.name: one for one in space}
    return {
        "name": game.name,
        "overrides": list(game.source.overrides),
        "verdict": "interrupted" if bench.interrupted else _verdict(after),
        "values": dict(change),
        "changes": [
            {"name": name, "before": numbers[name].value, "after": value}
            | where(numbers[name].place)
            for name, value in change
        ],
        "targets": after["targets"],
        "targets_before": before["targets"],
        "games": after["games"],
        "trials": len(search.figures),
        "trial_games": search.games,
        "numbers": len(space),
        "searched": list(searched),
        "seed": bench.seed,
        "players": [str(bot) for bot in bots],
        "learners": judge.checked.panel.learners,
        "practice": judge.checked.panel.practice,
        "interrupted": bench.interrupted,
    }


def _space(game: Game, vary: Mapping[str, Iterable[Value]] | None) -> dict[Number, Sequence[Value]]:
    ranges: dict[Number, Sequence[Value]]
    if vary:
        listed = {
            name: one if isinstance(one, range) else sorted(one) for name, one in vary.items()
        }
        ranges = {one: own for name, own in listed.items() for one in numbers_named(game, name)}
    else:
        entries = {one for _, quantity in targets_of(game.rules) for one in quantity.entries}
        numbers = [one for one in parameters(game) if one.declared]
        numbers += (
            one
            for entry in sorted(entries)
            for one in entry_numbers(game, game.rules.entries[entry - 1])
        )
        # A value that was asked for with --set stays as it is.
        ranges = {
            one: one.values for one in numbers or fields(game) if one.place.file != COMMAND_LINE
        }
    space = {
        one: own for one, own in ranges.items() if any(value != one.value for value in own[:2])
    }
    if not space:
        fix = "Give one a range under `params`, as in `size: {value: 3, range: 1..5}`."
        refuse_option(game.source.file, f"{game.name} has no parameter that may be changed.", fix)
    return space


def _unsettled(confirmation: Json) -> set[str]:
    return {target["name"] for target in confirmation["targets"] if target["status"] != "met"}


def _verdict(confirmation: Json) -> str:
    if not _unsettled(confirmation):
        return "met"
    return "undecided" if confirmation["looks_met"] else "missed"


@define
class _Judge:
    """Plays the usual learners on seeds that no trial saw."""

    points: Points
    looks: Sequence[int]  # counts of games
    checked: Study | None = None  # the rules as they are

    def verdict_on(self, study: Study) -> Json:
        """The risk is shared among all the looks at all the finalists."""
        games, figures = study.main.results.games, figures_of(study)
        risk = RISK / len(self.looks) / (_FINALISTS + 1)
        targets = judge_targets(study.samples, targets_of(study.game.rules), games, risk)
        is_measured = all(target["value"] is not None for target in targets)
        astray = {key[0] for key, (at, _, low, high) in figures.items() if not low <= at <= high}
        return {
            "games": games,
            "targets": targets,
            "astray": astray,
            "looks_met": is_measured and not astray,
            "doubt": doubt_of(figures) / games,  # it grows with the games, and looks differ
        }

    def confirm(self, change: Change) -> Json:
        study = self.points.open(dict(change), self.looks[0])
        self.checked = self.checked or study
        stage = "Confirming on fresh seeds" if change else "Checking the rules as they are"
        for games in self.looks:
            play_point(study, stage, games)
            found = self.verdict_on(study)
            statuses = {target["status"] for target in found["targets"]}
            if "missed" in statuses or statuses == {"met"}:
                break
        return found

    def choose(self, search: Search, before: Json) -> tuple[Change, Json]:
        """The smallest finalist that is confirmed; failing that, the best that can be said."""
        plausible = search.plausible()
        surest = sorted(plausible, key=search.doubt)[:1]
        results: dict[Change, Json] = {(): before}
        for change in dict.fromkeys([*plausible[: _FINALISTS - 1], *surest]):
            results[change] = self.confirm(change)
            if _verdict(results[change]) == "met":
                return change, results[change]
        # Another target's doubt is no reason to leave the one that was wrong at its very edge.
        if likely := [one for one in results if _verdict(results[one]) == "undecided"]:
            change = min(likely, key=lambda one: len(_unsettled(results[one]) & before["astray"]))
        else:
            change = min(results, key=lambda one: results[one]["doubt"])
        return change, results[change]
