"""Choosing several things: what is on offer, what others learn, and what bots make of it."""

import itertools
import random
from pathlib import Path

import pytest

import rulekit
from rulekit.bots import choose_move, parse_bot
from rulekit.game import IllegalMove, Saved
from rulekit.play.match import Match
from tests.game import laws

CARDS = Path(__file__).with_name("cards")
NUMBERS = """
rulekit: 1
name: Numbers
players: 1
stats:
  game:
    pool: {holds: list of numbers}
definitions:
  spread(ns): count(distinct(n % 3 for n in ns))
setup: |
  repeat 6 times: pool += roll(9) - 3
moves:
  pass: {do: end "Over"}
{moves}
endings:
  Over: {}
"""
# Each with its amount, and the same test in Python.
GUARDS = {
    "any number of ns in pool where sum(ns) == 5": lambda ns: sum(ns) == 5,
    "2..4 ns in pool where sum(ns) - count(ns) > 3": lambda ns: (
        2 <= len(ns) <= 4 and sum(ns) - len(ns) > 3
    ),
    "up to 3 ns in pool where not sum(ns) >= -1": lambda ns: len(ns) <= 3 and sum(ns) < -1,
    "3 ns in pool where spread(ns) == 1 or 6 in ns": lambda ns: (
        len(ns) == 3 and (len({n % 3 for n in ns}) == 1 or 6 in ns)
    ),
    "2..6 ns in pool where every a in ns, b in ns has a - b < 3": lambda ns: (
        len(ns) > 1 and max(ns) - min(ns) < 3
    ),
    "1..6 ns in pool where every a in ns has (some b in ns has a + b == 4)": lambda ns: (
        ns and all(4 - n in ns for n in ns)
    ),
    "3 ns in pool in order where ns[1] + ns[2] == ns[3]": lambda ns: (
        len(ns) == 3 and ns[0] + ns[1] == ns[2]
    ),
}
HOARD = """
rulekit: 1
name: Hoard
players: [Ann, Bob]
zones:
  hand: {each player: true, seen by: owner}
  bin: {seen by: nobody}
stats:
  piece:
    worth: 0
catalogs:
  cards: [gem]
setup: |
  for p in players, n in -9..10: put new gem with worth = n in p.hand
definitions:
  total(cards): sum(card.worth for card in cards)
moves:
  discard:
    choose: any number of cards in me.hand
    do: put cards in bin
  cash:
    choose: any number of cards in me.hand
    only if:
      It takes 56: total(cards) >= 56
flow: |
  for p in players:
    turn of p: me takes discard or cash
  end "Counted"
standing: total(me.hand)
endings:
  Counted:
    stakes: total(me.hand)
strategies:
  tidy:
    prefers: |
      discard card where card.worth < 0
      done
      discard
"""


def finishes(state, picks=()):
    """Every list that the steps on offer can lead to. None of them is a dead end."""
    if state.is_over:
        yield picks
    for move in state.legal_moves():
        found = list(finishes(state.after(move), (*picks, *(int(p.text) for p in move.parts))))
        assert found
        yield from found


def test_the_steps_lead_to_just_the_lists_that_pass():
    moves = "".join(
        f'  m{number}:\n    do: |\n      me must pick {form}: end "Over"\n      end "Over"\n'
        for number, form in enumerate(GUARDS)
    )
    game, passed = laws.game_of(NUMBERS.replace("{moves}", moves), "native"), set()
    for seed, (number, passes) in itertools.product(range(4), enumerate(GUARDS.values())):
        state = game.new_state(seed)
        pool = state.view(0)["stats"]["pool"]
        lists = {ns for size in range(7) for ns in itertools.permutations(pool, size) if passes(ns)}
        assert set(finishes(state.after(f"m{number}"))) == (lists or {()})
        passed |= {number} if lists else set()
    assert len(passed) == len(GUARDS)


@pytest.fixture(scope="module")
def hoard():
    return laws.game_of(HOARD, "native")


def test_twenty_cards_are_twenty_options_and_a_hopeless_guard_is_seen_through(hoard):
    state = hoard.new_state(0)
    assert laws.texts(state) == ["discard ..."]
    assert len(state.after("discard").legal_moves()) == 21
    with pytest.raises(IllegalMove, match="It takes 56"):
        state.apply("cash gem 10")


