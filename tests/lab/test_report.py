"""The balance report, on a game whose true figures are known."""

import json

import pytest

import rulekit
from rulekit.lab.showing.balance_page import balance_page
from tests.benchmarks.planted import FOLDER

pytestmark = pytest.mark.usefixtures("brief_practice")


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
    assert kinds(report["findings"]) == [("dominant", "ace"), ("weak", "king"), ("weak", "queen")]
    assert report["findings"][0]["message"].startswith("Taking Ace is dominant")
    assert covers(ace["text_worth"], 1 / 2 - 8 / 36)
    use = report["uses"][0]
    assert (use["move"], use["entry"], use["worth"]) == ("take ace", "ace", ace["worth"]["value"])


def test_an_entry_that_is_offered_and_never_chosen_is_unused(dice):
    game = dice(
        rounds=3, **{"cards.queen.effect": "me.score -= 99", "cards.king.effect": "me.score += 1"}
    )
    report = rulekit.balance(game, 20, players="mcts:64", seed=1)
    assert ("unused", "queen") in kinds(report["findings"])


def test_thorough_plays_on_until_every_worth_is_known(dice):
    quick, thorough = (
        rulekit.balance(dice(ace_bonus=2), 20, players="greedy", seed=1, thorough=thorough)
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


def test_a_second_run_on_unchanged_rules_does_not_train(dice, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "cache"))
    first = rulekit.balance(dice(), 40, seed=1)
    monkeypatch.setattr("rulekit.bots.learning.cache.train_model", None)
    assert rulekit.balance(dice("# A comment.\n"), 40, seed=1) == first
    assert (first["players"], first["learners"]) == (["trained"] * 2, 8)


@pytest.mark.parametrize("bad", [{"games": 0}, {"jobs": 0}, {"players": "human"}])
def test_unusable_input_is_refused(dice, bad):
    with pytest.raises(rulekit.RuleError, match="bad-option"):
        rulekit.balance(dice(), **bad)


def test_a_lead_that_is_never_read_is_left_out(dice):
    def names(game):
        return {one["name"] for one in rulekit.balance(game, 5, players="random")["metrics"]}

    assert names(dice()) >= {"lead changes", "comebacks"}
    assert not names(rulekit.load("elements")) & {"lead changes", "comebacks"}


def planted(name, games, players, **more):
    return rulekit.balance(
        rulekit.load(FOLDER / f"{name}.yaml"), games, players=players, seed=1, **more
    )


def test_bots_that_something_simple_beats_lead_the_report_and_leave_it_open(dice):
    report = rulekit.balance(dice(ace_bonus=4, head_start=3), 2000, players="random", seed=1)
    first, *others, seat = report["findings"]
    assert {one["kind"] for one in (first, *others)} == {"weak-bots"}
    assert first["subject"] in ("greedy", "mcts:16")
    assert kinds([seat]) == [("seat-advantage", "Ann")]  # the better bots find it too
    assert {("weak", "king"), ("weak", "queen")} <= set(kinds(report["questions"]))


def test_bots_that_take_what_hurts_them_are_weak():
    report = planted("slow-payoff", 200, "greedy")
    assert ("weak-bots", "coin") in kinds(report["findings"][:2])
    assert not any("Luck" in one["message"] for one in report["findings"] + report["questions"])


def test_those_who_play_together_win_or_lose_and_never_draw():
    report = planted("cooperative", 100, "random")
    assert (report["draws"]["count"], report["losses"]["count"]) == (0, 100)
    assert (report["teams"], report["difficulty"]["label"]) == ([["Ann", "Bob"]], "too hard")
    assert ("too-hard", "Cooperative") in kinds(report["questions"])  # only for random play
    table = next(one for one in balance_page(report).sections if one.title == "Who wins")
    assert [row.cells[0] for row in table.rows] == ["won", "lost", "unfinished"]
    rung = report["skill"]["ladder"][0]
    assert (rung["stronger"], rung["score"], rung["even"]) == ("greedy", 1, 0)


