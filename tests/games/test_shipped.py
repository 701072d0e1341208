"""What holds for every shipped game: its own tests, its playthrough, its parameters' ranges."""

import random

import pytest

import rulekit
from rulekit.validate.tests import run_tests
from tests.games import playthrough
from tests.games.shipped import FILES, shipped


@pytest.mark.parametrize("name", FILES)
def test_its_own_tests_pass(name):
    results = run_tests(FILES[name])
    assert results
    assert [str(failure) for result in results for failure in result.failures] == []


@pytest.mark.parametrize("name", FILES)
def test_its_playthrough_is_unchanged(name):
    kept = (playthrough.FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    hint = "If the change is meant, run: python -m tests.games.playthrough"
    assert list(playthrough.lines(name)) == kept, hint


def range_ends(game):
    """Settings that put each parameter at both its ends, and each pair at opposite ends."""
    ends = [
        (one.name, (False, True) if isinstance(one.value, bool) else (one.low, one.high))
        for one in game.rules.parameters.values()
    ]
    for bit in range(len(ends).bit_length() + 1):
        for flip in (0, 1):
            yield {name: pair[index >> bit & 1 ^ flip] for index, (name, pair) in enumerate(ends)}


@pytest.mark.parametrize("name", ["duel", "runebags", "elements", "elements-hands", "pig"])
def test_it_plays_to_an_ending_at_the_ends_of_its_ranges(name):
    picker = random.Random(0)
    for params in range_ends(shipped(name)):
        game = rulekit.load(FILES[name], params)
        for seed in range(3):
            state = game.new_state(seed, check=True)
            while not state.is_over:
                state.apply(picker.choice(state.legal_moves()))
            assert state.ending, params
