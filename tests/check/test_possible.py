"""What play brings about is always among what was found to be possible."""

import random
from pathlib import Path

import pytest

import rulekit
from rulekit.check.analysis.possible import Possible

RULES = """
rulekit: 1
name: Sums
players: 1
zones: {box: {}, shelf: {}}
stats:
  game: {level_of: 2, fuel: {start: 5, range: 0..8}}
catalogs:
  things: {egg: {}, hen: {}, fox: {}}
moves:
  name:
    choose: n in SOURCE
    do: |
      fuel += 3
      level_of = 4
      for thing in box where thing is egg:
        thing.kind = hen
        put thing in shelf
setup: |
  put new egg in box
  put new fox in box
"""


def sums(tmp_path, source="1..2"):
    (tmp_path / "sums.yaml").write_text(RULES.replace("SOURCE", source))
    rules = rulekit.load(tmp_path / "sums.yaml").rules
    return rules, Possible(rules)


@pytest.mark.parametrize(
    ("source", "numbers"),
    [
        ("1..fuel", range(1, 9)),
        ("-fuel..level_of * 2", range(-8, 9)),
        ("0..fuel / 2", range(9)),
        ("0..count(box)", range(3)),
        ("min(fuel, 3)..abs(level_of - 9)", range(3, 8)),
        ("1..6 where n is even", [2, 4, 6]),
    ],
)
def test_numbers_get_bounds(tmp_path, source, numbers):
    rules, possible = sums(tmp_path, source)
    assert sorted(possible.chosen(rules.moves[0].binders[0], {})) == list(numbers)


def test_a_piece_that_changes_its_kind_is_followed(tmp_path):
    rules, possible = sums(tmp_path)
    names = {
        rules.entries[kind - 1].name for kind in possible.kinds_at(rules.zones["shelf"].places)
    }
    assert "hen" in names and "fox" not in names


@pytest.mark.parametrize(
    "file", ["runebags", "elements", Path(__file__).parents[1] / "rulebook/oddments.yaml"]
)
def test_every_piece_in_a_game_was_foreseen(file):
    game, dice, seen = rulekit.load(file), random.Random(0), 0
    rules, possible = game.rules, Possible(game.rules)
    kinds = {entry.name: entry.id for entry in rules.entries}
    for seed in range(3):
        state = game.new_state(seed)
        while not state.is_over:
            state.apply(dice.choice(state.legal_moves()))
        for event in state.trace():
            if event["kind"] in ("put", "refit") and "zone" in (event["to"] or ()):
                piece, to = event["piece"], event["to"]
                kind, owner = kinds[piece["kind"]], piece["owner"]
                assert kind in possible.kinds_at([rules.zones[to["zone"]].places[to["owner"] or 0]])
                assert piece["level"] in possible.trait(kind, "level")
                assert (0 if owner is None else owner + 1) in possible.trait(kind, "owner")
                seen += 1
    assert seen > 20
