"""Saves in a released format, and the rule files inside them, play out the same for ever.

Never write these files again. If one fails, the dice, the order of pieces in a zone or the meaning
of a rule has changed, and that needs a new format version with a migration.
"""

from pathlib import Path

import pytest

from rulekit.game import Saved, parse_save, read_save
from tests.game.laws import game_of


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


CORRECTED = Path(__file__).parent / "format_1" / "corrected.json"


def said(state):
    return [event["text"] for event in state.log(None) if event["kind"] == "say"]


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_save_in_format_1_keeps_the_results_that_were_corrected_since(engine):
    *_, state = read_save(CORRECTED, engine).states()
    assert said(state) == ["six", "six", "2", "1", "2", "nothing", "Ann", "Cy speaks"]
    again = parse_save(Saved.of(state).text().encode(), "again", engine)
    assert said([*again.states()][-1]) == said(state)


def test_a_new_game_of_the_same_rules_has_them_right():
    saved = read_save(CORRECTED)
    (text,) = saved.recipe.build().source.bundle["files"].values()
    state = game_of(text).new_state(saved.seed)
    for move in saved.moves[:-1]:
        state.apply(move)
    assert said(state) == ["ace", "ace", "0", "3", "3", "a1", "nothing", "Cy is silent"]
    assert '"rulekit_save": 2' in Saved.of(state).text()
