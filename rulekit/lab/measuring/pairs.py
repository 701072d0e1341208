"""Finds entries that are worth more together: one loses its worth in a game without the other."""

from __future__ import annotations

from itertools import permutations

import numpy as np
from attrs import evolve

from rulekit.bots.results import MoveKind
from rulekit.game.words import Json
from rulekit.lab.measuring.estimates import RISK, Numbers, difference
from rulekit.lab.measuring.samples import Played
from rulekit.lab.measuring.standouts import SMALL, Standouts
from rulekit.lab.measuring.subjects import Subject
from rulekit.lab.measuring.worth import Scales, Trial

_MOST_TESTS = 6


def find_pairs(scales: Scales, standouts: Standouts, main: Played, seeds: int) -> list[Json]:
    """Tries the valuable entries that are most often taken together."""
    worths, small = standouts.worths, SMALL * standouts.scale
    good = [one for one in worths if one.is_judged and one.is_headline and worths[one].low > small]
    uses = {
        one: tuple(use.kind for use in worths if use.entry is one.entry and use.question == "use")
        for one in good
    }
    taken = {one: _times_taken(main, one, uses[one]) for one in good}

    def promise(pair: tuple[Subject, Subject]) -> float:
        one, other = (taken[subject] - taken[subject].mean() for subject in pair)
        link = float(one @ other) / (float(np.linalg.norm(one) * np.linalg.norm(other)) or 1.0)
        return min(worths[subject].value for subject in pair) * (1 + 4 * link)

    pairs = [pair for pair in permutations(good, 2) if uses[pair[1]]]
    trials = {
        (one, other): Trial(evolve(one.experiment, banned_for_all=uses[other]))
        for one, other in sorted(pairs, key=promise, reverse=True)[:_MOST_TESTS]
    }
    plain = {Trial(one.experiment): seeds for one, _ in trials}
    scales.play("Trying pairs", plain | dict.fromkeys(trials.values(), seeds))
    found: dict[frozenset[Subject], Json] = {}
    for (one, other), trial in trials.items():
        alone, usual = scales.sample(trial), scales.sample(Trial(one.experiment))
        if not (alone and usual):
            continue
        gain = difference(alone, usual, RISK / len(trials))
        if gain.is_above(0) and gain.value >= max(small, usual.value / 2):
            found.setdefault(
                frozenset((one, other)),
                {
                    "entries": [one.entry.name, other.entry.name],
                    "use": one.phrase,
                    "partner": other.entry.title,
                    "with": worths[one].value,
                    "without": alone.value,
                    **difference(alone, usual, RISK).data("gain"),
                },
            )
    return list(found.values())


def _times_taken(main: Played, subject: Subject, uses: tuple[MoveKind, ...]) -> Numbers:
    """By each seat of each logged game."""
    log, seats = main.log(), len(main.rules.players)
    kinds = [subject.kind] if subject.question == "use" else uses
    rows = np.isin(log.slots, [slot for slot, kind in main.detail.slots.items() if kind in kinds])
    size = (int(log.games.max(initial=0)) + 1) * seats
    return np.bincount((log.games * seats + log.seats)[rows], minlength=size).astype(float)
