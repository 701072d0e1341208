"""What holds of stacks, footprints and hidden boards, in any position of some small games."""

import random
from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.lab.leaks import find_leaks
from tests.game import laws

FOLDER = Path(__file__).parent / "boards"
NAMES = sorted(path.stem for path in FOLDER.glob("*.yaml"))
SECRETIVE = ["hunt", "jumble", "pairs", "ranks"]


@cache
def game_named(name, engine="native"):
    return rulekit.load(FOLDER / f"{name}.yaml", engine=engine)


def played(name, seed, limit=150):
    state = game_named(name).new_state(seed, check=True)
    return list(laws.positions(state, random.Random(seed), limit))


@pytest.mark.parametrize("name", NAMES)
def test_both_engines_and_the_build_for_searches_agree(name):
    states = played(name, 0, 40)
    laws.Unwatched(game_named(name)).check_follows(states)
    twin = game_named(name, "interpreter").new_state(0)
    for move in states[-1].history:
        twin.apply(move)
    laws.check_same(twin, states[-1])
    assert twin.sample(0, 1).words == states[-1].sample(0, 1).words


@pytest.mark.parametrize("name", SECRETIVE)
def test_a_sample_looks_the_same_to_its_seat_and_plays_on(name, seeds=range(3)):
    for seed in seeds:
        rng, states = random.Random(seed), played(name, seed)
        for state in rng.sample(states, min(len(states), 12)):
            sample = laws.check_sample(state, rng.choice(laws.viewers(state)), seed)
            sample._check = True  # its invariants too
            list(laws.positions(sample, rng, 8))


@pytest.mark.parametrize("name", SECRETIVE)
def test_worlds_with_the_same_log_have_the_same_views_and_samples(name, seeds=range(3)):
    compared = 0
    for seed in seeds:
        rng, states = random.Random(seed), played(name, seed)[:-1]
        for state in rng.sample(states, min(len(states), 15)):
            seat, moves = rng.choice(laws.viewers(state)), state.legal_moves()
            worlds = [state.after(move) for move in rng.sample(moves, min(len(moves), 4))]
            if not state.is_together:
                dealt, move = state.sample(seat, seed), worlds[0].history[-1]
                worlds += [dealt.after(move)] if move in laws.texts(dealt) else []
            for other in worlds[1:]:
                one = worlds[0]
                if one.log(seat) == other.log(seat) and not one.is_together:
                    compared += 1
                    assert one.view(seat) == other.view(seat)
                    assert laws.table(one.sample(seat, 1)) == laws.table(other.sample(seat, 1))
    assert compared >= 5


@pytest.mark.parametrize("name", ["hunt", "ranks"])
def test_no_leak_is_found_in_a_game_that_has_none(name):
    assert find_leaks(game_named(name)) == ()
