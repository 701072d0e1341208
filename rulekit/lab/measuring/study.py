"""Every experiment on one set of rules, stage by stage. Ctrl-C leaves the stages that were done."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from attrs import Factory, define, evolve

from rulekit.bots import Bot
from rulekit.bots.experiments import Experiment
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import Sample
from rulekit.lab.measuring.samples import Played, extended
from rulekit.lab.measuring.sides import Sides, find_sides
from rulekit.lab.measuring.skill import Skill
from rulekit.lab.measuring.standouts import Standouts, found_again
from rulekit.lab.measuring.subjects import Subject, find_subjects
from rulekit.lab.measuring.targets import Quantity, targets_of
from rulekit.lab.measuring.worth import Scales, Trial, open_scales
from rulekit.lab.playing.bench import FRESH, Bench, Match, in_slices
from rulekit.lab.playing.budget import game_effort
from rulekit.lab.playing.panel import Panel

RANDOM_GAMES = 1000
_LOGGED_GAMES = 2400
_FIRST_SLICE, _MOST_SLICES = 24, 12
_REMATCH = 0.5  # of the main games' work
_SLIM = (0.03, 0.08)  # of a win: a seat's edge that the learners' own slips could explain
_BETTER_STAGE, _BETTER_SEEDS = 8, 200  # of the experiments that better bots make again
_SEARCH = 16  # simulations


@define
class Study:
    bench: Bench
    game: Game
    panel: Panel
    random: Played  # random play goes where good bots do not: it tells the rare from the impossible
    sides: Sides
    stage: int = 0  # of its seeds; studies of different stages share none
    slices: list[Played] = Factory(list)  # of the main games
    subjects: Sequence[Subject] = ()
    standouts: Standouts | None = None
    skill: Skill | None = None
    pairs: Sequence[Json] = ()
    rematch: Played | None = None  # between better bots, where the report's own were found weak
    upheld: set[Subject] = Factory(set)  # the standouts that those better bots found too
    searched: Played | None = None  # between the learners with search, where an edge is slim
    _scales: Scales | None = None

    @property
    def main(self) -> Played:
        if len(self.slices) > 1:
            self.slices = [extended(*self.slices)]
        return self.slices[0]

    @property
    def scales(self) -> Scales:
        if self._scales is None:
            seen = self.random, self.main
            self._scales = open_scales(
                self.bench, self.game, self.panel, self.sides, seen, self.stage
            )
        return self._scales

    def main_matches(self, games: int, slices: int = _MOST_SLICES) -> list[Match]:
        """Those of the first `games` main games that have not been played."""
        done = sum(one.results.games for one in self.slices)
        match = Match(self.game, self.panel, games - done, self.stage * FRESH + done)
        return [
            Match(
                one.game, one.panel, one.count, one.first, logged=one.first % FRESH < _LOGGED_GAMES
            )
            for one in in_slices(match, _FIRST_SLICE, slices)
        ]

    def play_main(self, stage: str, games: int) -> None:
        try:
            self.slices += self.bench.play(stage, self.main_matches(games))
        except KeyboardInterrupt:
            self.slices += self.bench.cut_short
            raise

    def find_subjects(self) -> None:
        self.subjects = find_subjects(self.random, self.main)

    def subjects_for(self, quantities: Iterable[Quantity]) -> list[Subject]:
        """Those whose worths these quantities are."""
        wanted = list(quantities)
        return [one for one in self.subjects if any(_asks(quantity, one) for quantity in wanted)]

    def targeted(self) -> list[Subject]:
        return self.subjects_for(quantity for _, quantity in targets_of(self.game.rules))

    def samples(self, quantity: Quantity) -> dict[str, Sample]:
        """One for a figure of the games. For a worth, one for each entry, by its name."""
        if quantity.kind != "worth":
            return {"": self.main.sample(quantity)}
        found = {}
        for entry in (self.game.rules.entries[one - 1] for one in quantity.entries):
            subjects = [one for one in self.subjects if one.entry is entry and _asks(quantity, one)]
            sample = self.scales.sample(Trial(subjects[0].experiment)) if subjects else None
            if not subjects and self.subjects:  # it never came up, so nothing is lost without it
                nothing = np.zeros(self.main.results.games)
                sample = Sample(nothing, step=self.sides.step, is_signed=True)
            found[entry.name] = sample or Sample(np.zeros(1), True, np.zeros(1))
        return found

    def harmful(self) -> list[Subject]:
        found = self.standouts.found if self.standouts else {}
        return [one for one, standout in found.items() if standout.reason == "harmful"]

    def play_rematch(self, effort: float) -> None:
        """If the bots were found weak, or may be, plays again without that, to see what holds."""
        winner, harmful = self.skill and self.skill.winner, self.harmful()
        if winner or harmful:
            panel = winner or self.panel
            ban = (
                None
                if winner
                else Experiment((0,), banned_for_all=tuple(one.kind for one in harmful))
            )
            self.rematch = self._play_again(panel, effort, ban)
            if winner and self.standouts:
                scales = evolve(self.scales, panel=winner, outcomes={}, failures={})
                scales.first_stage += _BETTER_STAGE
                seeds = min(self.rematch.results.games, _BETTER_SEEDS)
                self.upheld = found_again(scales, self.standouts, seeds)
        elif self.panel.learners and self._has_slim_edge():
            self.searched = self._play_again(self.panel.searching(_SEARCH), effort, None)

    def _has_slim_edge(self) -> bool:
        shares = [self.main.sample(self.sides.quantity(team[0])) for team in self.sides.teams]
        if not shares[0].size:
            return False
        fair, unit = np.mean([one.value for one in shares]), 2 * self.sides.stake or 1.0
        found = (one.estimate() for one in shares)
        edges = (abs(one.value - fair) for one in found if not one.low <= fair <= one.high)
        return any(_SLIM[0] <= edge / unit < _SLIM[1] for edge in edges)

    def _play_again(self, panel: Panel, effort: float, ban: Experiment | None) -> Played:
        games = self.main.results.games
        count = int(games * min(_REMATCH * effort / game_effort(self.game, panel), 1))
        match = Match(self.game, panel, max(count, min(games, 200)), self.stage * FRESH, ban)
        return self.bench.play("Playing better bots", [match])[0]


def open_study(bench: Bench, game: Game, panel: Panel, random: Played, stage: int = 0) -> Study:
    return Study(bench, game, panel, random, find_sides(game.rules, random.detail), stage)


def play_randomly(bench: Bench, game: Game, games: int = RANDOM_GAMES, stage: int = 0) -> Played:
    panel = Panel.of([Bot("random")] * len(game.players))
    return bench.play("Looking round", [Match(game, panel, games, stage * FRESH, logged=True)])[0]


def _asks(quantity: Quantity, subject: Subject) -> bool:
    is_meant = subject.verb == quantity.verb if quantity.verb else subject.is_headline
    return is_meant and subject.entry.id in quantity.entries
