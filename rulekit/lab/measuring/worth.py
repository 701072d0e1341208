"""Measures worth: what a side loses under an experiment, against the same games without it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from attrs import Factory, define, evolve, frozen

from rulekit.bots.experiments import Experiment
from rulekit.bots.results import MoveKind
from rulekit.game import Game
from rulekit.lab.measuring.decks import seatings
from rulekit.lab.measuring.estimates import RISK, Estimate, Numbers, Sample, clipped, mean
from rulekit.lab.measuring.samples import Played, effort_of
from rulekit.lab.measuring.sides import Sides
from rulekit.lab.measuring.subjects import Subject
from rulekit.lab.playing.bench import FRESH, Bench, Match
from rulekit.lab.playing.cluster import ClusterError
from rulekit.lab.playing.panel import Panel
from rulekit.source import RuleError

KNOWN = 0.05  # the margin within which a worth counts as known
_FINEST = 0.02  # no more games are played for a worth that is known this well
_FEWEST_SEEDS = 4
_ROUNDS = (0.3, 1.0)  # of the work, by the end of each
_MOST_WIDENING = 1.5  # of the games' own margin by the learners', in sharing out the work


@frozen
class Trial:
    """An experiment that each side suffers in turn, on every seed."""

    experiment: Experiment
    stage: int = 0  # trials of different stages share no seeds

    @property
    def baseline(self) -> Trial:
        own = self.experiment
        usual = Experiment((), banned_for_all=own.banned_for_all, lineups=own.lineups)
        return Trial(usual, self.stage)


@define
class Outcome:
    points: Numbers = Factory(lambda: np.zeros(0))  # for each seed, the mean over the sides
    effort: int = 0
    bites: int = 0
    moves: Counter[MoveKind] = Factory(Counter)


@define
class Scales:
    """Plays trials on one set of rules, and keeps what came of them."""

    bench: Bench
    game: Game
    panel: Panel
    sides: Sides
    even: float | None  # the mean of the sides' points, if it is the same in every game
    first_stage: int = 0
    outcomes: dict[Trial, Outcome] = Factory(dict)
    failures: dict[Trial, RuleError] = Factory(dict)  # experiments under which the rules fail

    def seeds(self, trial: Trial) -> int:
        return len(self.outcomes[trial].points) if trial in self.outcomes else 0

    def games(self, trial: Trial) -> int:
        return self.seeds(trial) * len(self._turns(trial))

    def _turns(self, trial: Trial) -> list[Experiment]:
        """The experiment for each side, with each of its lineups of decks."""
        return [
            evolve(trial.experiment, seats=team, decks=decks, lineups=())
            for team, decks in seatings(self.game.rules, self.sides, trial.experiment.lineups)
        ]

    def _needs_baseline(self, trial: Trial) -> bool:
        """A side that is given a deck does as well as that deck does, and not as any side."""
        return self.even is None or bool(trial.experiment.lineups)

    def play(self, stage: str, wanted: Mapping[Trial, int]) -> None:
        """Brings each trial up to about this many seeds: as many for every learner."""
        tables, seeds = len(self.panel.tables), dict[Trial, int]()
        for trial, count in wanted.items():
            for one in [trial.baseline] * self._needs_baseline(trial) + [trial]:
                least = max(count, _FEWEST_SEEDS, seeds.get(one, 0))
                seeds[one] = -(-least // tables) * tables
        due = {
            one: count
            for one, count in seeds.items()
            if count > self.seeds(one) and one not in self.failures
        }
        # A card that is blanked or swapped may well break a rule that counts on it.
        risky = [one for one in due if one.experiment.blanked or one.experiment.swapped]
        self._try(stage, {one: count for one, count in due.items() if one not in risky})
        self._try(stage, {one: due[one] for one in risky})

    def _try(self, stage: str, seeds: Mapping[Trial, int]) -> None:
        matches = {trial: self._matches(trial, count) for trial, count in seeds.items()}
        try:
            played = iter(self.bench.play(stage, [one for own in matches.values() for one in own]))
        except ClusterError:
            raise
        except RuleError as error:
            if len(seeds) > 1:
                for trial, count in seeds.items():
                    self._try(stage, {trial: count})
            else:
                self.failures |= dict.fromkeys(seeds, error)
            return
        for trial, own in matches.items():
            self._record(trial, [next(played) for _ in own])

    def _matches(self, trial: Trial, count: int) -> list[Match]:
        done, turns = self.seeds(trial), self._turns(trial)
        first = (self.first_stage + trial.stage) * FRESH + done
        is_same_for_all = trial == trial.baseline and not trial.experiment.lineups
        return [
            Match(self.game, self.panel, count - done, first, one)
            for one in (turns[:1] if is_same_for_all else turns)
        ]

    def _record(self, trial: Trial, played: Sequence[Played]) -> None:
        outcome = self.outcomes.setdefault(trial, Outcome())
        each = [
            played[at % len(played)].points(one.seats[0], self.sides)
            for at, one in enumerate(self._turns(trial))
        ]
        outcome.points = np.append(outcome.points, np.mean(each, axis=0))
        for one in played:
            outcome.effort += effort_of(one.results)
            outcome.bites += one.detail.bites
            outcome.moves += one.results.moves

    def sample(self, trial: Trial) -> Sample | None:
        """What was lost on each seed. None if the experiment could not be made."""
        outcome, experiment = self.outcomes.get(trial), trial.experiment
        if outcome is None or trial in self.failures or trial.baseline in self.failures:
            return None
        if (experiment.blanked or experiment.swapped) and not outcome.bites:
            return None
        baseline = self.outcomes[trial.baseline] if self._needs_baseline(trial) else None
        usual = baseline.points[: len(outcome.points)] if baseline else self.even or 0.0
        step = self.sides.step * len(self.sides.teams) / len(self._turns(trial))
        return Sample(usual - outcome.points, False, None, len(self.panel.tables), step, True)

    def estimate(self, trial: Trial, risk: float = RISK) -> Estimate | None:
        found = self.sample(trial)
        most = math.inf if self.sides.stake else 1.0
        return clipped(found.estimate(risk), -most, most) if found else None


def open_scales(
    bench: Bench, game: Game, panel: Panel, sides: Sides, seen: Sequence[Played], stage: int = 0
) -> Scales:
    """`seen` are games that show whether what one side wins, the others always lose."""
    means = np.concatenate(
        [np.mean([one.points(team[0], sides) for team in sides.teams], axis=0) for one in seen]
    )
    is_even = not sides.is_cooperative and np.allclose(means, means[0])
    return Scales(bench, game, panel, sides, float(means[0]) if is_even else None, stage)


Row = Sequence[tuple[Scales, Subject]]  # one question, on each set of rules that has it


def measure_worths(rows: Sequence[tuple[Row, float]], work: float, effort: float) -> None:
    """Shares out the work so that margins come out alike, or narrower for a greater weight.

    `effort` is that of a usual game. How many games a worth gets never depends on its value.
    """
    total = sum(weight * len(row) * len(row[0][0].sides.teams) for row, weight in rows)
    first = [(row, weight * _ROUNDS[0] * work / effort / total / 3) for row, weight in rows]
    _play_rows("Measuring worths", [(row, min(seeds, 200)) for row, seeds in first])
    for share in _ROUNDS:
        needs = [(row, weight, *_need(row)) for row, weight in rows]
        spread = sum(weight * noise * cost for _, weight, noise, cost in needs)
        if not spread:
            return
        # The margin that the work allows for a weight of 1.
        aim = max(math.sqrt(spread / (share * work)), _FINEST)
        wanted = [(row, weight * noise / aim**2) for row, weight, noise, _ in needs]
        _play_rows("Narrowing the margins", wanted)


def _need(row: Row) -> tuple[float, float]:
    """The square of the margin after one seed, and the effort of a seed."""
    noise = cost = 0.0
    for scales, subject in row:
        trial = Trial(subject.experiment)
        if sample := scales.sample(trial):
            own, seeds = mean(sample.values, RISK, sample.step).margin, scales.seeds(trial)
            margin = min(sample.estimate().margin, _MOST_WIDENING * own)
            noise = max(noise, seeds * (margin if seeds > 100 else own) ** 2)
            cost += scales.outcomes[trial].effort / seeds
    return noise, cost


def _play_rows(stage: str, wanted: Sequence[tuple[Row, float]]) -> None:
    for side in {id(scales): scales for row, _ in wanted for scales, _ in row}.values():
        own = ((subject, seeds) for row, seeds in wanted for one, subject in row if one is side)
        side.play(stage, {Trial(subject.experiment): int(seeds) for subject, seeds in own})


def settle_worths(scales: Scales, subjects: Sequence[Subject]) -> None:
    """Plays on until every worth is known, or only the learners' differences keep it from that."""
    while True:
        wanted = {}
        for trial in (Trial(subject.experiment) for subject in subjects):
            if (sample := scales.sample(trial)) and sample.estimate().margin > KNOWN:
                own = mean(sample.values, RISK, sample.step).margin
                if own > (_FINEST if sample.learners > 1 else 0):
                    wanted[trial] = int(scales.seeds(trial) * min(max((own / KNOWN) ** 2, 1.5), 4))
        if not wanted:
            return
        scales.play("Narrowing the margins", wanted)
