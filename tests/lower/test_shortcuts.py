"""What is lowered in a quicker way gives what the plain way does."""

import random

import pytest

from rulekit import RuleError
from rulekit.engines import start
from rulekit.lower.choices import options
from tests.game import laws

ENGINES = ["native", "interpreter"]

# Stones that are written alike differ in their reach, so their bundles overlap.
SIFTED = """
rulekit: 1
name: Sifted
players: [Ann, Bob]
board: {columns: 8, rows: 8}
zones:
  hand: {each player: true, seen by: owner}
stats:
  game: {mood: 0}
  piece:
    reach: {start: 1, shown: false}
catalogs:
  stones:
    defaults:
      fits(column): column.top is empty
    plain: {}
    edge:
      fits(column): column.top is empty and column in [a, h]
    social:
      fits(column): some cell in column has cell is not empty
definitions:
  within(n, most): n <= most if mood is even else not (n < most or n == 7)
moves:
  slide:
    choose: stone in me.hand, column in columns
    only if:
      No room: stone.fits(column)
      Too crowded: mood < 2 or count(c in column where c is not empty) < 3
    do: put new plain on (first(c in column where c is empty) or else column.top)
  throw:
    choose: stone in me.hand, n in 1..8
    only if:
      Too far: within(n, stone.reach)
    do: mood = (mood + n + stone.reach) % 5
  place:
    choose: cell in board
    only if:
      Taken: cell is empty
      Alone: mood == 0 or some c in neighbours(cell) has c is not empty
    do: put new edge on cell
setup: |
  for p in players, n in [3, 1, 5, 3, 8]:
    put new plain with reach = n in p.hand
    put new random(stones) with reach = roll(8) in p.hand
turn: me takes slide or throw or place
endings:
  Full:
    when: count(c in board where c is not empty) > 20
"""

CROWDED = """
rulekit: 1
name: Crowded
players: [Ann, Bob]
board: {{columns: 8, rows: 5}}
flow: |
  Ann {verb} pick n in 1..250, cell in board where cell is empty: end "Picked"
endings:
  Picked: {{}}
"""

SEQUENCES = """
rulekit: 1
name: Sequences
players: [Ann, Bob]
board: {columns: 8, rows: 8, adjacent: all}
stats:
  piece: {lit: false, warm: false}
catalogs:
  stones:
    red:
      while on board: |
        this is lit
        this is warm
    blue: {}
    mirror:
      acts as: below(this)
      copies: [while on board]
  spells:
    one: {even: [red, blue, blue], uneven: [red]}
    two: {even: [blue, red, blue], uneven: [blue, red]}
    three: {even: [], uneven: []}
moves:
  lay:
    choose: stone in stones, cell in board where cell is empty
    do: |
      put new stone on cell
      if roll(2) == 1: cell.piece is warm
turn: me takes lay
endings:
  Full:
    when: no c in board has c is empty
invariants:
  Runs of one length: >
    every s in spells, c in board has
    count(runs(s.even, c)) == count(run in runs(s.even) where c in run)
  Runs of any length: >
    every s in spells, c in board has
    count(runs(s.uneven, c)) == count(run in runs(s.uneven) where c in run)
  A flag that only effects give: >
    count(c in board where c is not empty and c is lit) == sum(1 if c is lit else 0 for c in board)
  A flag that a rule gives too: >
    count(c in board where c is not empty and c is warm)
    == sum(1 if c is warm else 0 for c in board)
"""


def unwatched(game):
    exports = ["new_game", "select_option", "option_at", "take_chosen"]
    return start(game.compiled.program(), exports, engine=game.engine, watched=False)


