"""Figures with their uncertainty: shares, means, and differences between paired games.

Where several learners played, game N was played by learner N modulo their number. An interval then
holds both the luck of the games and the differences between the learners.
"""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from rulekit.game.words import Json

Numbers: TypeAlias = NDArray[np.float64]

RISK = 0.05  # of an interval missing the truth; a family of intervals shares it out
_POWER = 0.8  # the chance of finding a difference that is called detectable


@frozen
class Estimate:
    value: float
    low: float
    high: float

    # The least and the most that any one learner found, each allowed its own standard error.
    learners: tuple[float, float] = (math.inf, -math.inf)
    lasting: float = 0.0  # the margin that the learners' differences would leave after any games

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def is_above(self, bar: float) -> bool:
        """Beyond doubt, and for every learner."""
        return min(self.low, self.learners[0]) > bar

    def is_below(self, bar: float) -> bool:
        return max(self.high, self.learners[1]) < bar

    def data(self, name: str = "value") -> Json:
        return {name: self.value, "low": self.low, "high": self.high}


def deviations(risk: float) -> float:
    """How many standard errors an interval reaches on each side."""
    return float(ndtri(1 - risk / 2))


def share(count: float, total: float, risk: float = RISK) -> Estimate:
    """Wilson's interval. Of no games, nothing is known."""
    if not total:
        return Estimate(0.5, 0.0, 1.0)
    pad = deviations(risk) ** 2
    centre = (count + pad / 2) / (total + pad)
    margin = math.sqrt(pad * (count * (total - count) / total + pad / 4)) / (total + pad)
    low, high = 0.0 if count == 0 else centre - margin, 1.0 if count == total else centre + margin
    return Estimate(count / total, low, high)


def mean(values: Numbers, risk: float = RISK, step: float = 1.0) -> Estimate:
    """Student's interval, widened as Wilson's is, by a few unseen games that lie `step` away.

    Without those, something rare that has not happened yet would be known never to happen.
    """
    count, centre = len(values), float(values.mean())
    freedom = max(count - 1, 1)
    squares = float(((values - centre) ** 2).sum()) + (deviations(risk) * step) ** 2
    margin = float(stdtrit(freedom, 1 - risk / 2)) * math.sqrt(squares / freedom / count)
    return Estimate(centre, centre - margin, centre + margin)


def clipped(estimate: Estimate, low: float, high: float) -> Estimate:
    return evolve(estimate, low=max(estimate.low, low), high=min(estimate.high, high))


def _over_learners(found: Estimate, values: Numbers, learners: int, risk: float) -> Estimate:
    """Widened to Student's interval of the learners' own means, where that is wider."""
    count = min(learners, len(values))
    if count < 2:
        return found
    each = [values[learner::count] for learner in range(count)]
    means = np.array([one.mean() for one in each])
    noise = float(np.mean([one.var() / max(len(one) - 1, 1) for one in each]))
    variance, reach = float(means.var(ddof=1)), float(stdtrit(count - 1, 1 - risk / 2))
    margin = reach * math.sqrt(variance / count)
    # With a game or two each, the games' own noise cannot be told from the learners'.
    error = math.sqrt(noise if len(values) >= 3 * count else variance)
    return Estimate(
        found.value,
        min(found.low, found.value - margin),
        max(found.high, found.value + margin),
        (float(means.min()) + error, float(means.max()) - error),
        reach * math.sqrt(max(variance - 2 * error**2, 0) / count),
    )


@frozen(eq=False)
class Sample:
    """A number for each game. A share may count only some games, such as those with a winner."""

    values: Numbers
    is_share: bool = False
    counted: Numbers | None = None  # 1 or 0 for each game; None is all of them
    learners: int = 1
    step: float = 1.0  # how far from the others a game that has not been seen yet may lie
    is_signed: bool = False  # whether it may be under 0, though no game's number was

    @property
    def size(self) -> float:
        return len(self.values) if self.counted is None else float(self.counted.sum())

    @property
    def value(self) -> float:
        return float(self.values.sum()) / self.size

    def estimate(self, risk: float = RISK) -> Estimate:
        if self.is_share:
            found, ends = share(float(self.values.sum()), self.size, risk), (0.0, 1.0)
        else:
            least = -np.inf if self.is_signed or self.values.min() < 0 else 0.0
            found, ends = mean(self.values, risk, self.step), (least, np.inf)
        if self.size:
            found = _over_learners(found, self.influences(), self.learners, risk)
        return clipped(found, *ends)

    def influences(self) -> Numbers:
        """Numbers with the estimate as their mean, and its spread (the delta method)."""
        if self.counted is None:
            return self.values
        return self.value + (self.values - self.value * self.counted) * len(self.values) / self.size


def difference(before: Sample, after: Sample, risk: float) -> Estimate:
    """After less before, game by game, so that luck which both share cancels out."""
    fewest, count = min(before.size, after.size), min(len(before.values), len(after.values))
    if not fewest:
        return Estimate(0.0, -1.0, 1.0)
    step = max(before.step, after.step) * count / fewest
    changes = after.influences()[:count] - before.influences()[:count]
    found = Sample(changes, learners=after.learners, step=step, is_signed=True).estimate(risk)
    return clipped(found, -1.0, 1.0) if before.is_share else found


def detectable(estimate: Estimate, risk: float) -> float:
    """The smallest true difference that a run of this size finds four times in five."""
    return estimate.margin * (1 + float(ndtri(_POWER)) / deviations(risk))


def games_for(games: int, margin: float, wanted: float, lasting: float = 0.0) -> int | None:
    """About how many games narrow a margin to the wanted one: rounded up, to two figures.

    None if the `lasting` part of it is too wide by itself.
    """
    if wanted <= lasting:
        return None
    growth = (margin**2 - lasting**2) / (wanted**2 - lasting**2)
    needed = max(math.ceil(round(games * growth, 6)), games + 1)
    unit = 10 ** max(len(str(needed)) - 2, 0)
    return int(-(-needed // unit) * unit)
