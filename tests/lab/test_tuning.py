import shlex
import shutil

import pytest

import rulekit
from rulekit.lab.searching.screening import screen
from tests.benchmarks.planted import FOLDER
from tests.terminal.driving import run

pytestmark = pytest.mark.usefixtures("brief_practice")

FAIR = "targets:\n  first seat wins: 45%..55%\n"


def tune(game, **more):
    return rulekit.tune(game, 2500, players="random", seed=1, **more)


def test_rules_that_meet_their_targets_are_left_alone(dice):
    report = tune(dice(FAIR))
    assert (report["verdict"], report["values"], report["trials"]) == ("met", {}, 0)


def test_the_smallest_change_is_found_and_confirmed(dice):
    # Any number of rounds from 4 would do, and the other parameters need not move.
    report = tune(dice(f"{FAIR}  decisions: 7..\n"))
    assert (report["verdict"], report["values"]) == ("met", {"rounds": 4})
    assert [one["status"] for one in report["targets_before"]][1] == "missed"


def test_two_parameters_move_when_both_must(dice):
    report = tune(dice("targets:\n  decisions: 3..5\n  first seat wins: 75%..\n"))
    assert (report["verdict"], report["values"]) == ("met", {"head_start": 3, "rounds": 2})


def test_one_target_in_doubt_does_not_leave_another_at_its_edge(dice):
    # Two rounds give a total of 14, which is too near to tell. No run can settle the seats.
    game = dice("targets:\n  total: 13.9..\n  first seat wins: 48%..52%\n")
    report = tune(game, vary={"rounds": range(1, 5)})
    assert (report["verdict"], report["values"]) == ("undecided", {"rounds": 3})
    assert [one["status"] for one in report["targets"]] == ["met", "undecided"]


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


def test_it_keeps_to_the_games_and_trials_that_it_is_given(dice):
    played = {}

    def count(stage, done, total):
        played[stage] = max(played.get(stage, 0), total)

    game = dice("targets:\n  total: 20..21\n")
    report = rulekit.tune(game, 100, trials=7, players="random", seed=1, progress=count)
    assert report["games"] == max(played.values()) == 100
    assert report["trials"] == sum(stage.startswith("Trial") for stage in played) <= 7


def many(tmp_path, count, matters):
    params = "".join(f"  cost{n}: {{value: 2, range: 1..3}}\n" for n in range(count))
    costs = " + ".join(f"cost{n}" for n in range(count) if n != matters)
    (path := tmp_path / "many.yaml").write_text(
        f"rulekit: 1\nname: Many\nplayers: 2\nparams:\n{params}stats:\n  player: {{score: 0}}\n"
        f"flow: |\n  for p in players: p.score = roll(6) + {costs}\n"
        f'  P1.score += 3 * cost{matters} - 3\n  end "Done"\n'
        f"endings:\n  Done: {{highest: me.score}}\n{FAIR}"
    )
    return rulekit.load(path)


def test_the_one_number_that_matters_is_found_among_fifty(tmp_path):
    report = rulekit.tune(many(tmp_path, 50, 41), seed=1)
    assert (report["verdict"], report["values"], report["searched"]) == (
        "met",
        {"cost41": 1},
        ["cost41"],
    )


@pytest.mark.parametrize("sizes", [{7: 9.0}, {0: 5.0, 49: 9.0}, {3: 9.0, 4: 8.0, 30: 2.0}])
def test_screening_finds_the_largest_effects_among_small_ones(sizes):
    names, tests = [str(n) for n in range(50)], []

    def effect(group):
        tests.append(group)
        return sum(sizes.get(int(name), 0.05) for name in group)

    assert screen(names, effect, 24, 5)[: len(sizes)] == sorted(
        map(str, sizes), key=lambda n: -sizes[int(n)]
    )
    assert len(tests) <= 24


@pytest.mark.parametrize(
    ("name", "kind", "changed"),
    [("overpriced", "weak", "cards.giant."), ("unfair-teams", "seat-advantage", "")],
)
def test_the_command_that_a_finding_gives_mends_it(tmp_path, monkeypatch, name, kind, changed):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FOLDER / f"{name}.yaml", "game.yaml")

    def found():
        report = rulekit.balance(rulekit.load("game.yaml"), 1500, players="mcts:8", seed=1)
        return [one for one in report["findings"] if one["kind"] == kind]

    [finding] = found()
    assert all(number.startswith(changed) for number in finding["numbers"])
    run(
        *shlex.split(finding["command"])[1:],
        "--write",
        "--games",
        1500,
        "--trials",
        10,
        "--seed",
        1,
    )
    assert not found()
