"""A scene holds all that a front end needs: keys, coordinates, prompts, and how zones lie."""

import json
import random
import re
from pathlib import Path

import pytest

import rulekit
from rulekit.play.match import Match
from rulekit.present.options import options
from rulekit.present.parameters import controls
from rulekit.present.reference import reference
from rulekit.present.zones import card_zones
from rulekit.source import RuleError
from tests.games.shipped import FILES, shipped

ZONES = """
rulekit: 1
name: Zones
players: 2
params: {pace: {value: 2, range: 1..9, step: 2}}
zones:
  deck: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
  bag: {each player: true, seen by: owner}
  trick: {ordered: true}
  army: {each player: true, lies: fanned}
stats: {piece: {power: 1}}
catalogs:
  cards:
    imp:
      while in army: this.power += 4
setup: put new imp in P1.army
moves:
  send:
    choose: card in me.army
    do: put card in trick
"""


def load(tmp_path, text):
    (tmp_path / "game.yaml").write_text(text)
    return rulekit.load(tmp_path / "game.yaml")


def scene_of(match, seat=0):
    return match.frames(seat)[-1].scene()


def zone(scene, name, owner=None):
    return next(
        one for one in scene["view"]["zones"] if (one["name"], one["owner"]) == (name, owner)
    )


def assert_clickable(match):
    sent = json.dumps(scene_of(match, match.decider))
    for option in options(match.state)["legal"]:
        keys = [part["key"] for part in option["parts"] if part["sort"] in ("piece", "cell")]
        assert all(json.dumps(key) in sent for key in keys), option["text"]


@pytest.mark.parametrize("name", FILES)
def test_each_piece_and_cell_that_a_move_names_is_in_the_scene_under_its_key(name):
    match, dice = Match(shipped(name), 1), random.Random(1)
    for _ in range(20):
        match.go_on(None)
        if not match.is_over:
            assert_clickable(match)
            match.play(dice.choice(match.state.legal_moves()))


def test_a_piece_can_be_clicked_while_a_standing_effect_changes_its_label(tmp_path):
    match = Match(load(tmp_path, ZONES), 1)
    assert zone(scene_of(match), "army", 0)["pieces"][0]["name"] == "Imp, power 5"
    assert_clickable(match)


def test_lookalikes_that_the_table_tells_apart_are_clicked_apart(tmp_path):
    rules = (Path(__file__).parents[1] / "language" / "looks.yaml").read_text(encoding="utf-8")
    setup = "setup: |\n  for n in [0, 0, 2]: put new imp with wounds = n in row\n  leading = true\n"
    match = Match(load(tmp_path, re.sub("setup: .*\n", setup, rules)), 1)
    legal = options(match.state)["legal"]
    keys = [piece["key"] for piece in zone(scene_of(match), "row", None)["pieces"]]
    moves = {move["parts"][0]["key"]: move["text"] for move in legal}
    assert [moves[key] for key in keys] == ["pick imp 5", "pick imp 1", "pick imp 1 (wounds 2)"]


def test_zones_lie_as_the_file_says_or_as_is_usual(tmp_path):
    view = scene_of(Match(load(tmp_path, ZONES), 1))["view"]
    assert {one["name"]: one["lies"] for one in view["zones"]} == {
        "deck": "stacked",
        "hand": "fanned",
        "bag": "in a row",
        "trick": "in a row",
        "army": "fanned",
    }
    with pytest.raises(RuleError, match="fanned"):
        load(tmp_path, ZONES.replace("lies: fanned", "lies: faned"))


def test_only_pieces_that_never_reach_the_board_are_cards():
    assert card_zones(shipped("duel").rules) == ["earned"]
    assert card_zones(shipped("runebags").rules) == []


def test_a_slider_can_stand_on_a_value_between_its_steps(tmp_path):
    assert controls(load(tmp_path, ZONES))["pace"]["step"] == 1


def test_a_trick_says_who_played_what_and_a_hand_ends_with_its_scores():
    match, movers = Match(shipped("hearts"), 1), []
    while len(movers) < 16:
        movers.append(match.decider)
        match.play(match.state.legal_moves()[0])
        if len(movers) == 15:
            assert [one["by"] for one in zone(scene_of(match), "trick")["pieces"]] == movers[12:]
    assert [one["by"] for one in zone(scene_of(match), "trick")["passed"]] == movers[12:]
    while not match.now.is_pause:
        match.play(match.state.legal_moves()[0])
    scene = scene_of(match)
    [score] = scene["summary"]["scores"]
    assert scene["pause"] == "Next hand" and "The hand is over." in scene["summary"]["headline"]
    assert score["values"] == score["changes"] and sum(score["changes"]) in (26, 78)
    match.go_on()
    assert "passed" not in zone(scene_of(match), "trick")


@pytest.mark.parametrize(
    ("runes", "spell", "text"),
    [
        ("air air fire", "scour", "Scour: Erase any one rune."),
        ("earth earth water", "cultivate", "Cultivate: Write one more rune, at once."),
    ],
)
def test_a_prompt_says_what_the_choice_does(runes, spell, text):
    match, (one, two, three) = Match(shipped("duel"), 1), runes.split()
    for move in (f"{one} a5", "fire h1", f"{two} b5", "water g1", f"{three} c5"):
        match.play(f"write {move}")
    match.play(f"cast {spell}")
    assert scene_of(match)["prompt"]["text"] == text


def test_a_secret_stat_is_a_question_mark_on_the_table_and_in_the_scores():
    match = Match(rulekit.load(Path(__file__).parents[1] / "game/secretive/coves.yaml"), 1)
    while not match.is_over:
        match.play(match.state.legal_moves()[0])
    scene = match.frames(0)[-1].scene()
    mine, theirs = (player["facts"][1]["value"] for player in scene["view"]["players"])
    assert theirs == "?" and scene["summary"]["scores"][1]["values"] == [int(mine), "?"]


def test_a_stalemate_is_headed_as_one():
    match = Match(shipped("elements"), 1)
    while not any(event["text"] == "Stalemate." for event in match.frames(0)[-1].news):
        match.go_on()
    assert scene_of(match)["summary"]["headline"] == "Stalemate."


def test_a_field_that_only_setup_reads_is_on_no_face():
    gebo = reference(shipped("runebags"))["entries"]["gebo"]
    assert gebo["setup"] == [("in shop", "2")]
    assert [face["fields"] for face in gebo["faces"]] == [[], []]
