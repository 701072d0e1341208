"""Logs as people read them."""

import rulekit
from rulekit.game.story import condense

GAME = """
rulekit: 1
name: Shifts
players: [Ann, Bob]
board: {columns: 4, rows: 1}
zones:
  bag: {each player: true}
  hand: {each player: true, seen by: owner}
  vault: {seen by: nobody}
catalogs:
  gems: {red_gem: {}, opal: {}}
setup: |
  for p in players, gem in gems:
    repeat 2 times: put new gem owned by p in p.bag
  repeat 2 times: put new opal in vault
moves:
  draw: {do: put me.bag in me.hand}
  steal: {do: put vault in me.hand}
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
endings:
  Never: {when: false}
"""


def story(tmp_path, move):
    path = tmp_path / "shifts.yaml"
    path.write_text(GAME)
    state = rulekit.load(path, engine="interpreter").new_state(1)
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


def test_a_piece_that_moves_twice_is_told_in_order(tmp_path):
    assert [text.split()[-1] for text in story(tmp_path, "juggle")[1:]] == ["a1.", "bag."] * 2
