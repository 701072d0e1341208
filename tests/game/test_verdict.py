"""A loss is never shown as a draw, and a game with only a score has no winner."""

from pathlib import Path

import pytest

import rulekit
from rulekit.rulebook import rulebook_html
from rulekit.terminal.simulation import show_simulation
from tests.terminal.driving import in_empty_folder, run  # noqa: F401

WON = "Won: {when: total > 5, winners: everyone}"


def rules(players, ending, other=""):
    Path("game.yaml").write_text(
        f"rulekit: 1\nname: One move\nplayers: [{players}]\nstats: {{game: {{total: 0}}}}\n"
        "moves: {add: {do: total += 3}}\n"
        f"endings:\n  Over: {{when: total > 0, {ending}}}\n  {other}\n"
    )
    return "game.yaml"


@pytest.mark.parametrize(
    ("players", "ending", "other", "words"),
    [
        ("Ann, Bob", "stakes: -1", WON, "Everyone loses."),
        ("Ann, Bob", "", WON, "Everyone loses."),
        ("Ann", "", WON, "Ann loses."),
        ("Ann, Bob", "stakes: -me.number", "", "Everyone loses."),
        ("Ann, Bob", "", "Won: {when: total > 5, winners: me}", "The game is a draw."),
        ("Ann, Bob", "highest: me.number * 0", "", "The game is a draw."),
        ("Ann, Bob", "winners: everyone", "", "Everyone wins together."),
        ("Ann, Bob, Cy, Di", "winners: [Ann, Bob, Di]", "", "Ann, Bob and Di win."),
        ("Ann", "winners: me", "", "Ann wins."),
        ("Ann", "highest: total", "", "The game is over."),
        ("Ann", "highest: total", WON, "Ann wins."),
        ("Ann, Bob", "", "Done: {when: total > 5, highest: total}", "Everyone loses."),
        ("Ann, Bob", "highest: total", "", "The game is over."),
        ("Ann, Bob", "stakes: total", "", "The game is over, with a score of 3."),
    ],
)
def test_play_says_what_an_ending_comes_to(players, ending, other, words):
    seats = ",".join("random" for _ in players.split())
    assert f"{words} Over." in run("play", rules(players, ending, other), "--players", seats).stdout


def test_the_log_and_the_rulebook_call_a_loss_a_loss():
    game = rulekit.load(rules("Ann, Bob", "", WON))
    state = game.new_state(0)
    state.apply("add")
    assert state.log(0)[-1]["text"] == "The game is lost: Over."
    assert (state.winners, state.returns) == ((), (0, 0))
    assert "<dd>Everyone loses.</dd>" in rulebook_html(game)


@pytest.mark.parametrize(
    ("other", "losses", "rows"),
    [(WON, 0, ["Losses"]), ("", 0, ["Draws"]), ("", 2, ["Draws", "Losses"])],
)
def test_a_simulation_has_rows_for_what_can_happen(capsys, other, losses, rows):
    game = rulekit.load(rules("Ann, Bob", "", other))
    show_simulation(game, rulekit.simulate(game, 2, seed=1, jobs=1) | {"losses": losses})
    labels = [line.partition(" ")[0] for line in capsys.readouterr().out.splitlines()]
    assert [label for label in labels if label in ("Draws", "Losses")] == rows
