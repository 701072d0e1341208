"""What the checker works out for people and bots, which a file's own tests cannot ask about."""

import pytest

from tests.game import laws

RULES = """\
rulekit: 1
name: Potions
text: Start with {start_hp} HP.
players: [Ann, Bob]
params:
  start_hp: {value: 10, range: 4..20, step: 2}
board: {columns: 3, rows: 2}
zones: [shelf]
stats:
  player: {hp: start_hp}
  piece:
    doses: 1
    cracked: false
    age: {start: 0, shown: false}
catalogs:
  potions:
    tonic:
      heal: start_hp / 5
      text: You gain {heal} HP.
      level 2: {heal: start_hp}
setup: |
  for p in players:
    put new tonic owned by p with doses = p.number, cracked = (p == Bob) in shelf
  put new tonic with level = 2 in shelf
moves:
  drink:
    choose: potion in shelf
    do: me.hp += potion.heal
standing: me.hp - opponent.hp
measures:
  Total: sum(p.hp for p in players)
  Ann leads: Ann.hp > Bob.hp
"""


@pytest.fixture(scope="module")
def game():
    return laws.game_of(RULES)


def test_text_takes_its_numbers_from_the_parameters(game):
    assert game.rules.text == "Start with 10 HP."
    texts = [face.texts["text"] for face in game.rules.entries[0].faces]
    assert texts == ["You gain 2 HP.", "You gain 10 HP."]


def test_a_piece_is_written_as_its_kind_level_and_shown_stats(game):
    options = {"drink tonic 1", "drink tonic2 1", "drink their tonic 2 cracked"}
    assert set(laws.texts(game.new_state(0))) == options


def test_standing_and_measures_are_read(game):
    state = game.new_state(0)
    state.apply("drink tonic 1")
    assert [state.read("standing_of", player) for player in (1, 2)] == [2, -2]
    assert [state.read("measure", index) for index in (0, 1)] == [22, 1]


def test_there_is_room_for_what_setup_makes_and_more_only_if_needed(game):
    making = laws.game_of(RULES.replace("me.hp += potion.heal", "put new tonic in shelf"))
    assert game.rules.piece_limit == 3
    assert making.rules.piece_limit >= 3 + 6 + 100
