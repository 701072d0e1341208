"""Handling a few cards at once: those on top of a pile stay known, and too few will do."""

from tests.game import laws

RULES = """
rulekit: 1
name: Foresight
players: [Ann, Bob]
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
catalogs: {cards: [one, two, three, four, five]}
definitions:
  looked_at: deck[n] for n in 3..5
setup: |
  for kind in cards: put new kind in deck
  show looked_at to Ann
moves:
  stack:
    choose: 3 those in looked_at in order
    do: put those in deck
  take:
    choose: card in looked_at
    do: put card in me.hand
  gamble: {do: "put random([deck[3], deck[4]]) in opponent.hand"}
  pass:
"""


def deck_after(seat, *moves):
    state = laws.game_of(RULES).new_state(0)
    for move in moves:
        state.apply(move)
    laws.check_sample(state, seat, 1)
    return [piece.get("kind") for piece in state.view(seat)["zones"][0]["pieces"]]


def test_cards_that_are_put_back_in_order_stay_known():
    assert deck_after(0, "stack four, five, three") == [None, None, "four", "five", "three"]
    assert deck_after(1, "stack four, five, three") == [None] * 5


def test_taking_one_leaves_the_others_known():
    assert deck_after(0, "take three") == [None, None, "four", "five"]


def test_another_players_pick_does_not():
    assert deck_after(0, "pass", "take deck 3") == [None] * 4


def test_nor_does_a_card_that_is_taken_at_random():
    state = laws.game_of(RULES).new_state(0)
    state.apply("gamble")
    assert all(one.get("hidden") for zone in state.view(0)["zones"] for one in zone["pieces"])


def test_a_player_who_must_give_up_two_and_has_one_gives_that():
    rules = RULES + "  lose: {do: 'me must drop 2 those in me.hand: remove those'}\n"
    state = laws.game_of(rules).new_state(0)
    for move in ("take three", "pass", "lose", "drop three"):
        state.apply(move)
    assert (state.current_player, state.view(0)["zones"][1]["pieces"]) == (1, [])
