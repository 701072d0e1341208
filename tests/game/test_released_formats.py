"""Saves in a released format, and the rule files inside them, play out the same for ever.

Never write these files again. If one fails, the dice, the order of pieces in a zone or the meaning
of a rule has changed, and that needs a new format version with a migration.
"""

from pathlib import Path

import pytest

from rulekit.game import read_save


@pytest.mark.parametrize("engine", ["native", "interpreter"])
@pytest.mark.parametrize(
    ("name", "ending", "winners", "scores"),
    [
        ("runebags-cursed", "Fewer runes", (0,), [1, 1]),
        ("hearts", "Lowest score", (3,), [3, 3, 20, 0]),
        ("pig", "Goal reached", (0,), [30, 26]),
    ],
)
def test_a_save_in_format_1_ends_as_it_did(engine, name, ending, winners, scores):
    *_, state = read_save(Path(__file__).parent / "format_1" / f"{name}.json", engine).states()
    assert (state.ending, state.winners) == (ending, winners)
    assert [player["stats"]["score"] for player in state.view(None)["players"]] == scores