def test_teams_are_judged_as_teams():
    report = planted("unfair-teams", 400, "mcts:16")
    assert report["teams"] == [["North", "South"], ["East", "West"]]
    [found] = (one for one in report["findings"] if one["kind"].startswith("seat"))
    assert found["message"].startswith("North and South, as a team, win")
    assert "head_start" in found["numbers"]


def test_stakes_count_where_a_game_has_them():
    report = planted("stakes", 4000, "random")
    assert covers(report["seats"][0]["stakes"], -1.5)
    assert ("seat-advantage", "P2") in kinds(report["findings"])


def test_a_target_is_not_met_while_a_rare_large_value_may_be_unseen():
    game = rulekit.load(FOLDER / "jackpot.yaml")
    reports = [rulekit.sweep(game, {"jackpot": [1000, 0]}, 200, seed=seed) for seed in range(20)]
    rare, plain = ({one["points"][at]["targets"][0]["status"] for one in reports} for at in (0, 1))
    assert (rare, plain) == ({"undecided"}, {"met"})


def test_a_catalog_misses_a_worth_target_by_its_worst_entry(dice):
    game = dice("targets:\n  worth of cards: ..15%\n  worth of take king: ..15%\n", ace_bonus=4)
    whole, one = rulekit.balance(game, 600, players="greedy", seed=1)["targets"]
    assert (whole["status"], whole["entry"], one["status"]) == ("missed", "ace", "met")


def test_only_what_changes_something_has_fired(dice):
    game = dice(**{"cards.king.effect": "if me.score > 99 then me.score += 1"}, ace_bonus=1)
    ace, king, _ = rulekit.balance(game, 100, players="random", seed=1)["entries"]
    assert ace["fired"] == ace["chosen"] > 0 == king["fired"] < king["chosen"]


def test_a_standing_effect_fires_and_has_a_worth():
    idol = planted("passive", 600, "greedy")["entries"][0]
    assert idol["fired"] > 0 and idol["text_worth"]["low"] > 0
    assert (idol["worth"]["question"], idol["deck_worth"]["value"]) == (
        "deck",
        idol["worth"]["value"],
    )


def test_an_experiment_that_breaks_the_rules_costs_only_its_own_figure(tmp_path):
    path = tmp_path / "needy.yaml"
    text = (FOLDER / "passive.yaml").read_text()
    path.write_text(
        text.replace(
            '  end "Counted"',
            '  P1.score += 0 / count(r in pieces where r is idol)\n  end "Counted"',
        )
    )
    idol, lamp, *_ = rulekit.balance(rulekit.load(path), 100, players="random", seed=1)["entries"]
    assert idol["deck_worth"] is None and idol["text_worth"] and lamp["deck_worth"]


def test_it_says_when_a_move_is_made():
    uses = {one["move"]: one for one in planted("curse", 400, "mcts:32")["uses"]}
    assert uses["trash curse"]["low"] > 0.1
    moments = {(turn + 0.5) / 6 for turn in range(6)}
    assert uses["buy gold"]["when"] == sorted(uses["buy gold"]["when"])
    assert uses["buy gold"]["when"][1] in moments


TWO_ROADS = """
rulekit: 1
name: Two roads
players: 2
stats:
  player: {ore: 0, wool: 0, turns: 0, luck: 0}
catalogs:
  jobs:
    mine: {effect: me.ore += 1}
    herd: {effect: me.wool += 1}
setup: |
  for p in players: p.luck = roll(20)
moves:
  work:
    choose: job in jobs
    do: |
      job.effect()
      me.turns += 1
standing: max(me.ore, me.wool)
endings:
  Winter:
    when: every p in players has p.turns == 6
    highest: 10 * max(me.ore, me.wool) + me.luck
"""


@pytest.mark.parametrize(
    ("players", "ways"), [("greedy", ["work herd", "work mine"]), ("random", [])]
)
def test_ways_of_winning_are_told_only_where_they_are_real(tmp_path, players, ways):
    (path := tmp_path / "roads.yaml").write_text(TWO_ROADS)
    report = rulekit.balance(rulekit.load(path), 400, players=players, seed=1)
    assert sorted(move for way in report["ways"] for move in way["moves"]) == ways
