import pytest
from hypothesis import given, settings

from tests.validate.mutants import mutate, outcome, path_of, slips

GAMES = ("duel", "runebags", "elements", "elements-hands", "pig", "kuhn-poker", "othello")


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=settings().max_examples // 3)
@given(slip=slips)
def test_a_slip_gives_a_game_or_located_errors(name, slip):
    errors = outcome(name, mutate(path_of(name).read_text(encoding="utf-8"), *slip))
    assert len(errors) <= 12
