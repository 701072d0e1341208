import json
import os
import signal
import sys

import pexpect
import pytest
from click.testing import CliRunner

from rulekit.cli import cli
from tests.bots.learning.conftest import GAMES
from tests.peers import needs_a_terminal


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "bots"


def run(*words, typed=None):
    return CliRunner().invoke(cli, list(map(str, words)), typed, catch_exceptions=False)


def test_it_reports_a_rising_curve_as_json(cache):
    result = run("train", "connect-four", "--games", 600, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["games"], report["seed"]) == (0, 600, 0)
    assert report["seconds"] > 0
    first, *_, last = report["curve"]
    assert last["games"] == 600
    assert last["random"]["low"] > max(first["random"]["score"] - 0.1, 0.8)
    assert last["greedy"]["low"] > 0.5 == pytest.approx(last["earlier"]["even"])
    assert [str(file) for file in cache.iterdir()] == [report["cache"]]


def test_it_says_what_the_bot_came_to_prize():
    words = " ".join(run("train", GAMES / "knapsack.yaml", "--games", 3000).stdout.split())
    assert "3,000 games of practice" in words
    assert "it likes gem best" in words
    assert "Its result" in words


def test_it_says_what_a_stat_is_worth():
    assert (
        "One more `points` is worth"
        in run("train", GAMES / "partners.yaml", "--games", 2000).stdout
    )


def test_trained_is_then_that_bot_and_says_so(cache):
    run("train", "tic-tac-toe", "--games", 40, "--seed", 3)
    [file] = cache.iterdir()
    kept = file.read_bytes()
    result = run(
        "simulate", "tic-tac-toe", "--players", "trained,trained:5", "--games", 4, "--json"
    )
    assert json.loads(result.stdout)["players"] == ["trained", "trained:5"]
    assert "made in 40 games with seed 3" in result.stderr
    assert file.read_bytes() == kept


def test_play_trains_from_an_empty_cache(cache):
    result = run(
        "play", GAMES / "nim.yaml", "--players", "human,trained", typed="take 2\n" + "take 1\n" * 6
    )
    assert "Training a bot" in result.stderr
    assert "P2 wins" in result.stdout
    assert len(list(cache.iterdir())) == 1


def test_a_strategy_plays_in_the_terminal_and_the_lab():
    assert "P1: hold_at_20" in run("play", "pig", "--players", "hold_at_20,random").stdout
    result = run("balance", "pig", "--players", "hold_at_20", "--games", 20, "--json")
    assert json.loads(result.stdout)["players"] == ["hold_at_20"] * 2


def test_a_game_without_choices_is_told_as_such():
    result = run("train", "elements")
    assert result.exit_code == 0
    assert "no player ever has a choice" in result.stdout


def test_a_long_wait_shows_progress_and_stops_at_ctrl_c(cache):
    needs_a_terminal()
    command = ["-m", "rulekit", "train", "duel", "--games", "100000000"]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    with pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=120) as child:
        child.expect(r"Training.*/100000000")
        child.kill(signal.SIGINT)
        child.expect("Stopped")
        child.expect(pexpect.EOF)
        assert child.wait() == 130
    assert not cache.exists()
