"""Logs as people read them."""

import pytest

import rulekit
from rulekit.present.story import condense
from rulekit.source import shipped_games
from tests.game.laws import game_of

GAME = """
rulekit: 1
name: Shifts
players: [Ann, Bob]
board: {columns: 4, rows: 1}
zones:
  bag: {each player: true}
  hand: {each player: true, seen by: owner}
  vault: {seen by: nobody}
  earned: {}
  shed: {}
stats:
  game: {doors locked: false, chosen: {holds: player}}
  player: {coins: 2}
catalogs:
  gems: {red_gem: {}, opal: {}}
setup: |
  for p in players, gem in gems:
    repeat 2 times: put new gem owned by p in p.bag
  repeat 2 times: put new opal in vault
moves:
  draw: {do: put me.bag in me.hand}
  steal: {do: put vault in me.hand}
  gather: {do: put pieces in vault}
  place:
    choose: cell in board
    do: put new opal on cell
  juggle:
    do: |
      let gem = first(me.bag)
      put gem on a1
      put gem in me.bag
      put gem on a1
      put gem in me.bag
  keep:
    choose: gem in me.bag
    do: put gem in me.hand
  give:
    choose: gem in me.bag
    do: put gem in me.next.hand
  pay:
    do: |
      me.coins -= 1
      doors_locked = true
      chosen = me
      put new opal in earned
      put new opal in shed
  take:
    choose: gem in pieces where gem in board, goal in board where goal is not empty and goal != a1
    do: |
      remove goal
      put gem on goal
endings:
  Never: {when: false}
"""


def story(tmp_path, *moves):
    path = tmp_path / "shifts.yaml"
    path.write_text(GAME)
    state = rulekit.load(path, engine="interpreter").new_state(1)
    for move in moves:
        state.apply(move)
    return [event["text"] for event in condense(state.log(1))][:-1]


def test_a_run_of_puts_is_one_sentence(tmp_path):
    assert story(tmp_path, "draw") == [
        "Ann: draw",
        "4 pieces go from Ann's bag to their hand: red gem (2), opal (2).",
    ]
    assert story(tmp_path, "steal")[1:] == ["2 hidden pieces go from the vault to Ann's hand."]


def test_what_only_repeats_the_move_is_left_out(tmp_path):
    assert story(tmp_path, "place b1") == ["Ann: place b1"]


def test_a_gift_is_told_but_a_piece_that_is_kept_is_not(tmp_path):
    assert story(tmp_path, "keep opal") == ["Ann: keep opal"]
    assert story(tmp_path, "give opal")[1:] == ["Ann's opal goes from Ann's bag to Bob's hand."]


def test_a_capture_is_told_but_not_the_step_that_makes_it(tmp_path):
    assert story(tmp_path, "place a1", "place b1", "take a1 b1")[3:] == ["Opal is removed from b1."]


def test_no_name_needs_to_agree_with_a_verb_or_an_article(tmp_path):
    assert story(tmp_path, "pay")[1:] == [
        "Ann's coins: 2 → 1.",
        "Doors locked: yes.",
        "Chosen: Ann.",
        "Opal is put into earned.",
        "Opal is put into the shed.",
    ]


@pytest.mark.parametrize(
    ("passing", "words"),
    [
        ("me must pass 3 cards", "pass 3 hidden pieces"),
        ("repeat 3 times:\n            me must pass cards", "pass a hidden piece (3 times)"),
    ],
)
def test_hidden_moves_that_read_the_same_are_counted(passing, words):
    text = shipped_games()["hearts"].read_text("utf-8")
    state = game_of(text.replace("me must pass 3 cards", passing)).new_state(1)
    for _ in range(12):
        state.apply(state.legal_moves()[0])
    told = [event["text"] for event in condense(state.log(0)) if event["kind"] == "move"]
    assert told[-3:] == [f"{name}: {words}" for name in ("East", "South", "West")]


def test_hidden_pieces_that_stay_where_they_are_are_not_told(tmp_path):
    [_, gathered] = story(tmp_path, "gather")
    assert gathered.startswith("8 pieces go to the vault")


def test_a_piece_that_moves_twice_is_told_in_order(tmp_path):
    assert [text.split()[-1] for text in story(tmp_path, "juggle")[1:]] == ["a1.", "bag."] * 2
