"""The lab must find each fault that is planted in a real game, and not invent any."""

import pytest

import rulekit
from tests.benchmarks.planted import mark


def subjects(report, kind):
    """Cheap bots are often found weak, which leaves what they found open."""
    open_ones = [one for one in report["questions"] if "weak bots only" in one["message"]]
    return [one["subject"] for one in report["findings"] + open_ones if one["kind"] == kind]


def entry(report, name):
    return next(row for row in report["entries"] if row["name"] == name)


def balance(name, games, params=None, players="mcts:32"):
    return rulekit.balance(rulekit.load(name, params), games, players=players, seed=1)


@pytest.mark.parametrize("name", ["curse", "pair", "three-ways"])
def test_the_usual_bots_find_what_is_planted_and_nothing_else(name):
    marks = mark(name, 3000)
    assert (marks.missed, marks.invented) == (set(), set())


def test_a_slim_edge_that_comes_of_the_learners_slips_is_no_finding():
    assert mark("one-too-good").invented == set()


@pytest.mark.parametrize("name", ["foregone", "too-hard", "twins", "one-too-good", "events"])
def test_so_does_search_where_it_is_enough(name):
    marks = mark(name, 2000, players="mcts:32")
    assert (marks.missed, marks.invented) == (set(), set())


def test_tic_tac_toe_favours_the_first_seat():
    report = balance("tic-tac-toe", 500, players="mcts:16")
    assert subjects(report, "seat-advantage") == ["Cross"]
    assert report["skill"]["verdict"] == "skill"
    assert not subjects(report, "unused")  # no option names a mark, and none needs to


def test_elements_is_all_luck():
    report = balance("elements", 500, players=None)
    assert [one["kind"] for one in report["findings"]] == ["no-skill"]


def test_elements_with_hands_has_choices():
    report = balance("elements-hands", 4, {"top_rank": 4}, "mcts:2")
    assert report["skill"]["has_choices"]


def test_elements_shows_skill_once_a_card_can_be_answered():
    report = balance("elements-hands", 300, {"top_rank": 6, "in_turn": True}, "mcts:8")
    assert report["skill"]["verdict"] == "skill"


def test_a_burn_of_five_is_dominant():
    report = balance("duel", 100, {"burn_damage": 5})
    (finding,) = (
        one for one in report["findings"] + report["questions"] if one["kind"] == "dominant"
    )
    assert finding["subject"] == "burn"
    with open(finding["file"], encoding="utf-8") as file:
        assert file.readlines()[finding["line"] - 1].strip() == "burn:"
    # Fire is worth something only as what Burn is made of.
    assert entry(report, "fire")["ingredient"]
    assert "fire" not in subjects(report, "dominant")


def test_stock_duel_has_a_fair_burn_and_no_unused_spell():
    report = balance("duel", 40, players="mcts:16")
    assert "burn" not in subjects(report, "dominant")
    assert not subjects(report, "unused")


def test_a_spell_that_cannot_fit_on_the_board_is_unused():
    report = balance("duel", 20, {"spells.flood.sequence": ["water"] * 9}, "mcts:8")
    assert subjects(report, "unused") == ["flood"]
    assert entry(report, "flood")["worth"] is None


@pytest.mark.parametrize(
    ("name", "edit", "target"),
    [
        ("duel", {"start_hp": 3}, "turns"),
        ("elements", {"top_rank": 4}, "turns of the cards"),
    ],
)
def test_a_bad_edit_misses_a_target(name, edit, target):
    game = rulekit.load(name)
    report = rulekit.compare(game, rulekit.load(name, edit), 40, players="mcts:16", seed=1)
    (found,) = (one for one in report["targets"] if one["name"] == target)
    assert found["status_before"] != "missed"
    assert (found["status"], found["direction"]) == ("missed", "away")


def test_halving_the_hit_points_changes_duel():
    games = rulekit.load("duel"), rulekit.load("duel", {"start_hp": 5})
    report = rulekit.compare(*games, 40, players="mcts:8", seed=1)
    (length,) = (one for one in report["metrics"] if one["name"] == "decisions")
    assert report["verdict"] == "changed"
    assert length["changed"] and length["high"] < 0
