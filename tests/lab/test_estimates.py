"""Intervals against published values, and against the truth in made-up games."""

import numpy as np
import pytest
from scipy.stats import binomtest

from rulekit.lab.measuring.estimates import Sample, detectable, difference, games_for, mean, share


@pytest.mark.parametrize(("count", "total"), [(0, 10), (3, 10), (81, 263), (50, 50)])
def test_a_share_has_wilsons_interval(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    found = share(count, total)
    assert (found.low, found.high) == pytest.approx(tuple(expected))


def test_what_has_not_happened_yet_is_not_known_never_to_happen():
    found = mean(np.zeros(100))
    assert found.value == 0
    assert 0.03 < found.high < 0.05  # about the rule of three


def test_a_single_game_tells_nothing():
    assert mean(np.array([3.0])).margin > 10


def test_shared_luck_cancels_out():
    luck = np.random.default_rng(1).normal(0, 100, 200)
    found = difference(Sample(luck), Sample(luck + 1), 0.05)
    assert 0.9 < found.low < 1 < found.high < 1.1


def decided_games(dice, rate, decided, games):
    counted = (dice.random(games) < decided).astype(float)
    return Sample((dice.random(games) < rate) * counted, True, counted)


@pytest.mark.parametrize("decided", [0.05, 0.5, 1])
def test_a_difference_in_decided_games_covers_the_truth(decided):
    dice = np.random.default_rng(2)
    found = [
        difference(decided_games(dice, 0.5, decided, 400), decided_games(dice, 0.7, 0.8, 400), 0.05)
        for _ in range(1000)
    ]
    assert 0.935 < np.mean([one.low <= 0.2 <= one.high for one in found]) < 0.995


def test_with_no_decided_game_any_difference_is_possible():
    dice = np.random.default_rng(3)
    found = difference(decided_games(dice, 0.5, 0, 50), decided_games(dice, 0.5, 1, 50), 0.05)
    assert (found.low, found.high) == (-1, 1)


def test_a_detectable_difference_is_found_four_times_in_five():
    dice = np.random.default_rng(4)
    least = detectable(mean(dice.normal(0, 10, 20_000)), 0.05) * 10  # with a hundredth of the games
    found = [mean(dice.normal(least, 10, 200)).low > 0 for _ in range(1000)]
    assert np.mean(found) == pytest.approx(0.8, abs=0.04)


def test_half_the_margin_takes_four_times_the_games():
    assert games_for(100, 0.1, 0.05) == 400
    assert games_for(1234, 0.1, 0.05) == 5000


def by_learners(dice, spread, games=800):
    rates = 0.5 + dice.normal(0, spread, 8)
    return Sample((dice.random(games) < np.resize(rates, games)).astype(float), True, learners=8)


@pytest.mark.parametrize("spread", [0, 0.03, 0.15])
def test_an_interval_holds_the_differences_between_learners(spread):
    dice = np.random.default_rng(5)
    found = [by_learners(dice, spread).estimate() for _ in range(1000)]
    assert 0.935 < np.mean([one.low <= 0.5 <= one.high for one in found]) < 0.99


def test_more_games_do_not_settle_what_learners_differ_on():
    found = by_learners(np.random.default_rng(6), 0.15, 80_000).estimate()
    assert found.margin > 0.05
    assert games_for(80_000, found.margin, 0.05, found.lasting) is None


def test_a_claim_must_stand_for_every_learner():
    rates = np.resize([0.45, *[0.9] * 7], 8000)
    found = Sample(
        (np.random.default_rng(7).random(8000) < rates) * 1.0, True, learners=8
    ).estimate()
    assert found.low > 0.5 and not found.is_above(0.5)