# Its sets have two words, and the cells that like stones can be aimed at overlap.
AIM = """
  aim:
    choose: stone in me.hand, cell in board
    only if:
      Taken: cell is empty
      Missed: cell.row == stone.reach or cell.row == stone.reach + 4 or cell.row == 10
    do: put new plain on cell
setup:"""
WIDE = (
    SIFTED.replace("rows: 8", "rows: 12")
    .replace("\nsetup:", AIM)
    .replace("or place", "or place or aim")
)
BUILDS = [(SIFTED, "native"), (SIFTED, "interpreter"), (WIDE, "native")]
NAMES = ["native", "interpreter", "wide"]


@pytest.mark.parametrize(("text", "engine"), BUILDS, ids=NAMES)
def test_sifting_lists_what_going_through_the_items_does(text, engine, monkeypatch):
    sifted = laws.game_of(text, engine)
    monkeypatch.setattr(options, "_write_bundles", lambda *_: False)
    plain = laws.game_of(text, engine)
    assert sifted.compiled.links["HAS_BUNDLES"]
    assert not plain.compiled.links["HAS_BUNDLES"]
    for seed in range(4):
        games = (
            laws.positions(game.new_state(seed), random.Random(seed)) for game in (sifted, plain)
        )
        for one, other in zip(*games, strict=True):
            assert laws.texts(one) == laws.texts(other)


@pytest.mark.parametrize(("text", "engine"), BUILDS, ids=NAMES)
def test_an_option_selected_from_bundles_is_that_of_the_spread_list(text, engine):
    game, rng = laws.game_of(text, engine), random.Random(1)
    machine, layout = unwatched(game), game.compiled.layout

    def read(address):
        row = machine.read(address, layout.option_size)
        return row[: 1 + len(game.compiled.choices[row[0]].types)]

    def selected(index):
        machine.call("select_option", index)
        return read(layout.at["CHOSEN"])

    count = machine.call("new_game", 1)
    while count:
        from_bundles = [selected(index) for index in range(count)]
        assert from_bundles == [read(machine.call("option_at", index)) for index in range(count)]
        selected(rng.randrange(count))
        count = machine.call("take_chosen")


@pytest.mark.parametrize("engine", ENGINES)
def test_each_option_of_a_bundle_counts_towards_the_limit(engine):
    game = laws.game_of(CROWDED.format(verb="must"), engine)
    assert game.compiled.links["HAS_BUNDLES"]
    assert unwatched(game).call("new_game", 1) == 10_000
    assert len(set(laws.texts(game.new_state(1)))) == 10_000
    for text in (CROWDED.format(verb="may"), CROWDED.format(verb="must").replace("250", "251")):
        with pytest.raises(RuleError, match="more than 10,000 options"):
            laws.game_of(text, engine).new_state(1)


def test_tests_on_bit_sets_rule_out_no_run_and_no_flag():
    game = laws.game_of(SEQUENCES, "native")
    for seed in range(5):
        *_, last = laws.positions(game.new_state(seed, check=True), random.Random(seed))
        assert last.is_over


@pytest.mark.parametrize(
    ("seen_by", "source", "needs_sight"),
    [
        ("owner", "me.hand", False),
        ("everyone if open else owner", "me.hand", False),
        ("owner", "(c in me.hand where open)", False),
        ("owner", "pile", False),
        ("owner", "opponent.hand", True),
        ("owner", "Ann.hand", True),
        ("owner", "me.hand + opponent.hand", True),
        ("owner if open else nobody", "me.hand", True),
        ("everyone if 1 / count(pile) == 1 else owner", "me.hand", True),
    ],
)
def test_sight_is_asked_about_unless_the_chooser_always_has_it(seen_by, source, needs_sight):
    game = laws.game_of(f"""
rulekit: 1
name: Sight
players: [Ann, Bob]
zones:
  pile: {{}}
  hand:
    each player: true
    seen by: {seen_by}
stats:
  game: {{open: false}}
catalogs:
  cards: [ace]
moves:
  take:
    choose: card in {source}
turn: me takes take
endings:
  Open:
    when: open
""")
    assert game.compiled.links["CHOICES_NEED_SIGHT"] == needs_sight
