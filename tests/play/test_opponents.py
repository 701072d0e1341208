"""The trained bot at the table: its three levels, hints, and the chances through a game."""

import pytest

import rulekit
from rulekit.play.chances import chances
from rulekit.play.match import Match
from rulekit.play.seats import Seats, hints, trained_already
from tests.terminal.driving import in_empty_folder, play, saved_moves  # noqa: F401
from tests.web.conftest import serve  # noqa: F401
from tests.web.sitting import NIM, until


@pytest.fixture(scope="module")
def nim(tmp_path_factory):
    path = tmp_path_factory.mktemp("nim") / "nim.yaml"
    path.write_text(NIM.replace("sticks: 11", "sticks: 14"))
    game = rulekit.load(path)
    assert hints(game.new_state(1))[0] == "a search" and trained_already(game) is None
    Seats.of(game, ["easy"]).ready_bots()
    return game


def test_a_harder_opponent_throws_fewer_won_games_away(nim):
    def wins(level):
        bots, won = Seats.of(nim, [level, "hard"]).ready_bots(), 0
        for seed in range(40):
            match = Match(nim, seed, [level, "hard"])
            while not match.is_over:
                match.play(match.bot_move(bots[match.decider], match.state))
            won += match.state.winners == (0,)
        return won

    assert wins("easy") < wins("fair") < wins("hard") == 40


def test_a_hint_is_the_trained_bots_once_there_is_one(nim):
    adviser, ranked = hints(nim.new_state(1))
    assert (adviser, ranked[0][0].text) == ("the trained bot", "take 2")


def test_the_chances_turn_where_a_won_game_was_thrown_away(nim):
    match = Match(nim, 1)
    for number in (2, 1, 1, 2, 1, 3, 1, 3):  # the third move should have been 3
        match.play(f"take {number}")
    found = chances(match.moments, trained_already(nim))
    assert found.shares[1][0] > 0.7 > 0.3 > found.shares[4][0] and found.shares[-1] == [0, 1]
    worst = max(found.turns, key=lambda turn: found.shares[turn.index - 1][0])
    assert worst.text.startswith("Move 3, Ann: take 1. Ann's chances went from")


def test_one_seed_gives_the_same_bot_moves_in_the_terminal_and_the_browser(serve):  # noqa: F811
    play("tic-tac-toe", players="random,random", more=["--save", "a.json"])
    moves = saved_moves("a.json")
    table = serve("tic-tac-toe", "random,random").table
    until(lambda: len(table.match.state.history) >= 3)
    assert list(table.match.state.history[:3]) == moves[:3]
