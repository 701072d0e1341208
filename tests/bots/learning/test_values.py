"""A trial reads only what a move changed, and must come to what reading everything gives."""

import random
from array import array
from pathlib import Path

import pytest

from rulekit import load
from rulekit.bots.learning.census import take_census
from rulekit.bots.learning.features import plan_features
from rulekit.bots.memory import RUNTIME_FILES, plan_memory
from rulekit.engines import start

GAMES = ["duel", "runebags", "saltmarket", "hearts", "draughts", "pig"]
BOARDS = Path(__file__).parents[2] / "game" / "boards"


def machine_with_random_weights(game):
    features = plan_features(game.compiled, take_census(game))
    links = plan_memory(game.compiled, features.addition).links
    files = [*RUNTIME_FILES, Path(__file__).with_name("reading_twice.py")]
    program = game.compiled.program(files, links)
    machine = start(program, ["try_and_restore", "read_whole"], engine="native", watched=False)
    machine.reserve(links["NODES"])
    machine.write(links["TABLES"], features.addition.tables)
    dice = random.Random(1)
    weights = array("d", (dice.uniform(-0.05, 0.05) for _ in range(features.size)))
    machine.write_floats(links["WEIGHTS"], weights)
    machine.write(links["MODELS"] + 1, [links["WEIGHTS"]])
    return machine


@pytest.mark.parametrize("name", [*GAMES, "towers", "trucks", "ranks", "hunt"])
def test_a_trial_gives_the_value_of_the_whole_position_and_is_taken_back(shipped, name):
    game = shipped(name) if name in GAMES else load(BOARDS / f"{name}.yaml")
    dice = random.Random(2)
    machine, address = machine_with_random_weights(game), game.compiled.layout.at["STATE"]
    state, values, differing = game.new_state(3), [], 0
    while not state.is_over and len(values) < 300:
        move = dice.choice(state.legal_moves())
        machine.write(address, state.words)
        values.append(machine.call("try_and_restore", move.index))
        assert machine.read(address, len(state.words)) == state.words
        whole = machine.call("read_whole", move.index)
        differing += whole >= 0 and abs(whole - values[-1]) > 1
        state.apply(move)
    assert len(set(values)) > len(values) / 2
    # A trial does not look into a zone that the move itself opens, as Runebags' Uruz does.
    assert differing <= (len(values) // 50 if name == "runebags" else 0)
