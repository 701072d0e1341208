"""Each recipe, added to the cookbook's small game, passes its tests in recipes.yaml."""

import re
from pathlib import Path

import pytest

import rulekit
from rulekit.lab.leaks import find_leaks
from rulekit.validate.validation import validate
from tests.docs.pages import ROOT, blocks

BASE, *_REST = (one for one in blocks(ROOT / "docs/cookbook.md") if one.language == "yaml")
BASE_FILE = BASE.marks["file"]
RECIPES = {block.heading: block.text for block in _REST}
_TESTS = Path(__file__).with_name("recipes.yaml").read_text(encoding="utf-8")
TESTS = dict(re.findall(r"^(\w.*):\n((?: .*\n)+)", _TESTS, re.MULTILINE))


@pytest.fixture
def cook(tmp_path):
    def write(title):
        recipe, file = RECIPES[title], tmp_path / "recipe.yaml"
        start = "" if recipe.startswith("rulekit:") else f"rulekit: 1\nextends: {BASE_FILE}\n"
        (tmp_path / BASE_FILE).write_text(BASE.text, encoding="utf-8")
        file.write_text(f"{start}{recipe}tests:\n{TESTS[title]}", encoding="utf-8")
        return file

    return write


def test_each_recipe_has_its_own_heading_and_tests():
    assert [block.heading for block in _REST] == list(TESTS)


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_says(title, cook):
    validation = validate(cook(title), quick=True)
    found = [one.diagnostic for one in validation.findings]
    # No recipe uses all of the small game, so only that may draw a warning.
    found = [one for one in found if one.severity == "error" or BASE_FILE not in one.place.file]
    assert not found, "\n".join(map(str, found))
    assert validation.tests


# A rule file's own tests see everything, so who sees what is checked here.
def seen(state, seat, zone, owner=None):
    zones = state.view(seat)["zones"]
    pieces = next(one["pieces"] for one in zones if (one["name"], one["owner"]) == (zone, owner))
    return sum("hidden" not in piece for piece in pieces)


def start(file):
    return rulekit.load(file, engine="interpreter").new_state(seed=1)


def test_a_role_is_seen_by_its_holder_and_by_a_fellow_spy(cook):
    state = start(cook("Hidden roles"))
    known = [sum(seen(state, seat, "role", one) for one in range(4)) for seat in range(4)]
    assert sorted(known) == [1, 1, 2, 2]


@pytest.mark.parametrize("title", ["Hidden roles", "Secret dice", "Clues", "Responses"])
def test_a_recipe_for_a_secret_keeps_it(cook, title):
    assert not find_leaks(rulekit.load(cook(title)))


def test_only_the_player_who_peeks_sees_the_card(cook):
    state = start(cook("Peeking"))
    state.apply("peek")
    assert [seen(state, seat, "deck") for seat in range(3)] == [1, 0, 0]


def test_partners_see_each_others_cards(cook):
    file = cook("Teams")
    dealt = file.read_text(encoding="utf-8") + "setup: put new gold in Ann.hand\n"
    file.write_text(dealt, encoding="utf-8")
    state = start(file)
    assert [seen(state, seat, "hand", 0) for seat in range(4)] == [1, 0, 1, 0]


def test_a_sealed_bid_is_not_seen_by_the_next_bidder(cook):
    low = start(cook("Sealed bids"))
    high = low.clone()
    low.apply("bid 0")
    high.apply("bid 5")
    assert (low.view(1), low.log(1)) == (high.view(1), high.log(1))
