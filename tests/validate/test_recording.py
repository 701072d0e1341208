import random

import pytest

import rulekit
from rulekit.validate.recording import as_test
from rulekit.validate.tests import run_tests


@pytest.mark.parametrize(
    ("name", "moves", "players", "overrides"),
    [
        ("duel", 500, None, ["start_hp=3", "spells.burn.sequence=[fire, air, fire]"]),
        ("duel", 0, None, ["spells.burn.effect=if me.hp > 1:\n  me.hp -= 1"]),
        ("runebags", 40, None, []),
        ("elements", 0, None, []),
        ("pig", 30, 4, ["goal=20", "goal=25"]),
        ("tic-tac-toe", 9, None, []),
    ],
)
def test_a_recorded_game_passes_when_pasted(tmp_path, name, moves, players, overrides):
    state = rulekit.load(name, players=players, overrides=overrides).new_state(2**62 + 5)
    chooser = random.Random(1)
    while not state.is_over and len(state.history) < moves:
        state.apply(chooser.choice(state.legal_moves()))
    title = "Tricky: a #1 [title]"
    file = tmp_path / "pasted.yaml"
    file.write_text(f"rulekit: 1\nextends: {name}\ntests:\n{as_test(state, title)}")
    (result,) = run_tests(file)
    assert (result.title, result.failures) == (title, ())
    assert result.state.history == state.history
    assert result.state.view(0) == state.view(0)
