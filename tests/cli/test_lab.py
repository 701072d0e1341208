"""Ctrl-C in the lab's commands, which report on the games that were finished."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

import rulekit
from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    run,
)

SHORT = "rulekit: 1\nextends: elements\nparams:\n  top_rank: 4\n"


@pytest.fixture
def stopped(monkeypatch):
    """Runs a command until a stage has played so many games. Gives its text and its data."""

    def stop(stage, games, *arguments):
        def progress(now, done, _):
            if now.startswith(stage) and done >= games:
                raise KeyboardInterrupt

        @contextmanager
        def watching(_):
            yield progress

        monkeypatch.setattr("rulekit.terminal.progress.stage_progress", watching)
        arguments = *arguments, "--seed", 1, "--players", "random"
        text = run(*arguments, "--html", "out.html", "--csv", "out.csv", status=130).stdout
        assert "stopped early" in text
        assert "stopped early" in Path("out.html").read_text("utf-8")
        report = json.loads(run(*arguments, "--json", status=130).stdout)
        assert report["interrupted"] is True
        return text, report

    return stop


def test_balance_reports_its_main_games_so_far(stopped):
    text, report = stopped("Playing", 1, "balance", "duel", "--games", 10**6)
    assert 0 < report["games"] < 10**6
    assert sum(report["lengths"]["counts"]) == report["games"]
    assert report["skill"] is None and not any(row["worth"] for row in report["entries"])
    assert "Not measured." in text and "not measured" in text
    assert "Nothing was found" not in text


def test_balance_keeps_the_experiments_that_it_finished(stopped):
    _, report = stopped("Climbing", 0, "balance", "duel", "--games", 20)
    assert (report["games"], report["skill"]) == (20, None)
    assert any(row["worth"] for row in report["entries"])


def test_compare_reports_the_games_that_both_have_played(stopped):
    _, report = stopped("Playing", 100, "compare", "elements", "--set", "top_rank=4")
    assert 40 <= report["games"] < report["planned"]
    games = rulekit.load("elements"), rulekit.load("elements", {"top_rank": 4})
    whole = rulekit.compare(*games, report["games"], players="random", seed=1)
    assert report["metrics"] == whole["metrics"] and not whole["interrupted"]


def test_sweep_shows_the_points_that_it_did_not_reach(stopped):
    arguments = "sweep", "elements", "--vary", "top_rank=4..8", "--games", 5000
    text, report = stopped("Point 2", 1, *arguments)
    whole, part, none = (point["games"] for point in report["points"])
    assert 5000 == whole >= part > none == 0
    assert text.count("not measured") == 1


@pytest.mark.parametrize(
    ("stage", "games", "has_values"), [("Checking", 1, False), ("Confirming", 0, True)]
)
def test_tune_writes_nothing(stopped, stage, games, has_values):
    Path("mine.yaml").write_text(SHORT)
    arguments = "tune", "mine.yaml", "--write", "--games", 100, "--trials", 5
    text, report = stopped(stage, games, *arguments)
    assert Path("mine.yaml").read_text() == SHORT
    assert report["verdict"] == "interrupted" and report["targets_before"]
    assert bool(report["values"]) == has_values == ("not measured" in text)


def test_with_no_game_finished_there_is_no_report(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulekit.bots.Runner.parts", interrupt)
    result = run("balance", "elements", status=130)
    assert (result.stdout, result.stderr.split()[-1]) == ("", "Stopped.")
