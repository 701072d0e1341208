"""The `set` at the top of a file of tests."""

import pytest

from rulekit.validate.validation import validate

RULES = """\
rulekit: 1
name: Count
players: 2
params: {gain: {value: 1, range: 1..5}, start: 0}
stats: {game: {total: start}}
catalogs: {coins: {penny: {worth: 1}}}
moves: {add: {do: total += gain * penny.worth}}
endings: {Enough: {when: total > 50}}
tests: {Its own: {moves: [add], expect: total == 3}}
tests from: more.yaml
"""
TESTS = """\
set: {gain: 1, start: 0, coins: {penny.worth: 1}}
tests:
  Plain: {moves: [add], expect: total == 1}
  With its own: {set: {gain: 2}, moves: [add], expect: total == 2}
  Going on: {after: With its own, moves: [add], expect: total == 4}
"""


@pytest.fixture
def failures(tmp_path):
    def run(*overrides, tests=TESTS):
        (tmp_path / "game.yaml").write_text(RULES)
        (tmp_path / "more.yaml").write_text(tests)
        validation = validate(tmp_path / "game.yaml", overrides, quick=True)
        return [one.diagnostic for one in validation.findings]

    return run


@pytest.mark.parametrize("change", ["gain=3", "start=2", "coins.penny.worth=3"])
def test_only_the_tests_of_the_rule_file_follow_a_change(failures, change):
    assert failures(change) == []


def test_a_failure_says_which_values_were_held(failures):
    [found] = failures("gain=3", tests=TESTS.replace("total == 1", "total == 3"))
    assert found.message.endswith("`total` is 1. It runs with `set` gain=1.")


def test_a_value_that_the_game_lacks_is_told_once(failures):
    [found] = failures(tests=TESTS.replace("start: 0", "sart: 0"))
    assert (found.place.line, found.place.column, found.fix) == (1, 16, "Did you mean `start`?")
