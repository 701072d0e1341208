"""Tries values for a game's numbers, in search of the smallest change that meets its targets."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

import optuna
from attrs import Factory, define
from scipy.special import log_ndtr

from rulekit.lab.judging.targets import ends_of
from rulekit.lab.measuring.estimates import RISK, deviations, mean
from rulekit.lab.measuring.study import Study
from rulekit.lab.measuring.targets import targets_of
from rulekit.lab.playing.cluster import ClusterError
from rulekit.lab.searching.numbers import Value
from rulekit.lab.searching.points import Points, play_point
from rulekit.lab.searching.screening import screen
from rulekit.source import RuleError

Change = tuple[tuple[str, Value], ...]  # only the numbers that differ from the file
Figures = dict[tuple[str, str], tuple[float, float, float, float]]

_FEW = 5  # numbers; more are screened first
_SCREENING, _WALKING = 0.6, 0.25  # of the trials
_PLAUSIBLE = 1.5  # the most doubt, over that of the best trial, that a finalist may have
_BROKEN = 1e9  # the doubt of values with which the rules fail


def figures_of(study: Study) -> Figures:
    """For each target, and each entry of it: the figure, its standard error and the wanted ends.

    The error is that of the games alone: a trial has too few learners to say how they differ.
    """
    figures = {}
    for target, quantity in targets_of(study.game.rules):
        for entry, sample in study.samples(quantity).items():
            found = (
                mean(sample.influences(), RISK, sample.step) if sample.size else sample.estimate()
            )
            figures[quantity.name, entry] = (
                found.value,
                found.margin / deviations(RISK),
                *ends_of(target),
            )
    return figures


def doubt_of(figures: Figures) -> float:
    """Minus the log of the chance that every target is met."""
    return -sum(
        float(log_ndtr((value - low) / error) + log_ndtr((high - value) / error))
        for value, error, low, high in figures.values()
    )


@define
class Search:
    points: Points
    games: int
    trials: int  # the most that may be played
    space: dict[str, Sequence[Value]]
    now: Mapping[str, Value]
    figures: dict[Change, Figures | None] = Factory(dict)  # None where the rules fail

    def change_to(self, values: Mapping[str, Value]) -> Change:
        return tuple(sorted(pair for pair in values.items() if pair[1] != self.now[pair[0]]))

    def size(self, change: Change) -> float:
        """1 for each number that it touches, and up to 1 more for how far that moves."""
        size = 0.0
        for name, value in change:
            ends = self.space[name][0], self.space[name][-1], self.now[name]
            size += 1 + abs(value - self.now[name]) / (max(ends) - min(ends))
        return size

    def tried(self, change: Change) -> Figures | None:
        """Every trial plays the same seeds, so that luck favours none of them."""
        if change not in self.figures:
            try:
                study = self.points.open(dict(change), self.games)
                play_point(study, f"Trial {len(self.figures) + 1} of {self.trials}", self.games)
            except ClusterError:
                raise
            except RuleError:
                self.figures[change] = None
            else:
                self.figures[change] = figures_of(study)
        return self.figures[change]

    def doubt(self, change: Change) -> float:
        figures = self.tried(change)
        return _BROKEN if figures is None else doubt_of(figures)

    def best(self) -> Change:
        return min(self.figures, key=self.doubt, default=())

    def explore(self) -> list[str]:
        """Gives the numbers that it searched."""
        names = list(self.space)
        if len(names) > _FEW and self.trials > 2:
            names = screen(names, self._effect, int(_SCREENING * (self.trials - 1)), _FEW)
        if names:
            self._sample(names)
        while len(self.figures) < self.trials:  # Optuna finds the neighbourhood, and this walks it
            near = [*self._steps_on(self.best())]
            near += (one for change in self.plausible()[:2] for one in self._steps_back(change))
            if (change := next((one for one in near if one not in self.figures), None)) is None:
                break
            self.tried(change)
        return names

    def _effect(self, names: Sequence[str]) -> float:
        """How far the targets that are in doubt move, in errors, with these at their far ends."""
        ends = {name: (self.space[name][0], self.space[name][-1]) for name in names}
        far = {
            name: max(own, key=lambda end: abs(end - self.now[name])) for name, own in ends.items()
        }
        usual, moved = self.tried(()) or {}, self.tried(self.change_to(far))
        if moved is None:  # one of them breaks the rules, and the others may matter
            return float(len(names) > 1)
        doubts = {key: doubt_of({key: figure}) for key, figure in usual.items() if key in moved}
        return sum(
            abs(moved[key][0] - usual[key][0]) / usual[key][1] * min(doubt, 1)
            for key, doubt in doubts.items()
        )

    def _sample(self, names: Sequence[str]) -> None:
        most = self.trials - int(_WALKING * (self.trials - len(self.figures)))

        def objective(trial: optuna.Trial) -> float:
            # Whether to touch a number is a choice of its own, so small changes come up often.
            change = self.change_to(
                {
                    name: self.space[name][trial.suggest_int(name, 0, len(self.space[name]) - 1)]
                    for name in names
                    if trial.suggest_categorical(f"touch {name}", [False, True])
                }
            )
            found = self.doubt(change) + self.size(change)
            if len(self.figures) >= most:
                trial.study.stop()
            return found

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=self.points.bench.seed % 2**32)
        study = optuna.create_study(sampler=sampler)
        untouched = {f"touch {name}": False for name in names}
        for name in names:  # first, each alone at the ends of its range
            for end in (0, len(self.space[name]) - 1):
                study.enqueue_trial(untouched | {f"touch {name}": True, name: end})
        if len(self.figures) < most:
            study.optimize(objective, n_trials=2 * self.trials)

    def _steps_on(self, change: Change) -> Iterator[Change]:
        """The change with one of its numbers a step up or down."""
        for name, value in change:
            at = self.space[name].index(value)
            for near in self.space[name][max(at - 1, 0) : at + 2]:
                yield self.change_to({**dict(change), name: near})

    def _steps_back(self, change: Change) -> Iterator[Change]:
        """The change with one number put back: all the way, half of it, or one step."""
        for name, value in change:
            values, now = self.space[name], self.now[name]
            yield self.change_to({**dict(change), name: now})
            at, home = values.index(value), min(bisect_left(values, now), len(values) - 1)
            for index in ((at + home) // 2, at + (home > at) - (home < at)):
                yield self.change_to({**dict(change), name: values[index]})

    def plausible(self) -> list[Change]:
        """Smallest first."""
        changes = {one: self.doubt(one) for one, figures in self.figures.items() if one and figures}
        limit = min(changes.values(), default=0) + _PLAUSIBLE
        near = [one for one, doubt in changes.items() if doubt <= limit]
        return sorted(near, key=lambda one: (self.size(one), changes[one]))
