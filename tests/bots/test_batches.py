"""Batches count what happened, and a seed alone fixes it."""

import pickle
import re
import statistics
from collections import Counter

import pytest
from attrs import evolve

from rulekit import RuleError
from rulekit.bots import Batch, game_seed, merge, run_batch, seat_bots
from rulekit.bots.experiments import Experiment

# Ann takes the big prize whenever she may. Without it, her trap is a blunder for Bob to avoid.
PRIZES = """
players: [Ann, Bob]
board: {columns: 2, rows: 1}
stats:
  player:
    score: 0
catalogs:
  prizes:
    small:
      effect: me.score += 1
    big:
      effect: me.score += 3
moves:
  take:
    choose: prize in prizes
    do: prize.effect()
  place:
    choose: prize in [big]
    do: put new prize on b1
flow: |
  Bob takes take
  Ann takes take
  Ann takes place
  end "Count"
endings:
  Count:
    highest: me.score
standing: me.score
measures:
  huge: 2000000000 + Ann.score
"""

# Daring wins for Ann, unless Bob can answer with a shield.
DARING = """
players: [Ann, Bob]
catalogs:
  answers:
    shield: {glyph: S}
    shrug: {glyph: H}
moves:
  dare:
    do: |
      Bob must answer it in answers:
        if it is shield: end "Parried"
        end "Struck"
  retire:
    do: end "Peace"
flow: Ann takes dare or retire
endings:
  Parried: {winners: Bob}
  Struck: {winners: Ann}
  Peace: {text: A draw.}
"""

FAULTY = """
players: 2
stats:
  game:
    n: 0
setup: n = 100 / (roll(40) - 1)
moves:
  stop_now:
    do: end "Over"
endings:
  Over: {winners: me}
"""

ENDLESS = """
players: 2
limits: {decisions: 30}
moves:
  idle:
    choose: n in 1..2
    do: say "Nothing happens."
endings:
  Never: {when: "false"}
"""


def batch(game, players, count, **more):
    return Batch(game.recipe, seat_bots(players, len(game.players)), 7, 0, count, **more)


def entry(game, name):
    return next(one.id for one in game.rules.entries if one.name == name)


def test_random_tic_tac_toe_has_its_exact_rates(shipped):
    results = run_batch(batch(shipped("tic-tac-toe"), "random", 200_000))
    rates = [count / results.games for count in (*results.wins, results.draws)]
    assert rates == pytest.approx([737 / 1260, 121 / 420, 8 / 63], abs=0.004)


@pytest.mark.parametrize("name", ["duel", "runebags", "kuhn-poker", "elements"])
def test_detail_changes_no_game_and_adds_up_to_the_totals(shipped, name):
    plain = run_batch(batch(shipped(name), "random", 600))
    detailed = run_batch(batch(shipped(name), "random", 600, detail=True))
    rows = detailed.detail
    assert evolve(detailed, detail=None) == plain
    assert tuple(sum(mask >> seat & 1 for mask in rows.winners) for seat in (0, 1)) == plain.wins
    assert tuple(map(sum, rows.returns)) == plain.returns
    assert Counter(rows.ending) == Counter(dict(enumerate(plain.endings)))
    assert plain.decisions.sd == pytest.approx(statistics.stdev(rows.decisions))
    assert [sum(column) for column in rows.measures] == [sums.total for sums in plain.measures]
    assert {kind: sum(column) for kind, column in rows.moves.items()} == plain.moves
    assert plain.moves.total() == plain.decisions.total


@pytest.mark.parametrize("players", ["random", "mcts:10,greedy"])
def test_any_split_gives_the_same_results(shipped, players):
    whole = batch(shipped("runebags"), players, 7, detail=True)
    parts = [evolve(whole, first=first, count=count) for first, count in ((0, 1), (1, 4), (5, 2))]
    results = [run_batch(pickle.loads(pickle.dumps(part))) for part in reversed(parts)]
    assert pickle.loads(pickle.dumps(merge(results[::-1]))) == run_batch(whole)


@pytest.mark.parametrize(("name", "count"), [("kuhn-poker", 30), ("tic-tac-toe", 4), ("duel", 1)])
def test_both_engines_play_the_same_games(shipped, name, count):
    native, interpreted = (
        run_batch(batch(shipped(name, engine), "mcts:6,random", count, detail=True))
        for engine in ("native", "interpreter")
    )
    assert native == interpreted


def test_a_game_seed_gives_that_games_dice_and_deals_differ(shipped):
    game = shipped("elements")
    rows = run_batch(batch(game, "random", 20, detail=True)).detail
    states = [game.new_state(game_seed(7, number)) for number in range(20)]
    assert list(rows.measures[0]) == [state.read("measure", 0) for state in states]
    assert list(rows.returns[0]) == [state.returns[0] for state in states]
    assert len({bytes(state.words) for state in states}) == 20


def test_a_game_seed_plays_that_game_again(shipped):
    fifth = evolve(batch(shipped("runebags"), "mcts:5,random", 1, detail=True), first=5)
    assert run_batch(evolve(fifth, seed=game_seed(7, 5), first=0)) == run_batch(fifth)


def test_near_seeds_share_no_games():
    seeds = {game_seed(seed, number) for seed in range(-5, 100) for number in range(1000)}
    assert len(seeds) == 105 * 1000


