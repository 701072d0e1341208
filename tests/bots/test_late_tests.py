"""A random player asks slow conditions only of its pick, and nothing shows that it does."""

import pytest

import rulekit
from rulekit.bots import Batch, run_batch, seat_bots

# Of 40 options, the legal ones are 2, 3, 17 and 31. Each game is one pick, or none.
PICKS = """
rulekit: 1
name: Picks
players: 1
params: {rows: 1, least: 0}
stats:
  game: {n: 0}
moves:
  pick:
    choose: row in 1..rows, k in 1..40
    only if:
      Not that: afterwards(n in [2, 3, 17, 31] and n > least)
    do: n = k
turn: |
  me takes pick
  else: end "Stuck"
  end "Picked"
endings: {Picked: , Stuck: }
measures: {two: n == 2, three: n == 3, seventeen: n == 17, last: n == 31}
"""


@pytest.fixture
def picks(tmp_path):
    (path := tmp_path / "picks.yaml").write_text(PICKS)
    return lambda **params: rulekit.load(path, params)


def test_every_legal_option_is_as_likely(picks):
    game = picks()
    assert game.compiled.links["HAS_LATE_TESTS"]
    shares = [
        one["mean"] for one in rulekit.simulate(game, 20_000, seed=1, jobs=1)["measures"].values()
    ]
    assert sum(shares) == pytest.approx(1)
    assert shares == pytest.approx([0.25] * 4, abs=0.012)


def test_a_move_that_no_option_passes_is_not_offered(picks):
    assert rulekit.simulate(picks(least=31), 5, seed=1, jobs=1)["endings"]["Stuck"] == 5


def test_only_legal_options_count_towards_the_limit(picks):
    assert rulekit.simulate(picks(rows=300), 5, seed=1, jobs=1)["endings"]["Picked"] == 5


@pytest.mark.parametrize(("name", "params"), [("go", {"size": 4}), ("chess", {})])
def test_a_seed_gives_the_same_games_whether_or_not_all_options_are_listed(name, params):
    def played(engine, count, **how):
        game = rulekit.load(name, params, engine=engine)
        results = run_batch(Batch(game.recipe, seat_bots("random", 2), 5, 0, count, **how))
        return results.wins, results.decisions, results.endings

    assert played("native", 10) == played("native", 10, detail=True)
    if name == "go":
        assert played("native", 2) == played("interpreter", 2)


def test_looking_ahead_leaves_no_trace(tmp_path):
    """The dice, the numbers of pieces and what each seat has seen are all in a state's words."""
    text = """
rulekit: 1
name: Traces
players: 2
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
catalogs:
  cards: [ace]
procedures:
  deal: |
    put top(deck) in me.hand
    show me.hand
    put new ace in deck
    say "Dealt"
moves:
  draw:
    only if:
      Never: TEST
    do: deal()
setup: repeat 3 times do put new ace in deck
turn: |
  me takes draw
  shuffle deck
"""
    states = []
    for test in ("afterwards(count(deck)) == 3", "count(deck) == 3"):
        (path := tmp_path / "traces.yaml").write_text(text.replace("TEST", test))
        states.append(state := rulekit.load(path).new_state(3))
        for _ in range(4):
            state.apply("draw")
    one, other = states
    world = one.game.compiled.layout.at
    assert one.trace() == other.trace()
    assert (
        one.words[: world["STACK"] - world["STATE"]]
        == other.words[: world["STACK"] - world["STATE"]]
    )


def test_pieces_that_look_alike_are_each_tried(tmp_path):
    (path := tmp_path / "alike.yaml").write_text("""
rulekit: 1
name: Alike
players: 1
zones: [hand]
stats:
  game: {n: 0}
  piece: {worth: {start: 0, shown: false}}
catalogs:
  cards: [ace]
moves:
  play:
    choose: card in hand
    only if:
      Not that: afterwards(n) == 2
    do: n = card.worth
setup: for k in 1..3 do put new ace with worth = k in hand
endings:
  Done: {when: n == 2}
""")
    assert rulekit.simulate(rulekit.load(path), 5, seed=1, jobs=1)["endings"]["Done"] == 5
