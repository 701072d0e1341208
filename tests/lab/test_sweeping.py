import pytest

import rulekit
from rulekit.lab.searching.numbers import read_variations
from rulekit.lab.showing.search_pages import sweep_page

pytestmark = pytest.mark.usefixtures("brief_practice")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("top_rank", [4, 6, 8, 10, 12, 14]),
        ("top rank = 4 .. 8", [4, 6, 8]),
        ("top_rank=4..10:3", [4, 7, 10]),
        ("top_rank=9,4", [4, 9]),
        ("same_suit_stalemates", [False, True]),
        ("same_suit_stalemates=false", [False]),
    ],
)
def test_ways_to_vary_a_parameter(text, values):
    (found,) = read_variations(rulekit.load("elements"), [text]).values()
    assert list(found) == values


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["round=1..2"], "Did you mean `rounds`?"),
        (["rounds=5..1"], "gives no values"),
        (["rounds=1..3:0"], "gives no values"),
        (["rounds=many"], "rounds=1..5"),
        (["rounds", "rounds"], "twice"),
        (["rounds", "head_start", "ace_bonus"], "one or two"),
        (["rounds=1..999999999"], "larger steps"),
    ],
)
def test_an_unusable_sweep_is_refused(dice, texts, words):
    game = dice()
    with pytest.raises(rulekit.RuleError) as caught:
        rulekit.sweep(game, read_variations(game, texts))
    assert words in str(caught.value)


def test_two_parameters_are_mapped(dice):
    game = dice("targets:\n  decisions: 3..5\n")
    report = rulekit.sweep(game, {"rounds": [1, 2], "head_start": [0, 4]}, 100, seed=1)
    rows = [
        (*point["values"].values(), point["metrics"][0]["value"], point["targets"][0]["status"])
        for point in report["points"]
    ]
    assert rows == [(1, 0, 2, "missed"), (1, 4, 2, "missed"), (2, 0, 4, "met"), (2, 4, 4, "met")]


def test_a_point_where_the_rules_fail_loses_no_other():
    game = rulekit.load("duel")
    good, bad = rulekit.sweep(game, {"start_hp": [5, 99]}, 10, players="random")["points"]
    assert good["metrics"] and not good["error"]
    assert "out-of-range" in bad["error"]
    with pytest.raises(rulekit.RuleError, match="out-of-range"):
        rulekit.sweep(game, {"start_hp": [99]}, 10, players="random")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("runes.gebo.in_shop", {"runes.gebo.in_shop": range(6)}),
        ("runes.ehwaz.level 2.size=3..5", {"runes.ehwaz.level_2.size": range(3, 6)}),
        (
            "runes.odal=1,2",
            {f"runes.odal.{one}": (1, 2) for one in ("in_bag", "in_shop", "points")},
        ),
        ("hand_size.Black", {"hand_size.Black": range(1, 5)}),
        ("score.White", {"score.White": range(4)}),
    ],
)
def test_an_entrys_fields_and_a_seats_own_numbers_can_be_varied(text, found):
    assert read_variations(rulekit.load("runebags"), [text]) == found


def test_the_page_gives_whole_intervals_and_the_settings(dice):
    report = rulekit.sweep(
        dice(head_start=6 - 2, ace_bonus=1), {"rounds": [1]}, 40, players="random"
    )
    page = sweep_page(report)
    assert "head_start=4, ace_bonus=1" in page.subtitle
    assert not any("±" in cell for cell in page.sections[0].rows[0].cells)


def test_a_worth_that_is_a_target_is_mapped(dice):
    game = dice("targets:\n  worth of ace: ..10%\n")
    fair, unfair = rulekit.sweep(game, {"ace_bonus": [0, 4]}, 400, players="greedy", seed=1)[
        "points"
    ]
    assert [point["targets"][0]["status"] for point in (fair, unfair)] == ["met", "missed"]
