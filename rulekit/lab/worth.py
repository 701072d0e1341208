"""Measures what each entry is worth: what a seat loses when it may not choose it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import median

import numpy as np
from attrs import define, frozen

from rulekit.bots import Bot
from rulekit.check.model import Entry
from rulekit.check.types import ENTRY
from rulekit.game import Game
from rulekit.lab.bench import FRESH, Bench, Match
from rulekit.lab.estimates import RISK, Estimate, Numbers, clipped, games_for, mean
from rulekit.lab.samples import Played

# Shares of a win. A dominant entry is worth DOMINANT more than is usual in its catalog, and
# beyond doubt more than KNOWN more.
DOMINANT = 0.12
KNOWN = 0.05  # also the margin within which a worth counts as known
SCREENING, RETESTING = 2.5, 0.5  # games for all entries, and for each retest, per main game
MOST_RETESTS = 4
_FEWEST_SEEDS, _FEWEST_RETEST_SEEDS = 16, 60


@frozen
class Subject:
    entry: Entry
    level: int  # 0 for an entry that has only one

    @property
    def key(self) -> tuple[int, int]:
        return self.entry.id, self.level


@frozen
class Worth:
    estimate: Estimate
    games: int
    typical: float  # of the other entries in its catalog
    is_dominant: bool


@define
class _Experiment:
    """Each seed is played with no ban, and then with the ban on each seat in turn."""

    bench: Bench
    game: Game
    bots: Sequence[Bot]
    first: int
    usual: Numbers  # the mean of the seats' points with no ban, for each seed
    losses: dict[Subject, Numbers]

    def play(self, stage: str, seeds: Mapping[Subject, int]) -> None:
        """Brings each subject up to this many seeds."""
        seats, known = range(len(self.bots)), len(self.usual)
        if (lacking := max(seeds.values(), default=0) - known) > 0:
            match = Match(self.game, self.bots, lacking, self.first + known)
            self.usual = np.append(self.usual, _usual_points(*self.bench.play(stage, [match])))
        done = {one: len(self.losses.setdefault(one, np.zeros(0))) for one in seeds}
        matches = [
            Match(self.game, self.bots, count - done[one], self.first + done[one], (seat, *one.key))
            for one, count in seeds.items()
            for seat in seats
        ]
        played = iter(self.bench.play(stage, matches))
        for one, count in seeds.items():
            points = np.mean([next(played).points(seat) for seat in seats], axis=0)
            self.losses[one] = np.append(self.losses[one], self.usual[done[one] : count] - points)

    def estimate(self, subject: Subject, risk: float = RISK) -> Estimate:
        return clipped(mean(self.losses[subject], risk, 1 / len(self.bots)), -1, 1)

    def unsettled(self) -> dict[Subject, int]:
        """The seeds that each worth needs, going by its margin alone and never by its value."""
        return {
            one: min(games_for(len(losses), margin, KNOWN), 4 * len(losses))
            for one, losses in self.losses.items()
            if (margin := self.estimate(one).margin) > KNOWN
        }


def _usual_points(played: Played) -> Numbers:
    seats = range(len(played.rules.players))
    return np.asarray(np.mean([played.points(seat) for seat in seats], axis=0))


def measure_worths(
    bench: Bench,
    game: Game,
    bots: Sequence[Bot],
    main: Played,
    subjects: Sequence[Subject],
    thorough: bool,
) -> dict[Subject, Worth]:
    """Screens every subject, then tests the few that look strongest again, on fresh seeds.

    The best of many looks better than it is, so a retested subject's first games are dropped.
    `thorough` instead plays on until every margin is small.
    """
    games, seats = main.results.games, len(bots)
    screen = _Experiment(bench, game, bots, 0, _usual_points(main), {})
    seeds = max(int(games * SCREENING / seats / max(len(subjects), 5)), _FEWEST_SEEDS)
    screen.play("Taking entries away", dict.fromkeys(subjects, seeds))
    while thorough and (more := screen.unsettled()):
        screen.play("Narrowing the margins", more)
    typical = {one: _typical(one, screen) for one in subjects}
    leads = {
        one: screen.estimate(one).value - typical[one]
        for one in subjects
        if not is_ingredient(one.entry, main)
    }
    test, tested = screen, list(leads)
    if not thorough:
        strong = [one for one in leads if leads[one] > KNOWN]
        tested = sorted(strong, key=lambda one: -leads[one])[:MOST_RETESTS]
        test = _Experiment(bench, game, bots, FRESH, np.zeros(0), {})
        seeds = max(int(games * RETESTING / seats), seeds, _FEWEST_RETEST_SEEDS)
        test.play("Retesting the strongest", dict.fromkeys(tested, seeds))
    worths = {}
    for one in subjects:
        source = test if one in tested else screen
        found = source.estimate(one)
        is_dominant = (
            one in tested
            and found.value - typical[one] >= DOMINANT
            and test.estimate(one, RISK / len(tested)).low - typical[one] > KNOWN
        )
        worths[one] = Worth(found, len(source.losses[one]) * seats, typical[one], is_dominant)
    return worths


def _typical(subject: Subject, screen: _Experiment) -> float:
    others = [
        float(losses.mean())
        for one, losses in screen.losses.items()
        if one.entry.catalog == subject.entry.catalog and one.entry is not subject.entry
    ]
    return max(median(others or [0.0]), 0.0)


def is_ingredient(entry: Entry, played: Played) -> bool:
    """It does nothing itself, but other entries are made of it, so its worth is really theirs."""
    return not played.detail.fired[entry.id, 0] and any(
        (kind.item or kind) == ENTRY
        and entry.id in (value if isinstance(value, tuple) else [value])
        for other in played.rules.entries
        if other.catalog != entry.catalog
        for face in other.faces
        for kind, value in face.fields.values()
    )
