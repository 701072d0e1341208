import pytest

import rulekit

FAIR = "targets:\n  first seat wins: 45%..55%\n"


def tune(game, **more):
    return rulekit.tune(game, 200, players="random", seed=1, **more)


def test_rules_that_meet_their_targets_are_left_alone(dice):
    report = tune(dice(FAIR))
    assert (report["verdict"], report["values"], report["trials"]) == ("met", {}, 0)


def test_the_smallest_change_is_found_and_confirmed(dice):
    # Any number of rounds from 4 would do, and the other parameters need not move.
    report = tune(dice(f"{FAIR}  decisions: 7..\n"))
    assert (report["verdict"], report["values"]) == ("met", {"rounds": 4})
    assert [one["status"] for one in report["targets_before"]][1] == "missed"
    assert report["games"] > report["trial_games"]


def test_two_parameters_move_when_both_must(dice):
    report = tune(dice("targets:\n  decisions: 3..5\n  first seat wins: 75%..\n"))
    assert (report["verdict"], report["values"]) == ("met", {"head_start": 3, "rounds": 2})


def test_targets_out_of_reach_are_missed(dice):
    report = tune(dice("targets:\n  decisions: 100..\n"), trials=10)
    assert (report["verdict"], report["values"]) == ("missed", {"rounds": 9})


def test_a_value_that_was_set_is_not_tuned(dice):
    report = tune(dice("targets:\n  decisions: 7..\n", rounds=1), trials=6)
    assert report["verdict"] == "missed"
    assert "rounds" not in report["values"]


def test_a_seed_fixes_the_search(dice):
    game = dice("targets:\n  total: 20..30\n")
    assert tune(game, trials=14, jobs=1) == tune(game, trials=14, jobs=2)


def test_there_must_be_targets(dice):
    with pytest.raises(rulekit.RuleError, match="no targets"):
        tune(dice())
