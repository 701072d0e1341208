"""A seed fixes a training, however it is run; and one that cannot go on says why."""

import pytest

import rulekit
from rulekit.bots import Bot, Cancelled, simulate
from rulekit.bots.learning.training import train_model

ENDLESS = """
players: 2
limits: {decisions: 200}
stats:
  game: {count: 0}
moves:
  step:
    choose: n in 1..2
    do: count = n
endings:
  Never: {when: count == 3, winners: me}
"""

# Random play loses long before the fault, which only a bot that has learned comes to.
DEEP_FAULT = """
players: 1
stats:
  game: {rung: 0, fallen: false}
moves:
  climb:
    choose: n in 1..4
    do: |
      if n == 1: rung += 1 + 0 / (20 - rung)
      else: fallen = true
endings:
  Top: {when: rung == 30, winners: me}
  Fall: {when: fallen}
standing: rung
"""


def weights(game, games, seed=0, jobs=1):
    return train_model(game, games, seed, jobs).checkpoints[-1].weights


@pytest.mark.parametrize("name", ["runebags", "saltmarket"])
def test_the_number_of_cores_changes_nothing(shipped, name):
    game = shipped(name)
    assert weights(game, 80, jobs=1) == weights(game, 80, jobs=3) == weights(game, 80, jobs=2)


def test_another_seed_gives_another_bot(small):
    assert weights(small("nim"), 50, seed=1) != weights(small("nim"), 50, seed=2)


@pytest.mark.parametrize("name", ["nines", "auction", "tic-tac-toe"])
def test_both_engines_learn_and_play_alike(small, shipped, name):
    games = [
        (shipped if name == "tic-tac-toe" else small)(name, engine)
        for engine in ("native", "interpreter")
    ]
    native, interpreted = (train_model(game, 8, jobs=1).checkpoints[-1] for game in games)
    assert native.weights == interpreted.weights
    bots = [Bot("trained", model=native), Bot("trained", 6, model=native)]
    played = [simulate(game, 3, bots, seed=1, jobs=1) | {"seconds": 0} for game in games]
    assert played[0] == played[1]


def test_it_plays_the_games_asked_for_and_tells_its_progress(small):
    told = []
    training = train_model(small("nim"), 333, progress=lambda *now: told.append(now))
    assert (training.checkpoints[-1].games, training.stopped) == (333, "games")
    assert told == sorted(told)
    assert told[-1] == ("Training", 333, 333)


def test_it_stops_when_it_has_stopped_improving(small):
    assert train_model(small("nim")).stopped == "level"


def test_it_can_be_cancelled(shipped):
    rounds = []
    with pytest.raises(Cancelled):
        train_model(
            shipped("duel"), None, 0, 2, lambda *_: rounds.append(1), lambda: len(rounds) > 2
        )
    assert len(rounds) == 3


def test_a_game_without_choices_needs_no_practice(shipped):
    training = train_model(shipped("elements"))
    assert (training.stopped, training.checkpoints[-1].games) == ("no choices", 0)


@pytest.mark.parametrize("games", [None, 5])
def test_a_game_that_never_ends_is_told_as_such(written, games):
    with pytest.raises(rulekit.RuleError) as caught:
        train_model(written(ENDLESS), games)
    [found] = caught.value.diagnostics
    assert (found.code, found.source_line) == ("never-ends", "endings:")
    assert "within 200 decisions" in found.message


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_rule_error_is_located_with_its_seed(written, jobs):
    with pytest.raises(rulekit.RuleError) as caught:
        train_model(written(DEEP_FAULT), 200, seed=7, jobs=jobs)
    [found] = caught.value.diagnostics
    assert (found.message, "20 - rung" in found.source_line) == ("This divides by 0.", True)
    assert "in training with seed 7" in found.fix
