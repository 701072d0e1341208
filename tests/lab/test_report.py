"""The balance report, on a game whose true figures are known."""

import json

import pytest

import rulekit
from rulekit.lab.playing.budget import plan_budget


def kinds(notes):
    return [(note["kind"], note["subject"]) for note in notes]


def covers(found, truth):
    return found["low"] <= truth <= found["high"]


def test_a_fair_game_of_luck_has_its_exact_figures(dice):
    report = rulekit.balance(dice(), 3000, players="mcts:8", seed=1)
    assert all(covers(seat, 15 / 36) for seat in report["seats"])
    assert all(covers(seat["of_decided"], 0.5) for seat in report["seats"])
    assert covers(report["draws"], 1 / 6)
    metrics = {one["name"]: one for one in report["metrics"]}
    assert covers(metrics["total"], 7)
    assert metrics["tied"]["value"] == report["draws"]["value"]
    assert metrics["decisions"]["value"] == metrics["real choices"]["value"] == 2
    assert all(row["offered"] == 2 and covers(row["worth"], 0) for row in report["entries"])
    assert sum(row["chosen"] for row in report["entries"]) == pytest.approx(2)
    assert kinds(report["findings"]) == [("no-skill", "Dice")]  # choices, but none that matters
    assert json.loads(json.dumps(report, allow_nan=False)) == report


def test_worth_is_what_a_seat_loses_though_both_seats_win_alike(dice):
    report = rulekit.balance(dice(ace_bonus=2), 3000, players="mcts:64", seed=1)
    ace, *others = report["entries"]
    # Two behind, a seat wins 6 rolls in 36 and ties 4.
    assert covers(ace["worth"], 1 / 2 - 8 / 36)
    assert all(covers(row["worth"], 0) for row in others)
    assert kinds(report["findings"]) == [("dominant", "ace")]


def test_an_entry_that_is_offered_and_never_chosen_is_unused(dice):
    game = dice(
        rounds=3, **{"cards.queen.effect": "me.score -= 99", "cards.king.effect": "me.score += 1"}
    )
    report = rulekit.balance(game, 20, players="mcts:64", seed=1)
    assert ("unused", "queen") in kinds(report["findings"])


def test_thorough_plays_on_until_every_worth_is_known(dice):
    quick, thorough = (
        rulekit.balance(dice(ace_bonus=2), 20, players="mcts:8", seed=1, thorough=thorough)
        for thorough in (False, True)
    )
    assert "--thorough" in next(q["message"] for q in quick["questions"] if q["kind"] == "worth")
    assert all(row["worth"]["high"] - row["worth"]["low"] <= 0.1 for row in thorough["entries"])
    assert "worth" not in [question["kind"] for question in thorough["questions"]]
    assert ("dominant", "ace") in kinds(thorough["findings"])


def test_targets_are_met_missed_or_undecided(dice):
    game = dice("targets:\n  total: 6..8\n  draws: ..5%\n  first seat wins: 45%..55%\n")
    report = rulekit.balance(game, 200, players="random", seed=1)
    assert [one["status"] for one in report["targets"]] == ["met", "missed", "undecided"]
    assert ("missed-target", "draws") in kinds(report["findings"])
    assert not report["ok"]
    needed = report["targets"][2]["games_needed"]
    assert rulekit.balance(game, needed, players="random", seed=1)["targets"][2]["status"] == "met"


def test_unfinished_games_are_a_finding_and_never_draws(dice):
    game = dice("limits:\n  decisions: 3\ntargets:\n  first seat wins: 45%..55%\n", rounds=2)
    report = rulekit.balance(game, 30, seed=1)
    assert (report["unfinished"]["count"], report["draws"]["count"]) == (30, 0)
    assert ("unfinished", "Dice") in kinds(report["findings"])
    assert (report["targets"][0]["value"], report["targets"][0]["status"]) == (None, "undecided")


def test_more_than_two_seats():
    report = rulekit.balance(rulekit.load("pig", players=3), 100, players="mcts:8", seed=1)
    assert sum(seat["win_rate"] for seat in report["seats"]) == pytest.approx(1)
    assert report["skill"]["ladder"][1]["even"] == pytest.approx(1 / 3)
    assert report["skill"]["verdict"] == "skill"


def test_a_game_for_one_is_measured_against_its_own_win_rate(tmp_path):
    path = tmp_path / "solo.yaml"
    path.write_text(
        """\
rulekit: 1
name: Solo
players: [Ann]
stats:
  player:
    score: 0
catalogs:
  dice:
    small: {sides: 4}
    large: {sides: 8}
moves:
  throw:
    choose: die in dice
    do: me.score += roll(die.sides)
endings:
  Thrown:
    when: Ann.score > 0
    winners: p in players where p.score > 3
"""
    )
    report = rulekit.balance(rulekit.load(path), 1000, seed=1)
    assert covers(report["entries"][1]["worth"], 5 / 8 - 1 / 4)
    assert report["skill"]["verdict"] == "skill"
    assert "seat-advantage" not in [one["kind"] for one in report["findings"]]


def test_a_seed_fixes_the_report_on_any_number_of_cores(dice):
    first, again, other = (
        rulekit.balance(dice(ace_bonus=1), 100, seed=seed, jobs=jobs)
        for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert first == again
    assert first["seats"] != other["seats"]


def test_the_budget_comes_of_the_rules_alone():
    duel, again, small = (
        plan_budget(rulekit.load(name)) for name in ("duel", "duel", "tic-tac-toe")
    )
    assert duel == again
    assert duel.bots[0].kind == "mcts"
    assert duel.games(5) < small.games(5)


@pytest.mark.parametrize("bad", [{"games": 0}, {"jobs": 0}, {"players": "human"}])
def test_unusable_input_is_refused(dice, bad):
    with pytest.raises(rulekit.RuleError, match="bad-option"):
        rulekit.balance(dice(), **bad)


def test_a_lead_that_is_never_read_is_left_out(dice):
    def names(game):
        return {one["name"] for one in rulekit.balance(game, 5, players="random")["metrics"]}

    assert names(dice()) >= {"lead changes", "comebacks"}
    assert not names(rulekit.load("elements")) & {"lead changes", "comebacks"}
