"""A strategy plays as it is written, and knows only what its seat knows."""

import pytest

import rulekit
from rulekit.bots import Batch, choose_move, parse_bot, run_batch, simulate
from rulekit.source import InputError

MARKET = """
players: 2
board: {columns: 3, rows: 2}
zones:
  hand: {each player: true, seen by: owner}
  deck: {seen by: nobody}
stats:
  player: {coins: 4}
keywords: [coin]
catalogs:
  cards:
    tin: {cost: 1, keywords: [coin]}
    gold: {cost: 4, keywords: [coin]}
    gem: {cost: 5}
    rope: {cost: 2}
setup: |
  for card in cards: put new card in deck
  for p in players: put random(deck) in p.hand
moves:
  buy:
    choose: card in cards
    only if:
      Too dear: card.cost <= me.coins
    do: me.coins -= card.cost
  place:
    choose: card in cards, column in columns
  place on a cell:
    choose: card in cards, cell in board
  bet:
    choose: n in 1..3
    do: me.coins += n
  stop:
    do: |
      me may tip amount in 1..2: me.coins -= amount
      end "Closed"
endings:
  Closed: {highest: me.coins}
standing: me.coins
strategies:
"""


@pytest.fixture
def market(written):
    def load(strategy, engine="native"):
        lines = "".join(f"    {line}\n" for line in strategy.splitlines())
        bar = "" if strategy.startswith(("prefers:", "- ")) else "|"
        return written(f"{MARKET}  my plan: {bar}\n{lines}", engine)

    return load


def first_moves(game, moves=()):
    state = game.new_state(0)
    for move in moves:
        state.apply(move)
    return {str(choose_move(state, parse_bot("My Plan", game), seed)) for seed in range(40)}


@pytest.mark.parametrize(
    ("strategy", "wanted"),
    [
        ("buy gem\nbuy rope\nbuy tin", {"buy rope"}),
        ("- buy gem\n- stop", {"stop"}),
        ("buy card with highest card.cost", {"buy gold"}),
        ("buy coin with lowest card.cost", {"buy tin"}),
        ("buy card where card is not coin", {"buy rope"}),
        ("buy tin if me.coins > 4\nbet 2", {"bet 2"}),
        ("buy card\n  where card is coin\n  with highest card.cost", {"buy gold"}),
        ("place tin b", {"place tin b"}),
        ("place tin b2", {"place tin b2"}),
        ("place gem cell where cell.row == 2", {"place gem a2", "place gem b2", "place gem c2"}),
        ("buy gem", {"bet 3"}),
        ("buy", {"buy tin"}),
        ("prefers: buy\notherwise: random", {"buy tin", "buy gold", "buy rope"}),
        ("prefers: bet\notherwise: mcts:50", {"bet 3"}),
    ],
)
def test_the_first_preference_that_fits_decides_and_a_bot_does_the_rest(market, strategy, wanted):
    assert first_moves(market(strategy)) == wanted


@pytest.mark.parametrize(("strategy", "wanted"), [("tip 2", "tip 2"), ("skip\ntip", "skip")])
def test_it_makes_choices_inside_effects(market, strategy, wanted):
    assert first_moves(market(strategy), ["stop"]) == {wanted}


def test_it_cannot_read_a_secret(market):
    game = market("buy card where card == first(opponent.hand).kind\nstop")
    state, bot = game.new_state(0), parse_bot("my_plan", game)
    twins = [state.sample(0, seed) for seed in range(10)]
    assert len({str(twin.view(1)["zones"]) for twin in twins}) > 1
    for seed in range(10):
        assert len({str(choose_move(twin, bot, seed)) for twin in twins}) == 1


def test_it_plays_in_batches_on_both_engines(market):
    strategy = "buy gold\nstop\nskip"
    native, interpreted = (
        simulate(market(strategy, engine), 5, "my_plan", seed=1) | {"seconds": 0}
        for engine in ("native", "interpreter")
    )
    assert native == interpreted
    assert native["players"] == ["my_plan", "my_plan"]
    assert native["moves"] == {"buy gold": 2, "skip": 1, "stop": 1}


def test_a_ban_holds_for_it_too(market):
    game = market("buy gold\nstop\nskip")
    bots = [parse_bot("my_plan", game)] * 2
    assert ("buy", 2) not in run_batch(Batch(game.recipe, bots, 1, 0, 3, ban=(0, 2, 0))).moves


def test_an_error_in_it_is_located(market):
    with pytest.raises(rulekit.RuleError, match=r"game.yaml:\d+:\d+.*divides by 0"):
        simulate(market("stop if 1 / (me.coins - 4) > 0"), 1, "my_plan", seed=1)


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        ("biy gold", "Did you mean `buy`?"),
        ("buy glod", "Did you mean `gold`?"),
        ("buy gold tin", "it is written `buy card`"),
        ("buy gold if", "Something must follow `if`"),
        ("buy gold or tin", "`or` cannot stand here"),
        ("buy card with most card.cost", "`with` cannot stand here"),
        ("buy card with highest card", "a number"),
        ("bet gold", "number"),
        ("place tin cell if colum == a", "Nothing here is called"),
        ("stop if roll(6) > 3", "roll"),
        ("prefers: stop\notherwise: clever", "This needs a bot"),
    ],
)
def test_a_mistake_in_it_is_told(market, strategy, words):
    with pytest.raises(rulekit.RuleError) as caught:
        market(strategy)
    assert words in str(caught.value)


def test_it_cannot_take_the_name_of_a_bot(written):
    with pytest.raises(rulekit.RuleError, match="already a kind of player"):
        written(f"{MARKET}  Greedy: stop\n")


def test_a_misspelt_one_gets_the_list(market):
    with pytest.raises(InputError, match=r"Did you mean `my_plan`\?.*strategies are `my_plan`"):
        parse_bot("my_pan", market("stop"))


def test_the_deck_builders_strategies_crush_shallow_search(shipped):
    game = shipped("saltmarket")
    for strategy in ("money", "engine"):
        assert simulate(game, 10, ["mcts:16", strategy], seed=1)["wins"][1] >= 9
