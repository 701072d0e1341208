"""What holds of every shipped game, whatever its rules."""

import os
import random
import subprocess
import sys
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulekit
from rulekit.game import Saved, parse_save
from rulekit.source import shipped_games
from tests.game import laws

each_game = pytest.mark.parametrize("name", shipped_games())
seeds = st.integers(0, 2**31)
few = laws.examples(0.1)
SLOW_TO_INTERPRET = {"chess": 4, "go": 20}  # how many moves of each are compared


@cache
def game_named(name, engine="native"):
    return rulekit.load(name, engine=engine)


def played(name, seed, limit=10_000):
    state = game_named(name).new_state(seed, check=True)
    return list(laws.positions(state, random.Random(seed), limit))


def some(states, seed, count):
    """A few positions, with one inside an effect and one inside a phase if there are any."""
    rng, picked = random.Random(seed), []
    for rare in (lambda view: not view["decision"]["is_move"], lambda view: view["together"]):
        shuffled = rng.sample(states[:-1], min(len(states) - 1, 60))
        found = (state for state in shuffled if rare(state.view(state.current_player)))
        picked += filter(None, [next(found, None)])
    return picked + rng.sample(states, min(count, len(states)))


@each_game
@given(seed=seeds)
@few
def test_invariants_hold_to_the_end(name, seed):
    last = played(name, seed)[-1]
    assert last.ending and not last.is_unfinished
    assert last.current_player is None and last.legal_moves() == []
    assert all(last.returns[seat] == max(last.returns) for seat in last.winners)


@each_game
@given(seed=seeds, nonsense=st.text(max_size=12))
@few
def test_listed_moves_apply_and_others_change_nothing(name, seed, nonsense):
    states = played(name, seed)
    for state in some(states, seed, 2):
        before, legal = state.clone(), laws.texts(state)
        assert len(set(legal)) == len(legal)
        for text in legal:
            twin = state.clone()
            twin.apply(text)
            assert twin.history == (*state.history, text)
        others = [move.text for move, _ in state.refusals()[:3]] + list(states[-1].history[:5])
        for text in [f"?{nonsense}", *(text for text in others if text not in legal)]:
            with pytest.raises(rulekit.IllegalMove, match=r"\w"):
                state.apply(text)
        laws.check_same(state, before)
        assert (state.history, state.trace()) == (before.history, before.trace())


@each_game
@given(seed=seeds)
@few
def test_clone_save_and_replay_agree(name, seed):
    states = played(name, seed, 150)
    for state in some(states, seed, 1):
        saved = parse_save(Saved.of(state).text().encode(), "game.json")
        *_, resumed = saved.states(state.game)
        for twin in (resumed, state.clone()):
            laws.check_same(twin, state)
            for move in states[-1].history[len(state.history) :]:
                twin.apply(move)
            laws.check_same(twin, states[-1])
        assert resumed.trace() == states[-1].trace()


@each_game
@given(seed=seeds)
@few
def test_both_engines_agree_move_for_move(name, seed):
    states = played(name, seed, SLOW_TO_INTERPRET.get(name, 60))
    again = list(Saved.of(states[-1]).states(game_named(name, "interpreter")))
    for one, other in zip(states, again, strict=True):
        laws.check_same(one, other)
    assert again[-1].trace() == states[-1].trace()


@each_game
def test_searches_run_the_same_game(name):
    unwatched = laws.Unwatched(game_named(name))
    for seed in range(3):
        unwatched.check_follows(played(name, seed))


@each_game
@given(seed=seeds)
@few
def test_no_view_log_or_sample_leaks(name, seed):
    for state in some(played(name, seed, 150), seed, 2):
        before = state.clone()
        for seat in laws.viewers(state):
            laws.check_sample(state, seat, seed)
        laws.check_same(state, before)


@each_game
@given(seed=seeds)
@few
def test_a_sample_can_be_played_to_the_end(name, seed):
    rng = random.Random(seed)
    for state in some(played(name, seed), seed, 1):
        sample = state.sample(rng.choice(laws.viewers(state)), seed)
        *_, last = laws.positions(sample, rng)
        assert last.ending


@each_game
def test_samples_vary_just_where_a_game_has_secrets(name):
    def varies(state):
        samples = (state.sample(state.current_player, seed) for seed in range(8))
        return len({repr(laws.table(sample)) for sample in samples}) > 1

    states = played(name, 5, 40)
    hides = any(
        {"hidden": True} in mine["pieces"] and mine != theirs
        for state in states[::8]
        for other in laws.viewers(state)
        for mine, theirs in zip(state.view(0)["zones"], state.view(other)["zones"], strict=True)
    )
    hides |= bool(game_named(name).rules.hidden_boards)
    assert any(map(varies, states[::8])) == hides


@each_game
@given(seed=seeds)
@few
def test_a_log_only_grows(name, seed):
    states = played(name, seed, 25)
    for seat in laws.viewers(states[0]):
        for earlier, later in pairwise(state.log(seat) for state in states):
            assert later[: len(earlier)] == earlier


@pytest.mark.parametrize("name", ["runebags", "runebags-cursed"])
@given(seed=seeds)
@few
def test_secret_shopping_makes_no_difference_to_the_next_shopper(name, seed):
    states = played(name, seed, 150)
    opening = [state for state in states if state.current_player == 0 and state.view(0)["together"]]
    state, found = random.Random(seed).choice(opening), []
    for attempt in range(4):
        shopping = laws.positions(state, random.Random(attempt))
        after = next(one for one in shopping if one.current_player == 1)
        found.append(
            [(laws.knowledge(after, s), laws.table(after.sample(s, 1))) for s in (1, None)]
        )
    assert all(one == found[0] for one in found)


FINGERPRINT = """
import hashlib, random, rulekit
from rulekit.source import shipped_games
from tests.game import laws
for name in shipped_games():
    game = rulekit.load(name, engine="interpreter")
    *_, state = laws.positions(game.new_state(7), random.Random(7), 30)
    code = game.compiled.functions, game.compiled.constants, game.compiled.links
    play = state.words, state.trace(), laws.table(state.sample(0, 1))
    print(name, *(hashlib.sha256(repr(part).encode()).hexdigest() for part in (code, play)))
"""


def test_a_file_fixes_the_code_and_a_seed_the_game_whatever_the_hash_seed(pytestconfig):
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", FINGERPRINT],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            cwd=pytestconfig.rootpath,
            text=True,
        ).splitlines()
        for hash_seed in ("1", "2")
    ]
    assert outputs[0] == outputs[1] and len(outputs[0]) == len(shipped_games())
