"""A tiny game whose balance can be worked out by hand."""

import pytest

import rulekit

# Each player takes a card and then rolls a die; the higher total wins.
DICE = """\
rulekit: 1
name: Dice
players: [Ann, Bob]

params:
  head_start: {value: 0, range: 0..4}  # Ann's
  rounds: {value: 1, range: 1..9}
  ace_bonus: {value: 0, range: 0..6}

stats:
  player:
    score: 0

catalogs:
  cards:
    ace:
      effect: me.score += ace_bonus
    king:
      effect: me.score += 0
    queen:
      effect: me.score += 0

moves:
  take:
    choose: card in cards
    do: |
      card.effect()
      me.score += roll(6)

flow: |
  Ann.score += head_start
  repeat rounds times:
    for p in players:
      turn of p: me takes take
  end "Higher total"

endings:
  Higher total:
    highest: me.score

standing: me.score - opponent.score

measures:
  total: Ann.score + Bob.score
  tied: Ann.score == Bob.score
"""


@pytest.fixture
def dice_file(tmp_path):
    def write(more="", name="dice.yaml"):
        path = tmp_path / name
        path.write_text(DICE + more, encoding="utf-8")
        return path

    return write


@pytest.fixture
def dice(dice_file):
    return lambda more="", **params: rulekit.load(dice_file(more), params)
