"""Private blocks, secret stats and facts, and samples that hold only what a seat was told."""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.bots import choose_move, parse_bot
from rulekit.game.view import Survey
from rulekit.lab.leaks import find_leaks
from rulekit.lab.leaks.pairs import Splitter

FOLDER = Path(__file__).with_name("secretive")
NAMES = ["lanterns", "night", "coves", "parcels", "menagerie", "liars-dice"]


@cache
def game(name, engine="native"):
    file = FOLDER / f"{name}.yaml"
    return rulekit.load(file if file.exists() else name, engine=engine)


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "game.yaml").write_text(f"rulekit: 1\nname: Test\n{text}", encoding="utf-8")
        return rulekit.load(tmp_path / "game.yaml")

    return write


def face_up(state):
    return Survey(state.game.wording, state.survey(0, is_open=True), 1, is_open=True).table()


def pieces(table, name, owner=None):
    return next(z["pieces"] for z in table["zones"] if (z["name"], z["owner"]) == (name, owner))


def texts(state, seat):
    return [event["text"] for event in state.log(seat)]


def imagined(state, seat, read, count=120):
    return Counter(read(face_up(state.sample(seat, seed))) for seed in range(count))


@pytest.mark.parametrize("name", NAMES)
def test_two_worlds_that_look_alike_give_one_sample_and_one_move(name):
    compared = 0
    for one, other in Splitter(game(name), 0).pairs():
        seat, states = one.seat, (one.state, other.state)
        is_alike = one.state.log(seat) == other.state.log(seat)
        if not is_alike or any(state.current_player != seat for state in states):
            continue
        if one.state.view(seat) != other.state.view(seat):  # what is dealt in setup is not logged
            continue
        compared += face_up(one.state) != face_up(other.state)
        first, second = (face_up(state.sample(seat, 5)) for state in states)
        assert first == second
        for bot in map(parse_bot, ("random", "mcts:8")):
            assert choose_move(one.state, bot, 3) == choose_move(other.state, bot, 3)
    assert compared >= 10


@pytest.mark.parametrize("name", NAMES)
def test_no_leak_is_found_and_the_engines_deal_alike(name):
    assert not find_leaks(game(name))
    ends = [
        rulekit.simulate(game(name, engine), games=2, players="mcts:3", seed=1, jobs=1)
        for engine in ("native", "interpreter")
    ]
    assert ends[0]["wins"] == ends[1]["wins"]
    assert ends[0]["decisions"] == ends[1]["decisions"]


def test_a_hidden_die_is_told_to_its_owner_and_rolled_again_in_samples():
    state = game("liars-dice").new_state(3)
    assert [sum("rolls" in text for text in texts(state, seat)) for seat in (0, 1, None)] == [
        1,
        1,
        0,
    ]
    faces = imagined(state, 0, lambda table: pieces(table, "cup", 1)[0]["stats"]["face"], 600)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert min(faces.values()) > 70


def test_a_private_choice_tells_the_table_neither_who_nor_what():
    state = game("night").new_state(0)
    wolf = state.current_player
    other = (wolf + 1) % 4
    assert (state.view(other)["current_player"], state.view(wolf)["current_player"]) == (None, wolf)
    state.apply(state.legal_moves()[0])
    assert texts(state, other) == []
    assert texts(state, wolf) == [f"P{wolf + 1}: {state.history[0]}"]
    assert state.view(wolf)["stats"] == {"victim": {"hidden": True}}


def test_a_secret_stat_is_known_to_all_once_it_is_shown():
    state = game("night").new_state(0)
    while not state.is_over:
        state.apply(state.legal_moves()[0])
    victim = state.history[0].removeprefix("mark ")
    assert state.view(None)["stats"] == {"victim": victim}
    assert f"Victim is shown: {victim}." in texts(state, None)


def test_a_secret_stat_follows_open_changes_and_takes_the_middle_of_hidden_ones():
    state = game("coves").new_state(0)
    while state.current_player != 1 or state.view(1)["together"]:
        state.apply(state.legal_moves()[0])
    assert not any("purse" in text or "rolls" in text for text in texts(state, 1))
    assert imagined(state, 1, lambda table: table["players"][0]["stats"]["purse"]) == {6: 120}
    cells = imagined(state, 1, lambda table: pieces(table, "fleet", 0)[0]["stats"]["at"])
    assert sorted(cells) == ["a1", "a2", "b1", "b2", "c1", "c2"]


def test_samples_forget_what_was_made_changed_and_removed_unseen():
    state = game("parcels").new_state(0).after("spoil")
    assert set(imagined(state, 1, lambda table: pieces(table, "box")[0]["kind"])) == {"coal", "toy"}
    hands = imagined(state, 1, lambda table: pieces(table, "hand", 0)[0]["label"])
    assert set(hands) == {"jack", "queen", "king", "ace"}


def test_a_pools_list_does_not_name_the_card_that_changed(written):
    found = written("""
players: 2
zones:
  deck: {seen by: nobody}
  hand: {each player: true, seen by: owner}
pools:
  unseen: {zones: [deck, hand]}
stats:
  piece: {age: 0, weight: 0}
catalogs:
  cards:
    jack: {while in hand: this.weight += 1}
    queen: {while in hand: this.weight += 1}
setup: |
  for c in cards: put new c in deck
  for c in deck: c.age = c.kind.number
  put random(deck) in P1.hand
  for c in P1.hand: c.age += 5
moves: [pass]
""")
    for seed in range(6):
        [pool] = found.new_state(seed).view(1)["pools"]
        assert [one["stats"] for one in pool["unseen"]] == [
            {"age": 1, "weight": 0},
            {"age": 2, "weight": 0},
        ]


