import pytest

import rulekit
from rulekit.bots import Cancelled
from rulekit.lab.showing.compare_page import compare_page
from tests.benchmarks.calibration import coverage, false_changes

pytestmark = pytest.mark.usefixtures("brief_practice")

FAIR = "targets:\n  first seat wins: 45%..55%\n"


def metric(report, name):
    return next(one for one in report["metrics"] if one["name"] == name)


def test_the_same_rules_on_the_same_seeds_do_not_differ(dice):
    report = rulekit.compare(dice(), dice(), 200, seed=1)
    assert (report["verdict"], report["changes"], report["identical"]) == (
        "no change found",
        [],
        True,
    )
    assert all(one["difference"] == 0 < one["detectable"] for one in report["metrics"])


def test_a_change_has_its_true_size_and_direction(dice):
    fair, unfair = dice(FAIR), dice(FAIR, head_start=2)
    report = rulekit.compare(fair, unfair, 1000, seed=1)
    found = metric(report, "first seat wins")
    assert found["changed"] and found["low"] <= 26 / 32 - 1 / 2 <= found["high"]
    assert metric(report, "total")["difference"] == 2  # exactly: the dice are shared
    assert not metric(report, "decisions")["changed"]
    assert report["direction"] == "away"
    assert rulekit.compare(unfair, fair, 1000, seed=1)["direction"] == "towards"


def test_what_changed_in_the_rules_is_listed(dice_file):
    base = dice_file()
    variant = base.with_name("variant.yaml")
    variant.write_text(
        "rulekit: 1\nextends: dice.yaml\nparams:\n  rounds: 2\n"
        "catalogs:\n  cards:\n    jack:\n      effect: me.score += 1\n"
    )
    report = rulekit.compare(rulekit.load(base), rulekit.load(variant), 200, seed=1)
    assert [
        (one["path"], one["before"], one["after"], one["line"]) for one in report["changes"]
    ] == [
        ("rounds", "1", "2", 4),
        ("cards.jack.effect", None, "me.score += 1", 8),
    ]
    assert metric(report, "take jack")["before"] == 0
    assert metric(report, "take jack")["changed"]


def test_unrelated_games_are_compared_on_what_they_share(dice):
    report = rulekit.compare(dice(FAIR), rulekit.load("pig", players=3), 50, players="random")
    names = {one["name"] for one in report["metrics"]}
    assert {"first seat wins", "decisions", "roll"} <= names
    assert not {"total", "third seat wins"} & names


def test_a_stream_narrows_and_gives_its_verdict_only_at_the_end(dice):
    games = dice(), dice(head_start=2)
    *early, last = rulekit.compare_stream(*games, 300, seed=1)
    assert {one["verdict"] for one in early} == {"running"}
    assert not any(one["changed"] for step in early for one in step["metrics"])
    assert metric(early[0], "draws")["detectable"] > 2 * metric(last, "draws")["detectable"]
    assert last == rulekit.compare(*games, 300, seed=1)


def test_a_stream_can_be_cancelled(dice):
    seen = []
    with pytest.raises(Cancelled):
        for step in rulekit.compare_stream(dice(), dice(), 10_000, cancelled=lambda: bool(seen)):
            seen.append(step)
    assert len(seen) == 1


def test_a_game_seldom_differs_from_itself_on_other_seeds():
    # A true rate of 5% gives more than 10 in 100 about once in a hundred times.
    assert false_changes("tic-tac-toe", runs=100, games=300) <= 0.10


def test_intervals_cover_the_exact_rates_of_tic_tac_toe():
    assert all(0.9 <= rate < 1 for rate in coverage(runs=150, games=200))


def test_too_few_games_promise_no_more_than_the_whole_of_a_share(dice):
    report = rulekit.compare(dice(), dice(head_start=1), 5, players="random", seed=1)
    assert metric(report, "first seat wins")["detectable"] == 1
    verdict = " ".join(note.text for note in compare_page(report).sections[0].notes[1:])
    assert "too few games" in verdict and "points in" not in verdict


def faults(report, sort):
    return [(one["kind"], one["subject"]) for one in report[sort]]


def test_rules_that_play_alike_are_said_to_and_no_more_games_are_asked_for(dice):
    same = dice(**{"cards.king.effect": "me.score += 1 - 1", "cards.king.text": "Nothing."})
    report = rulekit.compare(dice(), same, 100, seed=1)
    assert report["identical"] and len(report["changes"]) == 2
    [note] = compare_page(report).sections[0].notes
    assert note.text == "No game differed: the two play exactly alike."


def test_it_says_what_was_mended_and_what_broke(dice):
    before, after = dice(ace_bonus=3), dice(head_start=3)
    report = rulekit.compare(before, after, 2000, players="mcts:64", seed=1)
    assert ("dominant", "ace") in faults(report, "mended")
    assert ("seat-advantage", "Ann") in faults(report, "broke")
    assert report["summary"].startswith("Mended: Ace was dominant")
    assert "; broken: Ann has an advantage" in report["summary"]
    worth = metric(report, "worth of take ace")
    assert worth["changed"] and worth["before"] > 0.3 > 0.03 > abs(worth["after"])


def test_a_fault_is_not_mended_by_playing_too_few_games(dice):
    report = rulekit.compare(dice(head_start=4), dice(head_start=1), 40, players="random", seed=1)
    assert not report["mended"]
    assert ("seat-advantage", "Ann") in faults(report, "open") + faults(report, "remains")


def test_a_change_that_meets_one_target_and_misses_another_says_both(dice):
    targets = "targets:\n  total: 7.5..\n  first seat wins: 40%..60%\n"
    report = rulekit.compare(
        dice(targets), dice(targets, head_start=1), 3000, players="random", seed=1
    )
    assert report["direction"] == "mixed"
    assert faults(report, "mended") == [("missed-target", "total")]
    assert ("missed-target", "first seat wins") in faults(report, "broke")


def test_both_sides_have_as_much_practice(dice, monkeypatch, tmp_path):
    from rulekit.bots.learning import cache

    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "cache"))
    courses, train = [], cache.train_model
    monkeypatch.setattr(
        cache, "train_model", lambda *given: courses.append(given[1:3]) or train(*given)
    )
    report = rulekit.compare(dice(), dice(rounds=3), 40, seed=1)
    lessons = sorted(one for one in courses if one[0])
    assert lessons == sorted([(report["practice"], seed) for seed in range(1, 9)] * 2)
