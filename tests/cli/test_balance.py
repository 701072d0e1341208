"""`rulekit balance`, and the options that the lab's commands share."""

import csv
import json
from pathlib import Path

import pytest

from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    run,
)

QUICK = "--games", 200, "--players", "mcts:16", "--seed", 1


def test_the_summary_leads_with_findings_that_point_at_a_line():
    lines = run("balance", "tic-tac-toe", *QUICK).stdout.splitlines()
    assert lines[1] == "200 games, mcts:16 against mcts:16, seed 1"
    assert lines[3] == "Findings"
    assert "tic-tac-toe.yaml:5: Cross, in the first seat, wins" in lines[4]
    assert {"Who wins", "How games ended", "A game, on average", "Skill"} <= set(lines)
    assert "\x1b" not in "".join(lines)


def test_json_csv_and_html_hold_the_same_run():
    result = run("balance", "tic-tac-toe", *QUICK, "--json", "--csv", "a.csv", "--html", "a.html")
    report = json.loads(result.stdout)
    assert report["games"] == 200
    assert all(seat["low"] < seat["win_rate"] < seat["high"] for seat in report["seats"])
    assert {"kind", "subject", "file", "line"} <= set(report["findings"][0])
    first = next(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert float(first["value"]) == report["seats"][0]["win_rate"]
    assert report["findings"][0]["message"] in Path("a.html").read_text(encoding="utf-8")


def test_a_missed_target_exits_1():
    run("balance", "elements", *QUICK)
    result = run("balance", "elements", *QUICK, "--set", "top_rank=4", status=1)
    assert "The target `turns of the cards` is missed" in result.stdout


def test_a_drawn_seed_is_printed():
    # It has no targets, so no seed can miss one.
    result = run("balance", "tic-tac-toe", "--games", 1, "--players", "random", "--json")
    assert result.stderr == f"Seed: {json.loads(result.stdout)['seed']}\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--html", "nowhere/a.html"], "folder that exists"),
        (["--csv", "mine.yaml"], "part of a game"),
        (["--json", "--csv"], "cannot both"),
        (["--players", "human,mcts"], "no bot `human`"),
        (["--players", "mcts,mcts,mcts"], "for 2 players"),
        (["--games", 0], "--games"),
    ],
)
def test_unusable_input_is_refused_before_any_game_is_played(arguments, words):
    result = run("balance", "duel", *arguments, status=2)
    assert words in result.stderr and not result.stdout
