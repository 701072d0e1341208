"""Elements' key, bands and drawings, against the rule sheet."""

from itertools import permutations

import pytest

import rulekit
from rulekit.present.pictures import read_art
from tests.games.shipped import GAMES, shipped

SUITS = ["earth", "air", "space", "fire", "water", "metal", "wood"]
# A row for each winning suit and a column for each losing one. The mark gives the band.
KEY = """
    . mountaintop _cavern _crystal_formations mudslide _buried_treasure _planted_seed
    ^dust_cloud . ^gusting_wind ^hot_air_balloon ^cloud windmill fallen_tree
    ^moon ^tornado . ^shooting_star ^rainbow ^asteroid hollow_tree
    volcano ^fireball ^aurora . steam_plume _forge smoldering_ashes
    ocean ^rainstorm _underwater_grotto geyser . wishing_well _shipwreck
    bridge ^airplane ^meteor torch _chalice . axe
    forest tall_tree crate sacrificial_pyre reeds vine_covered_statue .
"""
MARKED = dict(zip(permutations(SUITS, 2), KEY.replace(".", "").split(), strict=True))
BANDS = {"^": "upper_world", "_": "underworld"}


@pytest.fixture(scope="module")
def sketched():
    """Each winning suit, losing suit and outcome that turns up in some games."""
    found = set()
    for seed in range(20):
        puts = [
            event["piece"]["kind"]
            for event in shipped("elements").new_state(seed).log(None)
            if event["kind"] == "put" and event["to"]["zone"] in ("discards", "map")
        ]
        found.update(zip(puts[0::3], puts[1::3], puts[2::3], strict=True))
    return found


def test_each_pair_of_suits_sketches_what_the_key_says(sketched):
    assert sketched == {(*suits, marked.lstrip("^_")) for suits, marked in MARKED.items()}


def test_each_outcome_has_a_drawing(sketched):
    art = read_art([(GAMES / "elements.svg").read_text(encoding="utf-8")])
    assert {outcome for _, _, outcome in sketched} <= set(art)


def test_each_outcome_is_in_its_band():
    rules = shipped("elements").rules
    bands = {
        entry.name: rules.describe(*entry.faces[0].fields["world"])
        for entry in rules.entries
        if entry.catalog == "outcomes"
    }
    assert bands == {
        marked.lstrip("^_"): BANDS.get(marked[0], "middle_world") for marked in MARKED.values()
    }


def test_nobody_sees_a_stack():
    state = shipped("elements-hands").new_state(0)
    for zone in state.view(0)["zones"]:
        hidden = zone["name"] == "stack" or (zone["name"], zone["owner"]) == ("hand", 1)
        assert all(piece.get("hidden", False) == hidden for piece in zone["pieces"])


@pytest.mark.parametrize("in_turn", [False, True])
def test_the_first_card_is_seen_only_when_played_in_turn(in_turn):
    state = rulekit.load("elements-hands", {"in_turn": in_turn}).new_state(0)
    state.apply(state.legal_moves()[0])
    tables = (zone for zone in state.view(1)["zones"] if zone["name"] == "table")
    assert [len(zone["pieces"]) for zone in tables] == [in_turn, 0]
