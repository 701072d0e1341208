"""Chess against the published counts of moves, and against OpenSpiel."""

import random
from collections import Counter

import pytest

from tests.games.chess_positions import COUNTS, count_lines, state_at
from tests.games.shipped import shipped, texts
from tests.peers import peer

GAMES = 25
PROMOTIONS = {"q": " queen", "r": " rook", "b": " bishop", "n": " knight", "": ""}


@pytest.mark.parametrize("name", COUNTS)
def test_the_move_counts_are_the_published_ones(name):
    fen, counts = COUNTS[name]
    counts = [count for count in counts if count < 10_000]
    assert count_lines(state_at(fen), len(counts)) == counts


def their_moves(state):
    """Their actions, by our texts for them."""
    chess, board = peer("pyspiel").chess, state.board()
    written = {chess.action_to_move(one, board).to_lan(): one for one in state.legal_actions()}
    return {f"move {lan[:2]} {lan[2:4]}{PROMOTIONS[lan[4:]]}": one for lan, one in written.items()}


def play_together(pick):
    ours = shipped("chess").new_state(0)
    theirs = peer("pyspiel").load_game("chess").new_initial_state()
    while not theirs.is_terminal():
        actions = their_moves(theirs)
        assert set(texts(ours)) == set(actions), theirs
        assert ours.current_player == 1 - theirs.current_player()
        move = pick(sorted(actions), ours.history)
        ours.apply(move)
        theirs.apply_action(actions[move])
    assert ours.is_over, theirs
    assert list(ours.returns) == theirs.returns()[::-1]
    return ours.ending


def test_random_games_agree_move_for_move():
    picker = random.Random(0)
    endings = {play_together(lambda moves, _: picker.choice(moves)) for _ in range(GAMES)}
    assert endings >= {"Checkmate", "Stalemate", "Fifty moves", "Too few pieces"}


def test_games_that_go_back_and_forth_agree_on_repetition():
    picker = random.Random(0)

    def pick(moves, history):
        _, start, end, *_ = history[-2].split() if len(history) > 1 else "..."
        back = f"move {end} {start}"
        return back if back in moves and picker.random() < 0.7 else picker.choice(moves)

    assert Counter(play_together(pick) for _ in range(GAMES))["Repetition"] >= 20
