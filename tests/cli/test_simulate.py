"""`rulekit simulate`."""

import json
import re

import pytest

from tests.terminal.driving import (
    EVERYTHING,
    in_empty_folder,  # noqa: F401
    rest_of,
    run,
    terminal,
    uncoloured,
)


def counted(*more):
    result = run("simulate", "tic-tac-toe", "--games", 200, "--seed", 5, "--json", *more)
    assert not result.stderr
    data = json.loads(result.stdout)
    assert data.pop("seconds") > 0
    return data


def test_json_is_the_same_for_any_engine_and_any_number_of_jobs():
    data = counted()
    assert sum(data["wins"]) + data["draws"] + data["unfinished"] == data["games"] == 200
    assert data["moves"] == {"play": data["decisions"]["mean"]}
    assert data == counted("--jobs", 1) == counted("--engine", "interpreter")


def test_the_table_gives_each_rate_with_its_interval():
    wins = counted()["wins"][0]
    text = run("simulate", "tic-tac-toe", "--games", 200, "--seed", 5).stdout
    row = re.search(rf"Cross wins \(random\) +{wins} +(\S+)% +(\S+)% to (\S+)%", text)
    rate, low, high = map(float, row.groups())
    assert low < rate == wins / 2 < high
    assert re.search(r"Unfinished +0 +0.0% +0.0% to 1.9%", text)


def test_a_seed_that_is_drawn_is_told():
    result = run("simulate", "pig", "--games", 1, "--players", "random,greedy,random", "--json")
    data = json.loads(result.stdout)
    assert result.stderr == f"Seed: {data['seed']}\n"
    assert len(data["wins"]) == 3


def test_a_single_bot_plays_every_seat():
    assert counted("--players", "greedy") == counted("--players", "greedy,greedy")


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (["--players", "human,random"], "There is no bot `human`."),
        (["--games", "0"], "--games"),
        (["--set", "goal=far"], "needs a whole number"),
    ],
)
def test_an_unusable_option_is_refused(more, words):
    assert words in run("simulate", "pig", *more, status=2).stderr


def test_an_error_in_the_rules_is_located_with_its_seed():
    result = run("simulate", EVERYTHING, "--seed", 1, status=1)
    assert re.search(r"everything.yaml:54:18: error.*seed \d+", result.stderr, re.DOTALL)


def test_ctrl_c_stops_the_bar_and_prints_what_there_is():
    with terminal("simulate", "tic-tac-toe", "--games", 10**11, "--jobs", 1) as child:
        child.expect(r"[1-9]\d*/100000000000")
        child.sendintr()
        text = uncoloured(rest_of(child, status=130))
    assert "95% interval" in text
    assert re.search(r"Stopped after [1-9][\d,]* of 100,000,000,000 games", text)
