"""Duel's move counts, and what its own tests cannot say."""

import rulekit
from tests.games.shipped import FILES, shipped, texts


def after(state, *moves):
    state = state.clone()
    for move in moves:
        state.apply(move)
    return state


def count_options(state):
    """The engine's own count: putting seven million moves into words takes a minute."""
    session = state.game.sessions.current()
    session.load(state.words)
    return len(session.options()) // state.game.compiled.layout.option_size


def test_sequences_of_one_two_and_three_decisions_number_as_in_the_reference():
    start = shipped("duel").new_state(0)
    counts = [0, 0, 0]
    for first in start.legal_moves():
        counts[0] += 1
        state = after(start, first)
        for second in state.legal_moves():
            counts[1] += 1
            counts[2] += count_options(after(state, second))
    assert counts == [192, 36_352, 6_737_920]


def test_scouring_for_ever_is_unfinished_and_no_draw():
    state = after(shipped("duel").new_state(0), "write air a4", "write air b4")
    while not state.is_over:
        state.apply(["erase c4", "write fire c4", "cast scour"][(len(state.history) - 1) % 3])
    assert (state.is_unfinished, state.ending, len(state.history)) == (True, None, 10_000)


def test_a_sequence_may_have_any_length():
    sequences = {"spells.burn.sequence": ["air", "earth"], "spells.heal.sequence": ["fire"] * 5}
    start = rulekit.load(FILES["duel"], sequences).new_state(0)
    assert texts(after(start, "write earth a4", "write air b4")) == ["cast burn", "done"]
    five = after(start, *(f"write fire {column}4" for column in "abcde"))
    assert texts(five) == ["cast heal", "done"]
