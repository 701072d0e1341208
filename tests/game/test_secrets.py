"""Who sees what, and what samples make of the rest."""

import json
import random

import pytest

import rulekit
from tests.game import laws
from tests.games.shipped import seen

CARDS = """\
rulekit: 1
name: Cards
players: [Ann, Bob, Cy]
zones:
  deck: {ordered: true, seen by: nobody}
  hand:
    each player: true
    seen by: everyone if owner is exposed else owner
  forehead:
    each player: true
    seen by: p in players where p != owner
  purse: {each player: true, seen by: nobody}
pools:
  money: {zones: [purse], each player: true}
statuses: [exposed]
stats:
  game: {bids: 0}
  piece:
    charge: 0
label: "{kind}"
catalogs:
  cards: [ant, bee, cat, dog, eel, fox, gnu, hen, imp, jay]
  coins: [gold, lead]
setup: |
  for card in cards: put new card in deck
  shuffle deck
  for p in players:
    repeat 2 times do put top(deck) in p.hand
    put new gold in p.purse
  put top(deck) in Ann.forehead
  put new lead in Bob.purse
moves:
  pass: {}
  peek:
    do: show top(deck) to me
  mix:
    do: shuffle deck
  draw:
    do: put top(deck) in me.hand
  expose:
    do: me is exposed during this turn
  bare:
    do: me is exposed
  give:
    choose: card in me.hand
    do: |
      card.charge += 7
      say "{me} gives {card}"
      put card in me.next.hand
  bury:
    choose: card in me.hand
    do: put card under deck
  auction:
    do: |
      together:
        me must bid n in 1..3: bids += n
"""


@pytest.fixture(scope="module")
def game():
    return laws.game_of(CARDS)


def after(game, *moves):
    state = game.new_state(2)
    for move in moves:
        state.apply(next(one for one in state.legal_moves() if one.text.startswith(move)))
    return state


def test_a_seat_is_told_of_no_card_that_it_has_not_seen(game):
    state = after(game, "give", "peek", "draw", "bury")
    words = {seat: laws.knowledge(state, seat) for seat in laws.viewers(state)}
    for card in seen(state, 1, "hand", 1):
        assert card in words[1] and f'"{card}"' not in words[2] + words[None]
    assert "Ann gives a hidden piece" in words[2] and "charge goes" not in words[2]


def test_a_zone_may_be_seen_by_all_but_its_owner(game):
    state = after(game)
    assert seen(state, 0, "forehead", 0) == seen(state, None, "forehead", 0) == [None]
    assert seen(state, 1, "forehead", 0) == seen(state, 2, "forehead", 0) != [None]


def test_a_zone_is_seen_while_its_condition_holds(game):
    assert None not in seen(after(game, "bare"), None, "hand", 0)
    assert seen(after(game, "expose"), 1, "hand", 0) == [None, None]


def test_a_card_shown_to_one_seat_is_followed_until_a_shuffle(game):
    state = after(game, "peek")
    card = seen(state, 0, "deck")[-1]
    assert card and seen(state, 1, "deck") == [None] * 3
    assert {seen(state.sample(0, seed), 0, "deck")[-1] for seed in range(10)} == {card}
    assert seen(after(game, "peek", "draw"), 0, "hand", 1) == [card, None, None]
    assert seen(after(game, "peek", "mix"), 0, "deck") == [None] * 3


def test_a_card_is_lost_sight_of_when_an_unseen_one_leaves_its_zone(game):
    state = after(game, "peek", "draw", "pass", "pass")
    for move in state.legal_moves():
        if move.verb == "bury":
            twin = state.clone()
            twin.apply(move)
            assert seen(twin, 0, "hand", 1) == [None, None]


def test_samples_deal_every_unseen_card_and_keep_pools_apart(game):
    state = after(game)
    samples = [state.sample(0, seed) for seed in range(60)]
    dealt = {card for sample in samples for card in seen(sample, 1, "hand", 1)}
    cards = {entry.name for entry in game.rules.entries if entry.catalog == "cards"}
    assert dealt == cards - set(seen(state, 0, "hand", 0))
    purses = [[piece["kind"] for piece in pool["unseen"]] for pool in state.view(2)["pools"]]
    assert purses == [["gold"], ["gold", "lead"], ["gold"]]
    assert all(sample.view(2)["pools"] == state.view(2)["pools"] for sample in samples)


def test_a_phase_is_secret_until_it_ends(game):
    low, high = (after(game, "auction", f"bid {n}", f"bid {n}") for n in (1, 3))
    for seat in (2, None):
        assert laws.knowledge(low, seat) == laws.knowledge(high, seat)
        assert low.sample(seat, 1).words == high.sample(seat, 1).words
    assert low.view(0)["stats"] == {"bids": 1}
    low.apply("bid 2")
    assert low.view(None)["stats"] == {"bids": 4} and "Ann: bid 1" in json.dumps(low.log(2))


def test_in_a_sample_the_other_seats_choose_again(game):
    sample, deciders = after(game, "auction", "bid 1", "bid 1").sample(0, 1), []
    while sample.view(0)["together"]:
        deciders.append(sample.current_player)
        sample.apply("bid 3")
    assert sorted(deciders) == [1, 2] and sample.view(0)["stats"] == {"bids": 7}


@pytest.mark.parametrize("seed", range(4))
def test_nothing_leaks_in_random_play(game, seed):
    for state in laws.positions(game.new_state(seed), random.Random(seed), 25):
        for seat in laws.viewers(state):
            laws.check_sample(state, seat, seed)


NEEDLES = """\
rulekit: 1
name: Needles
players: 2
zones:
  hand: {each player: true, seen by: owner}
  stack: {seen by: nobody}
catalogs:
  things: [hay, needle]
setup: |
  repeat 30 times:
    put new needle in P1.hand
    put new hay in stack
moves:
  sew:
    only if:
      Only with needles alone: every thing in me.hand has thing is needle
"""


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_sample_that_cannot_be_found_is_an_error(engine):
    with pytest.raises(rulekit.RuleError, match="No reshuffle of the hidden pieces"):
        laws.game_of(NEEDLES, engine).new_state(1).sample(1, 1)
