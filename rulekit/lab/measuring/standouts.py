"""Finds the entries whose worth stands out: the dominant, the weak, and those that do harm.

The best of many looks better than it is. So a claim must hold at a risk that all the entries share,
or else hold again on fresh seeds.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median
from typing import Literal

import numpy as np
from attrs import Factory, define, evolve, frozen

from rulekit.bots.experiments import Experiment
from rulekit.lab.measuring.estimates import RISK, Estimate
from rulekit.lab.measuring.samples import Played
from rulekit.lab.measuring.subjects import Subject
from rulekit.lab.measuring.worth import Scales, Trial

# Shares of a win between two sides.
DOMINANT = 0.12  # more than is typical of its fellows, and beyond doubt SMALL more
SMALL = 0.05
NOTABLE = 0.03  # for one card among many, which even if it is useless costs little more than SMALL
_MANY = 10  # other cards
_FRACTION = 4  # a weak entry is worth less than a typical one divided by this
_MOST_RETESTS, _MOST_LAST_TESTS, _MOST_FORCED = 5, 2, 8
_RETESTED_ONE_IN = 4  # of the entries, where that is more
_FEWEST_RETEST_SEEDS = 60
_LOOKS = (1, 3)  # times the seeds, at a first look and a longer one
_SELDOM = 1 / 3  # as often as its fellows are taken
_HARDLY = 0.1  # moves a game
_RETEST, _FORCING, _GROUP, _LAST_TEST = 1, 2, 3, 4  # stages

Reason = Literal["dominant", "harmful", "costly", "needless", "poor"]


@frozen
class Standout:
    """Any reason but `dominant` makes an entry weak.

    harmful: a seat does better without it. costly: it is seldom taken, and taking it loses.
    needless: a seat does as well without it and its like. poor: it is worth well under its fellows.
    """

    reason: Reason
    evidence: Estimate  # the worth; for `costly`, what taking it loses
    is_retested: bool = False  # the evidence is a further test's, as the first was not enough


@frozen
class _Claim:
    subject: Subject
    reason: Reason
    holds: Callable[[Estimate], bool]


@define
class Standouts:
    worths: Mapping[Subject, Estimate]
    scale: float
    found: dict[Subject, Standout] = Factory(dict)

    def fellows(self, subject: Subject) -> list[Estimate]:
        return [
            worth
            for one, worth in self.worths.items()
            if one.is_judged and one.family == subject.family and one != subject
        ]

    def typical(self, subject: Subject) -> tuple[float, float]:
        """The worth of a good fellow, and its margin. Each counts as much as it is worth."""
        fellows = self.fellows(subject)
        values, margins = np.array([[one.value, one.margin] for one in fellows]).reshape(-1, 2).T
        weights = np.maximum(values - margins / 2, 0)
        if not weights.any():
            weights = np.ones(len(fellows))
        total = weights.sum() or 1.0
        return max(float(weights @ values / total), 0.0), float(
            np.linalg.norm(weights * margins) / total
        )

    def shortfall(self, subject: Subject) -> float:
        """How much worse than the usual card one that is dealt must be, to be weak."""
        return (NOTABLE if len(set(subject.stand_ins)) > _MANY else SMALL) * self.scale

    def weak_bar(self, subject: Subject) -> float:
        """A worth above this is not weak."""
        if subject.question == "deck":
            usual = median([one.value for one in self.fellows(subject)] or [0])
            return usual - self.shortfall(subject)
        return max(SMALL * self.scale, self.typical(subject)[0] / _FRACTION)

    def may_be_dominant(self, subject: Subject) -> bool:
        lead = self.worths[subject].high - self.typical(subject)[0]
        return subject.is_judged and bool(self.fellows(subject)) and lead >= DOMINANT * self.scale

    def may_be_weak(self, subject: Subject) -> bool:
        return subject.is_judged and self.worths[subject].low < self.weak_bar(subject)


def find_standouts(
    scales: Scales, main: Played, subjects: Sequence[Subject], seeds: int
) -> Standouts:
    """Of those whose worth was measured. `seeds` is how many a further test may play."""
    measured = {one: scales.estimate(Trial(one.experiment)) for one in subjects}
    worths = {one: worth for one, worth in measured.items() if worth}
    held = {one.entry for one in worths if one.question == "use"}
    unheld = [one for one in worths if one.question == "deck" and one.entry not in held]
    if not any(worths[one].value for one in unheld):
        # The rules may read a card before they turn it up, and then no swap could show.
        worths = {one: worth for one, worth in worths.items() if one not in unheld}
    standouts = Standouts(_without_discards(worths, scales.sides.scale), scales.sides.scale)
    _confirm(scales, standouts, [*_claims(standouts)], seeds)
    spare = [
        one
        for one, worth in worths.items()
        if one.is_judged and one.question == "use" and one not in standouts.found
        and worth.is_below(standouts.weak_bar(one))
    ]  # fmt: skip
    _test_together(scales, standouts, spare, main, seeds)
    _test_by_force(
        scales, standouts, [one for one in spare if one not in standouts.found], main, seeds
    )
    return standouts


def found_again(scales: Scales, standouts: Standouts, seeds: int) -> set[Subject]:
    """Of the plainest standouts, those that stand out for the bots of other scales too.

    A claim that is still in doubt, but may well hold, gets a second and longer look.
    """

    def holds(subject: Subject, worth: Estimate) -> bool:
        test = _tests(standouts, subject).get(standouts.found[subject].reason)
        return test(worth) if test else worth.is_below(standouts.weak_bar(subject))

    def strength(subject: Subject) -> float:
        return abs(standouts.found[subject].evidence.value) / standouts.worths[subject].margin

    claims = [one for one, why in standouts.found.items() if why.reason != "harmful"]
    claims, found = sorted(claims, key=strength, reverse=True)[:_MOST_RETESTS], set[Subject]()
    for look in _LOOKS:
        scales.play("Asking better bots", {Trial(one.experiment): look * seeds for one in claims})
        worths = {one: scales.estimate(Trial(one.experiment), RISK / len(_LOOKS)) for one in claims}
        found |= {one for one, worth in worths.items() if worth and holds(one, worth)}
        hoped = (one for one, worth in worths.items() if worth and holds(one, _hoped(worth)))
        claims = [one for one in hoped if one not in found]
    return found


def _without_discards(worths: Mapping[Subject, Estimate], scale: float) -> dict[Subject, Estimate]:
    """A move that is worth most with the cards that are worst to be dealt says nothing of them.

    Nor does one that is worth nothing with a card that is good to be dealt. They are not judged.
    """
    small = SMALL * scale
    dealt = {one.entry: worth.value for one, worth in worths.items() if one.question == "deck"}
    moves = [one for one in worths if one.is_judged and not one.is_headline]
    discards = {
        one.family
        for one in moves
        if one.entry not in dealt
        or (worths[one].value > small and dealt[one.entry] < -small / 2)
        or (worths[one].value < small and dealt[one.entry] > small)
    }
    return {
        evolve(one, is_judged=False) if one in moves and one.family in discards else one: worth
        for one, worth in worths.items()
    }


def _claims(standouts: Standouts) -> Iterator[_Claim]:
    for subject, worth in standouts.worths.items():
        for reason, holds in _tests(standouts, subject).items():
            if holds(_hoped(worth)):
                yield _Claim(subject, reason, holds)


def _strength(standouts: Standouts, claim: _Claim, worth: Estimate) -> float:
    usual = standouts.typical(claim.subject)[0] * (claim.reason == "dominant")
    return abs(worth.value - usual) / worth.margin


def _hoped(worth: Estimate) -> Estimate:
    """As narrow as the further tests might make it: that much is worth playing on for."""
    return Estimate(worth.value, worth.value - worth.margin / 4, worth.value + worth.margin / 4)


def _tests(standouts: Standouts, subject: Subject) -> dict[Reason, Callable[[Estimate], bool]]:
    small, (typical, doubt) = SMALL * standouts.scale, standouts.typical(subject)
    bar = standouts.weak_bar(subject)

    def is_dominant(worth: Estimate) -> bool:
        widening = math.hypot(worth.margin, doubt) - worth.margin
        leads = worth.value - typical >= DOMINANT * standouts.scale
        return leads and worth.is_above(typical + small + widening)

    tests: dict[Reason, Callable[[Estimate], bool]] = {}
    if subject.question == "use":
        tests["harmful"] = lambda worth: worth.value <= -small and worth.is_below(-small / 4)
    if subject.is_judged and standouts.fellows(subject):
        tests["dominant"] = is_dominant
        if subject.question == "deck":
            short = standouts.shortfall(subject)
            tests["poor"] = lambda worth: (
                worth.value <= bar and worth.is_below(min(bar + short, 0) - short / 2)
            )
        elif subject.question == "text" and typical - doubt > 2 * small:
            tests["poor"] = lambda worth: worth.is_below(bar)
    return tests


def _confirm(scales: Scales, standouts: Standouts, claims: Sequence[_Claim], seeds: int) -> None:
    def settle(claim: _Claim, stage: int, risk: float) -> bool:
        trial, first = Trial(claim.subject.experiment, stage), standouts.worths[claim.subject]
        found = scales.estimate(trial, risk)
        if holds := bool(found and claim.holds(found)):
            later = None if claim.holds(first) else scales.estimate(trial)
            standouts.found[claim.subject] = Standout(claim.reason, later or first, bool(later))
        return holds

    def retest(left: Sequence[_Claim], stage: int, times: int) -> list[_Claim]:
        """Gives those that are neither settled nor refuted, the plainest first."""
        trials = {one: Trial(one.subject.experiment, stage) for one in left}
        count = times * max(seeds, _FEWEST_RETEST_SEEDS)
        scales.play("Retesting", dict.fromkeys(trials.values(), count))
        near = {
            one: _strength(standouts, one, worth)
            for one, trial in trials.items()
            if not settle(one, stage, RISK / len(left))
            and (worth := scales.estimate(trial))
            and one.holds(_hoped(worth))
        }
        return sorted(near, key=lambda one: -near[one])

    unsettled = [one for one in claims if not settle(one, 0, RISK / len(standouts.worths))]
    # Among many entries each gets few games, so more claims come near, and by more luck.
    judged = sum(one.is_judged for one in standouts.worths)
    most = max(_MOST_RETESTS, judged // _RETESTED_ONE_IN)
    unsettled.sort(key=lambda one: -_strength(standouts, one, standouts.worths[one.subject]))
    unsettled = retest(unsettled[:most], _RETEST, 1)
    retest(unsettled[:_MOST_LAST_TESTS], _LAST_TEST, _LOOKS[-1])


def _test_together(
    scales: Scales, standouts: Standouts, spare: Sequence[Subject], main: Played, seeds: int
) -> None:
    """Two entries that stand in for each other both seem worthless, so all are banned at once."""
    small = SMALL * standouts.scale
    for family, lineups in dict.fromkeys((one.family, one.lineups) for one in spare):
        group = [one for one in spare if (one.family, one.lineups) == (family, lineups)]
        typical, doubt = standouts.typical(group[0])
        if typical - doubt < 2 * small:
            continue
        banned = tuple(one.kind for one in group)
        trial = Trial(Experiment((), banned=banned, lineups=lineups), _GROUP)
        scales.play("Testing the weakest", {trial: seeds})
        loss = scales.estimate(trial)
        # Even if the whole loss were one pair's, each of the two would be weak.
        if not (loss and loss.is_below(max(small, 2 * typical / _FRACTION))):
            continue
        usual = sum(main.results.moves[one.kind] for one in group) / main.results.games
        left = sum(scales.outcomes[trial].moves[one.kind] for one in group) / scales.games(trial)
        # A ban is lifted where it leaves no option, and then it shows nothing.
        if usual < _HARDLY or left < usual * (1 - 0.5 / len(scales.sides.teams)):
            standouts.found |= {one: Standout("needless", standouts.worths[one]) for one in group}


def _test_by_force(
    scales: Scales, standouts: Standouts, spare: Sequence[Subject], main: Played, seeds: int
) -> None:
    """Bots may pass an entry over only because another is as good, so they are made to take it."""
    made, offers = main.results.moves, main.detail.open

    def rate(subjects: Sequence[Subject]) -> float:
        return sum(made[one.kind] for one in subjects) / max(
            sum(offers[one.kind] for one in subjects), 1
        )

    def is_seldom_taken(subject: Subject) -> bool:
        family = [one for one in standouts.worths if one.is_judged and one.family == subject.family]
        return bool(offers[subject.kind]) and rate([subject]) < _SELDOM * max(rate(family), 0.1)

    seldom = sorted(filter(is_seldom_taken, spare), key=lambda one: rate([one]))[:_MOST_FORCED]
    trials = {
        one: Trial(Experiment((), forced=one.kind, lineups=one.lineups), _FORCING) for one in seldom
    }
    scales.play("Testing the weakest", dict.fromkeys(trials.values(), seeds // 2))
    small = SMALL * standouts.scale
    for subject, trial in trials.items():
        loss = scales.estimate(trial, RISK / len(trials))
        if loss and loss.value >= small and loss.is_above(small / 4):
            standouts.found[subject] = Standout("costly", scales.estimate(trial) or loss)
