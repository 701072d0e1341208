"""Generated games: both engines and both builds agree, and samples keep their promises."""

import random

from hypothesis import event, given, note
from hypothesis import strategies as st

from rulekit import RuleError
from rulekit.engines import start
from rulekit.game import Game
from rulekit.lower.layout import fields_of
from rulekit.source import Report
from tests.game import laws
from tests.lower.programs import programs


def play(game, seed):
    """The positions of a random game, and the error that cut it short, if one did."""
    states = []
    try:
        states.extend(laws.positions(game.new_state(seed, check=True), random.Random(seed), 60))
    except RuleError as error:
        (found,) = error.diagnostics
        assert found.code != "broken-invariant", found
        return states, (found.place, found.message)
    return states, None


@given(text=programs, seed=st.integers(0, 1000))
@laws.examples(0.2)
def test_engines_and_builds_agree(text, seed):
    note(text)
    reference = laws.game_of(text)
    native = Game(reference.source, Report(), reference.compiled, "native")
    unwatched = laws.Unwatched(reference)
    for one in range(seed, seed + 3):
        (states, error), (others, other_error) = play(reference, one), play(native, one)
        event(error[1] if error else "no error")
        assert error == other_error
        for state, other in zip(states, others, strict=True):
            laws.check_same(state, other)
        if states:
            assert states[-1].trace() == others[-1].trace()
            unwatched.check_follows(states)


def words_without_views(game, states):
    """The world and the number of options at each of these positions, in a build with no views."""
    program, layout = game.compiled.program((), {"HAS_VIEWS": False}), game.compiled.layout
    machine = start(program, ["new_game", "choose"], engine=game.engine, watched=False)
    count = machine.call("new_game", states[0].seed)
    for state, after in zip(states, [*states[1:], None], strict=True):
        yield machine.read(layout.at["STATE"], layout.at["STACK"] - layout.at["STATE"]), count
        if after:
            move = next(one for one in state.legal_moves() if one.text == after.history[-1])
            count = machine.call("choose", move.index)


@given(text=programs, seed=st.integers(0, 1000))
@laws.examples(0.2)
def test_a_build_with_no_views_differs_only_in_who_has_seen_what(text, seed):
    note(text)
    game = laws.game_of(text)
    states, _ = play(game, seed)
    layout, first = game.compiled.layout, game.compiled.layout.at["STATE"]
    tracking = {
        *range(layout.at["TRACKED"], layout.at["ZONES"]),
        *range(
            layout.at["PIECES"] + fields_of("Piece")["seen"],
            layout.at["OUT"],
            game.wording.piece_size,
        ),
    }
    for state, (words, count) in zip(states, words_without_views(game, states), strict=False):
        assert count == len(state.legal_moves())
        assert {first + at for at, word in enumerate(words) if word != state.words[at]} <= tracking


@given(text=programs, seed=st.integers(0, 1000))
@laws.examples(0.2)
def test_a_sample_keeps_what_its_seat_knows(text, seed):
    note(text)
    states, _ = play(laws.game_of(text), seed)
    rng = random.Random(seed)
    for state in states[::3]:
        # Seats that are taken back to the start of a phase may roll their way out of it.
        seats = [state.current_player] if state.view(None)["together"] else laws.viewers(state)
        laws.check_sample(state, rng.choice(seats), seed)
