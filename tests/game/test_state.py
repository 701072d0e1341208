"""The Python interface."""

import copy
import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import rulekit
from rulekit.source import InputError
from tests.game import laws

LANGUAGE = Path(__file__).parents[1] / "language"
NIM = """\
rulekit: 1
name: Nim
players: 2..3
params: {pile: 5, strict: false}
limits: {decisions: 6}
stats:
  game: {sticks: pile}
moves:
  take:
    choose: n in 0..3
    only if:
      There are not that many left: n <= sticks
      Take at least one: n > 0 or not strict
    do: sticks -= n
  break:
    do: |
      sticks -= 1
      sticks = roll(6) / (sticks - sticks)
endings:
  The last stick:
    when: sticks == 0
    winners: me
  Never:
    when: sticks < 0
invariants:
  Four is unlucky: sticks != 4
"""


@pytest.fixture
def nim_file(tmp_path):
    path = tmp_path / "nim.yaml"
    path.write_text(NIM)
    return path


@pytest.fixture(scope="module", params=["native", "interpreter"])
def nim(request):
    return laws.game_of(NIM, request.param)


def after(game, *moves, **options):
    state = game.new_state(1, **options)
    for move in moves:
        state.apply(move)
    return state


def test_a_game_is_played_to_its_end(nim):
    state = after(nim, "take 3")
    assert (state.current_player, state.winners, state.is_over) == (1, (), False)
    assert laws.texts(state) == ["take 0", "take 1", "take 2", "break"]
    state.apply(state.legal_moves()[2])
    assert (state.current_player, state.winners, state.returns) == (None, (1,), (-1, 1))
    assert (state.ending, state.history) == ("The last stick", ("take 3", "take 2"))
    assert state.view(None)["result"]["winners"] == [1]
    with pytest.raises(rulekit.IllegalMove, match="The game is over"):
        state.apply("take 0")


def test_a_game_at_its_limit_is_unfinished_and_not_drawn(nim):
    state = after(nim, *["take 0"] * 6)
    assert state.is_over and state.is_unfinished
    assert (state.ending, state.current_player, state.legal_moves()) == (None, None, [])


def test_a_move_is_read_whatever_its_case_and_spacing(nim):
    assert after(nim, "  TAKE   2 ", "take1").history == ("take 2", "take 1")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("take 3", "There are not that many left"),
        ("tkae 1", "Did you mean `take 1`"),
        ("dance", "`dance` is not a move now. Use one of: take 0, take 1, take 2, break"),
        ("\x1b[2J", r"^[^\x1b]*$"),
    ],
)
def test_a_refusal_says_why(nim, text, reason):
    with pytest.raises(rulekit.IllegalMove, match=reason):
        after(nim, "take 3").apply(text)


def test_a_move_from_another_position_is_judged_by_its_text(nim):
    stale = after(nim).legal_moves()
    state = after(nim, "take 3")
    with pytest.raises(rulekit.IllegalMove):
        state.apply(stale[3])
    with pytest.raises(rulekit.RuleError, match="divides by 0"):
        state.apply(stale[4])


def test_an_error_in_the_rules_changes_nothing_and_names_its_seed(nim):
    state = after(nim)
    with pytest.raises(rulekit.RuleError, match=r"rules.yaml:18:.*seed 1\."):
        state.apply("break")
    assert state.failed_trace()[-1]["kind"] == "roll"
    laws.check_same(state, after(nim))
    state.apply("take 2")
    assert state.trace() == after(nim, "take 2").trace()


def test_invariants_are_checked_only_when_asked(nim):
    with pytest.raises(rulekit.RuleError, match="Four is unlucky"):
        after(nim, "take 1", check=True)
    assert after(nim, "take 1").view(0)["stats"] == {"sticks": 4}


def test_copies_are_independent(nim):
    state = after(nim, "take 1")
    for twin in (state.clone(), copy.copy(state), copy.deepcopy(state)):
        twin.apply("take 3")
    assert laws.knowledge(state, 1) == laws.knowledge(after(nim, "take 1"), 1)


def test_what_a_caller_does_to_a_result_is_not_kept():
    state = rulekit.load("tic-tac-toe", engine="interpreter").new_state(1)
    state.apply(state.legal_moves()[0])
    before = laws.knowledge(state, 1)
    state.legal_moves().clear()
    state.view(1)["board"].clear()
    for event in state.log(1):
        event.clear()
    assert laws.knowledge(state, 1) == before


@pytest.mark.parametrize("seat", [-1, 2, "P1"])
def test_a_seat_must_be_at_the_table(nim, seat):
    state = after(nim)
    for ask in (state.view, state.log, state.sample):
        with pytest.raises(ValueError, match="from 0 to 1"):
            ask(seat)


def test_load_takes_parameters_and_a_seat_count(nim_file):
    game = rulekit.load(nim_file, {"pile": 2, "strict": True}, players=3, engine="interpreter")
    assert game.players == ("P1", "P2", "P3")
    assert laws.texts(game.new_state()) == ["take 1", "take 2", "break"]


@pytest.mark.parametrize(
    ("options", "words"),
    [({"players": 4}, "2 to 3 players, not 4"), ({"params": {"piel": 1}}, "pile")],
)
def test_load_refuses_what_the_game_lacks(nim_file, options, words):
    with pytest.raises(InputError, match=words):
        rulekit.load(nim_file, **options)


def test_stakes_are_the_returns():
    state = after(rulekit.load("kuhn-poker", engine="interpreter"), "bet", "bet")
    assert state.returns == ((2, -2) if state.winners == (0,) else (-2, 2))


def test_deals_differ_with_the_seed_and_without_one():
    game = rulekit.load("kuhn-poker", engine="interpreter")
    for seeds in (range(60), [None] * 200, [2**70 + n for n in range(60)], range(-60, 0)):
        assert len({repr(laws.table(game.new_state(seed))) for seed in seeds}) == 6


def test_a_seed_may_come_from_numpy():
    game = rulekit.load("kuhn-poker")
    given, plain = (game.new_state(seed) for seed in (np.int64(3), 3))
    assert type(given.seed) is int
    assert given.sample(0, np.int64(4)).view(1) == plain.sample(0, 4).view(1)


def test_threads_share_a_game():
    game = rulekit.load("pig")

    def finish(seed):
        *_, last = laws.positions(game.new_state(seed), random.Random(seed))
        return json.dumps(last.log(None))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finish, range(8))) == list(map(finish, range(8)))


def test_the_turn_goes_back_to_its_player_after_one_inside_it():
    state = rulekit.load(LANGUAGE / "turns.yaml").new_state(seed=0)
    turns = []
    for move in ("lend", "lend", "pass", "pass", "pass", "cut", "pass", "pass"):
        state.apply(move)
        turns.append(state.view(None)["turn"])
    assert turns == [1, 0, 1, 0, 1, 0, 1, 0]


def test_the_engine_lists_no_option_twice_for_pieces_that_are_written_alike(tmp_path):
    rules = (LANGUAGE / "lookalikes.yaml").read_text()
    setup = "setup: |\n  for n in [1, 3, 2, 3]: put new card with reach = n in hand\n"
    (tmp_path / "game.yaml").write_text(rules + setup)
    state = rulekit.load(tmp_path / "game.yaml").new_state(seed=0)
    assert state.read("list_options") == len(state.legal_moves()) == 4