@pytest.mark.parametrize("bot", ["greedy", "tidy"])
def test_a_bot_discards_just_what_is_bad(hoard, bot):
    state = hoard.new_state(0)
    while state.current_player == 0:
        state.apply(choose_move(state, parse_bot(bot, hoard), 1))
    hand = next(zone["pieces"] for zone in state.view(0)["zones"] if zone["name"] == "hand")
    assert [card["stats"]["worth"] for card in hand if card["stats"]["worth"]] == [*range(1, 11)]


def test_others_learn_nothing_until_it_is_done_and_then_not_how_it_was_made(hoard):
    begun = hoard.new_state(0).after("discard")
    further = begun.after("discard gem 3 ...").after("discard gem 1 ...")
    at_once = hoard.new_state(0).after("discard gem 7, gem 8")
    assert further.view(0)["decision"]["picked"] == ["gem 3", "gem 1"]
    for one, other in ((begun, further), (further.after("done"), at_once)):
        assert laws.knowledge(one, 1) == laws.knowledge(other, 1)
        assert one.known_decisions(1) == other.known_decisions(1)
        assert laws.table(one.sample(1, 5)) == laws.table(other.sample(1, 5))
    assert [one["move"] for one in at_once.log(1) if "move" in one] == ["discard 2 hidden pieces"]


@pytest.mark.parametrize("name", ["caravan", "patience"])
def test_whole_lines_and_steps_both_replay_on_either_engine(name):
    game, rng = rulekit.load(CARDS / f"{name}.yaml"), random.Random(1)
    state, lines = game.new_state(2), 0
    while not state.is_over:
        laws.check_sample(state, rng.choice(laws.viewers(state)), 3)
        state = state.after(rng.choice(state.legal_moves()))
        if (selection := state.selection()) and selection.items[1:]:
            items = rng.sample(selection.items, min(selection.most, rng.randint(1, 5)))
            try:
                state.apply(selection.line(selection.verb, items))
                lines += 1
            except IllegalMove:
                continue
    *_, replayed = Saved.of(state).states(
        rulekit.load(CARDS / f"{name}.yaml", engine="interpreter")
    )
    assert replayed.log(None) == state.log(None)
    assert lines or name == "patience"


def test_a_later_seat_chooses_several_ahead_of_its_turn_and_takes_them_back_as_one():
    match = Match(rulekit.load(CARDS / "caravan.yaml"), 3)
    selection = match.choice_of(1).selection()
    line = selection.line("keep", selection.items[:5])
    match.play(line, 1)
    assert match.undo([1]) == line
    match.play(line, 1)
    match.play("keep silk silk silk silk spice")
    assert match.state.history[1:] == (line,)
    assert not match.state.is_together


def test_having_nothing_to_pick_is_no_giveaway():
    asking = """
flow: |
  remove card in Ann.hand where card.worth != 0
  first(Ann.hand).worth = random([1, -1])
  Ann must reveal up to 2 cards in (c in Ann.hand where c.worth > 0): show cards
  end "Counted"
"""
    rules = HOARD[: HOARD.index("moves:")] + asking + "endings:\n  Counted: {}\n"
    states = [*map(laws.game_of(rules).new_state, range(6))]
    assert {len(state.legal_moves()) for state in states} == {1, 2}
    assert len({laws.knowledge(state.after("done"), 1) for state in states}) == 1


def test_searches_run_the_same_game():
    game = rulekit.load(CARDS / "caravan.yaml")
    laws.Unwatched(game).check_follows(list(laws.positions(game.new_state(1), random.Random(1))))


def test_pettingzoo_numbers_the_steps_and_observes_the_picks():
    pytest.importorskip("pettingzoo")
    from rulekit.pettingzoo import env

    table, rng, most = env(CARDS / "caravan.yaml"), random.Random(0), 0
    for seed in range(3):
        table.reset(seed)
        while not table.unwrapped.game_state.is_over:
            seen = table.observe(table.agent_selection)
            most = max(most, seen["observation"][table.unwrapped.observation_parts["picked"]].sum())
            table.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
    assert most >= 4