def test_facts_are_on_the_table_and_in_every_sample():
    state = game("lanterns").new_state(2)
    truth = [
        (one["kind"] == "red", one["stats"]["rank"] > 1)
        for one in pieces(face_up(state), "hand", 1)
    ]
    for move in ("colour red", "colour blue", "above 1"):
        state.apply(move)
    assert [one["known"] for one in pieces(state.view(1), "hand", 1)] == [
        sorted(["red" if is_red else "not red", "rank > 1" if is_high else "rank <= 1"])
        for is_red, is_high in truth
    ]
    hands = imagined(
        state,
        1,
        lambda table: tuple(
            (one["kind"], one["stats"]["rank"]) for one in pieces(table, "hand", 1)
        ),
    )
    assert len(hands) > 5
    assert all([(kind == "red", rank > 1) for kind, rank in hand] == truth for hand in hands)
    state.apply("light Bob's hand 1")
    assert ["known" in one for one in pieces(state.view(1), "hand", 1)] == [True, True, False]


def test_a_fact_is_told_only_to_those_who_are_named_and_lost_in_a_shuffle(written):
    state = (
        written("""
players: 3
zones:
  deck: {ordered: true, seen by: nobody}
catalogs:
  cards:
    jack: {cost: 1}
    queen: {cost: 1}
setup: |
  for c in cards: put new c in deck
moves:
  peek: {do: show top(deck).cost to me}
  mix: {do: shuffle deck}
""")
        .new_state(0)
        .after("peek")
    )
    assert pieces(state.view(0), "deck")[1] == {"hidden": True, "known": ["cost: 1"]}
    assert pieces(state.view(1), "deck")[1] == {"hidden": True}
    assert "A fact about piece 2 in the deck is shown to P1." in texts(state, 1)
    assert pieces(state.after("mix").view(0), "deck") == [{"hidden": True}] * 2


def test_declining_a_response_looks_like_having_none(written):
    found = written("""
players: [Red, Blue]
zones:
  hand: {each player: true, seen by: owner}
stats:
  player: {hp: 3}
catalogs:
  cards: [shield, stone]
setup: put new random(cards) in Blue.hand
moves:
  strike:
    do: |
      opponent may block c in opponent.hand where c is shield: remove c
      else: opponent.hp -= 1
""")
    states = [found.new_state(seed).after("strike") for seed in range(8)]
    asked = [state for state in states if "skip" in map(str, state.legal_moves())]
    assert 0 < len(asked) < len(states)
    assert asked[0].view(0)["current_player"] is None
    for state in asked:
        state.apply("skip")
    assert all(state.log(0) == states[0].log(0) for state in states)
    assert "Blue: skip" in texts(asked[0], 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("stats:\n  cell:\n    mine: {seen by: nobody}", "Only a stat of the game or of a player"),
        ("stats:\n  game:\n    pot: {seen by: owner}", "shared, so it has no owner"),
        ("stats:\n  game: {pot: 0}\nsetup: show pot", "a fact about a piece"),
        (
            "stats:\n  game: {pot: 0}\n  piece: {cost: 0}\ndefinitions:\n  cheap(c): c.cost < pot\n"
            "setup: show first(pieces) is cheap",
            "about the piece alone",
        ),
    ],
)
def test_a_secret_that_cannot_be_kept_is_refused(written, text, words):
    with pytest.raises(rulekit.RuleError, match=words):
        written(f"players: 2\nmoves: [pass]\n{text}\n")


def test_a_secret_list_keeps_only_its_length(written):
    state = written("""
players: 2
board: {columns: 3, rows: 1}
zones:
  fleet: {each player: true, seen by: owner}
stats:
  game:
    code: {holds: list of numbers, seen by: nobody}
  piece:
    cells: {holds: list of cells}
catalogs:
  boats: [barge]
setup: |
  code = [roll(2), roll(2)]
  put new barge in P2.fleet
  put new barge with cells = [random(board)] in P2.fleet
  first(P2.fleet).cells = [random(board), random(board)]
moves:
  peek: {do: show code to me}
""").new_state(0)
    assert len(imagined(state, 0, lambda table: tuple(table["stats"]["code"]))) == 4
    fleets = imagined(
        state,
        0,
        lambda table: tuple(
            sorted(tuple(one["stats"]["cells"]) for one in pieces(table, "fleet", 1))
        ),
        400,
    )
    assert {tuple(sorted(map(len, fleet))) for fleet in fleets} == {(1, 2)}
    assert len(fleets) == 27
    state.apply("peek")
    assert state.view(1)["stats"] == {"code": {"hidden": True}}
    assert imagined(state, 0, lambda table: tuple(table["stats"]["code"])) == {
        tuple(state.view(0)["stats"]["code"]): 120
    }


def test_a_piece_keeps_twelve_facts_and_the_latest_is_among_them(written):
    state = written("""
players: 2
zones:
  deck: {seen by: nobody}
catalogs:
  cards:
    jack: {cost: 20}
setup: |
  put new jack in deck
  for n in 1..15: show first(deck).cost > n
moves: [pass]
""").new_state(0)
    [piece] = pieces(state.view(0), "deck")
    assert (len(piece["known"]), "cost > 15" in piece["known"]) == (12, True)
