"""Figures with their uncertainty: shares, means, and differences between paired games."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np
from attrs import frozen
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

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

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
    return Estimate(estimate.value, max(estimate.low, low), min(estimate.high, high))


@frozen(eq=False)
class Sample:
    """A number for each game. A share may count only some games, such as those with a winner."""

    values: Numbers
    is_share: bool = False
    counted: Numbers | None = None  # 1 or 0 for each game; None is all of them

    @property
    def size(self) -> float:
        return len(self.values) if self.counted is None else float(self.counted.sum())

    def estimate(self, risk: float = RISK) -> Estimate:
        if self.is_share:
            return share(float(self.values.sum()), self.size, risk)
        return clipped(mean(self.values, risk), 0.0 if self.values.min() >= 0 else -np.inf, np.inf)

    def influences(self) -> Numbers:
        """Numbers with the estimate as their mean, and its spread (the delta method)."""
        if self.counted is None:
            return self.values
        value = self.estimate().value
        return value + (self.values - value * self.counted) * len(self.values) / self.size


def difference(before: Sample, after: Sample, risk: float) -> Estimate:
    """After less before, game by game, so that luck which both share cancels out."""
    fewest = min(before.size, after.size)
    if not fewest:
        return Estimate(0.0, -1.0, 1.0)
    found = mean(after.influences() - before.influences(), risk, len(before.values) / fewest)
    return clipped(found, -1.0, 1.0) if before.is_share else found


def detectable(estimate: Estimate, risk: float) -> float:
    """The smallest true difference that a run of this size finds four times in five."""
    return estimate.margin * (1 + float(ndtri(_POWER)) / deviations(risk))


def games_for(games: int, margin: float, wanted: float) -> int:
    """About how many games narrow an interval to the wanted margin: rounded up, to two figures."""
    needed = max(math.ceil(games * (margin / wanted) ** 2), games + 1)
    unit = 10 ** max(len(str(needed)) - 2, 0)
    return int(-(-needed // unit) * unit)
