"""Draughts against the published counts of moves from the opening."""

from collections import Counter

from tests.games.shipped import shipped

COUNTS = [7, 49, 302, 1469, 7361, 36768]


def count_lines(state, depth, counts):
    """Counts the lines of play by their length, with a multiple jump as one move."""
    for move in state.legal_moves():
        after = state.clone()
        after.apply(move)
        if after.current_player == state.current_player:
            count_lines(after, depth, counts)
        else:
            counts[depth] += 1
            if depth < len(COUNTS):
                count_lines(after, depth + 1, counts)


def test_the_move_counts_are_the_published_ones():
    counts = Counter()
    count_lines(shipped("draughts").new_state(0), 1, counts)
    assert [counts[depth] for depth in sorted(counts)] == COUNTS