def test_thinking_never_changes_the_games_draws(written):
    game = written(
        ENDLESS.replace('say "Nothing happens."', "rolled += roll(1000)")
        + "stats:\n  game:\n    rolled: 0\nmeasures:\n  rolled: rolled\n"
    )
    [first, *others] = (
        run_batch(batch(game, players, 5, detail=True)).detail.measures[0]
        for players in ("random", "greedy", "mcts:20,random")
    )
    assert others == [first, first]
    assert len(set(first)) == 5


@pytest.mark.parametrize("players", ["random", "mcts:5"])
def test_a_capped_game_is_never_a_draw(written, players):
    results = run_batch(batch(written(ENDLESS), players, 4))
    assert (results.unfinished, results.draws, results.wins) == (4, 0, (0, 0))
    assert (results.endings, results.decisions.mean) == ((0,), 30)


def test_an_error_is_located_and_its_seed_brings_it_back(written):
    messages = set()
    for engine in ("native", "interpreter"):
        with pytest.raises(RuleError) as caught:
            run_batch(batch(written(FAULTY, engine), "random", 1000))
        messages.add(str(caught.value))
    [message] = messages
    assert "game.yaml:8:" in message
    with pytest.raises(RuleError) as again:
        written(FAULTY).new_state(int(re.search(r"seed (\d+)", message)[1]))
    assert str(again.value) == message


def test_detail_counts_the_game_and_not_the_searches(written):
    game = written(PRIZES)
    small, big = entry(game, "small"), entry(game, "big")
    results = run_batch(batch(game, "mcts:30", 10, detail=True))
    rows = results.detail
    assert results.moves == {("take", big): 20, ("place", big): 10}
    assert rows.offered == {(small, 0): 20, (small, 1): 20, (big, 0): 30, (big, 1): 30}
    assert rows.chosen == {(big, 0): 30, (big, 1): 30}
    assert rows.fired == {(big, 0): 20, (big, 1): 20}
    assert rows.arrivals == (0, 10)
    assert (list(rows.decisions), list(rows.choices)) == ([3] * 10, [2] * 10)
    assert results.measures[0].squares == 10 * 2_000_000_003**2


def test_a_comeback_is_a_win_from_behind(written):
    game = written(PRIZES)
    rows = run_batch(batch(game, "random", 50, detail=True)).detail
    # Bob always scores first, so Ann wins only by taking the lead from him.
    ann_won = [mask & 1 for mask in rows.winners]
    assert list(rows.comeback) == list(rows.lead_changes) == ann_won
    assert 0 < sum(ann_won) < 50


@pytest.mark.parametrize("players", ["random", "greedy", "mcts:30"])
def test_a_ban_holds_for_its_seat_unless_no_option_would_remain(written, players):
    game = written(PRIZES)
    big = entry(game, "big")
    results = run_batch(batch(game, players, 40, ban=(0, big, 0)))
    assert results.measures[0].mean == 2_000_000_001
    assert results.moves["take", big] == results.wins[1] > 0
    assert results.moves["place", big] == 40


def test_a_ban_may_name_one_level(shipped):
    game = shipped("runebags")
    gebo = entry(game, "gebo")
    free, first, second = (
        run_batch(batch(game, "random", 300, detail=True, ban=ban)).detail.chosen
        for ban in (None, (0, gebo, 1), (0, gebo, 2))
    )
    assert first[gebo, 1] < 0.6 * free[gebo, 1]
    assert second[gebo, 1] > 0.9 * free[gebo, 1]
    assert free[gebo, 0] == free[gebo, 1] + free[gebo, 2] > free[gebo, 1]


def test_the_other_seats_search_knows_of_a_ban(written):
    game = written(DARING)
    assert run_batch(batch(game, "mcts:200", 10)).draws == 10
    assert run_batch(batch(game, "mcts:200", 10, ban=(1, entry(game, "shield"), 0))).wins == (10, 0)


def test_an_experiment_may_ban_one_use_or_force_it(written):
    game = written(PRIZES)
    small, big = entry(game, "small"), entry(game, "big")
    for experiment in (
        Experiment((0, 1), banned=(("take", big),)),
        Experiment((0, 1), forced=("take", small)),
    ):
        moves = run_batch(batch(game, "mcts:30", 10, experiment=experiment)).moves
        assert moves == {("take", small): 20, ("place", big): 10}


def test_a_search_plays_one_seat_of_many(shipped):
    results = run_batch(batch(shipped("pig", players=4), "random,random,mcts:50,random", 30))
    assert results.wins[2] >= 24


# Every decision is inside a phase. Ann leads after the first round, and Bob from the second on.
ROUNDS = """
players: [Ann, Bob]
stats:
  player:
    score: 0
moves:
  pick:
    choose: n in 1..2
    do: me.score += 0
flow: |
  for round in 1..4:
    together:
      me.score += 10
      me takes pick
    if round == 1: Ann.score += 1
    if round == 2: Bob.score += 2
  end "Done"
endings:
  Done:
    highest: me.score
standing: me.score
"""


@pytest.mark.parametrize("players", ["random", "mcts:4"])
def test_the_lead_is_read_as_each_simultaneous_phase_begins(written, players):
    rows = run_batch(batch(written(ROUNDS), players, 3, detail=True)).detail
    assert list(rows.winners) == [0b10] * 3
    assert list(rows.comeback) == list(rows.lead_changes) == [1] * 3
