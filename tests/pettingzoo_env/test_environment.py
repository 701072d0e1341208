"""The environment keeps PettingZoo's rules, numbers every move, and tells only the view."""

import json
import pickle
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rulekit
from rulekit.pettingzoo import GameEnv, env

ROOT = Path(__file__).parents[2]
ODDMENTS = ROOT / "tests/rulebook/oddments.yaml"
FILES = [
    ROOT / "games/duel.yaml",
    ROOT / "games/runebags.yaml",
    ROOT / "games/variants/elements-hands.yaml",
    *sorted(ROOT.glob("games/classics/[!.]*.yaml")),
    ODDMENTS,
    *(ROOT / f"tests/present/boards/{name}.yaml" for name in ("realm", "gardens")),
    *(ROOT / f"tests/game/boards/{name}.yaml" for name in ("trucks", "ranks", "hunt")),
]
every_game = pytest.mark.parametrize(
    "file", [file for file in FILES if ".tests" not in file.name], ids=lambda file: file.stem
)
load = cache(rulekit.load)
COUNTING = """
rulekit: 1
name: Counting
players: 1
limits: {decisions: 3}
stats: {game: {top: 60}}
moves:
  name:
    choose: n in 1..top
    do: top += 60
"""


def legal(table):
    return np.flatnonzero(table.observe(table.agent_selection)["action_mask"])


def positions(table, games, most):
    """Plays at random, and stops at each decision."""
    dice = random.Random(1)
    for seed in range(games):
        table.reset(seed=seed)
        while not table.game_state.is_over and len(table.game_state.history) < most:
            yield table.game_state
            table.step(dice.choice(legal(table)))


def written(tmp_path, text):
    (tmp_path / "game.yaml").write_text(text)
    return tmp_path / "game.yaml"


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_it(file):
    api_test(GameEnv(load(file)), num_cycles=60)
    seed_test(lambda: GameEnv(load(file)), num_cycles=30)


@every_game
def test_masks_are_the_legal_moves(file):
    table = GameEnv(load(file))
    assert len(set(table.moves)) == len(table.moves)
    for state in positions(table, games=3, most=150):
        texts = sorted(table.moves[action] for action in legal(table))
        assert texts == sorted(map(str, state.legal_moves()))
    other = table.possible_agents[table.possible_agents.index(table.agent_selection) - 1]
    assert not table.observe(other)["action_mask"].any()


@every_game
def test_an_observation_tells_the_view_and_no_more(file):
    table, by_view, by_row = GameEnv(load(file)), {}, {}
    observe = table._observer.observe
    for state in positions(table, games=2, most=45):
        seat = len(state.history) % len(table.agents)
        for world in (state, state.sample(seat, 1), state.sample(seat, 2)):
            view, row = json.dumps(world.view(seat)), observe(world, seat).tobytes()
            assert by_view.setdefault(view, row) == row
            assert by_row.setdefault(row, view) == view
    assert len(by_view) > 1


def test_the_other_players_card_changes_nothing():
    table, seen = env("kuhn-poker"), {}
    for seed in range(40):
        table.reset(seed=seed)
        hands = tuple(table.game_state.view(seat)["zones"][seat + 1] for seat in (0, 1))
        deal = tuple(hand["pieces"][0]["kind"] for hand in hands)
        seen[deal] = table.observe("player_0")["observation"].tobytes()
    assert len(seen) == 6
    assert len({(mine, row) for (mine, _), row in seen.items()}) == len({*seen.values()}) == 3


def test_numbers_follow_the_rules_bounds():
    moves = GameEnv(load(ODDMENTS)).moves
    assert [move for move in moves if move.startswith("take")] == [f"take {n}" for n in range(1, 8)]
    assert {move.split()[1] for move in moves if move.startswith("pay")} == set("012345")
    assert {"steal P2's hand 1", "lay sun 4", "draw deck 5", "skip", "crown b2"} <= set(moves)
    assert "run P2 runner on 11" in moves
    assert "lay P1's hand 1" not in moves


def test_connect_four_has_seven_actions_and_a_readable_board():
    table = env("connect-four")
    assert table.moves == tuple(f"drop {column}" for column in "abcdefg")
    table.reset(seed=0)
    table.step(np.int64(3))
    table.step(table.actions["drop d"])
    row = table.observe("player_0")["observation"]
    board = row[table.observation_parts["board"]].reshape(6, 7, 2)
    assert np.argwhere(board).tolist() == [[0, 3, 0], [1, 3, 1]]


def test_links_are_observed_after_the_cells_and_a_hole_has_no_row():
    table = GameEnv(load(ROOT / "tests/present/boards/realm.yaml"))
    table.reset(seed=0)
    table.step(table.actions["build Avon-Brill"])
    row, parts = table.observe("player_0")["observation"], table.observation_parts
    assert np.flatnonzero(row[parts["board"]].reshape(10 + 13, -1).sum(1)).tolist() == [10]
    assert row[parts["link stats"]].tolist() == [0] * 6 + [2] + [0] * 6
    parts = GameEnv(load(ROOT / "tests/language/hexes.yaml")).observation_parts
    assert parts["board"].stop - parts["board"].start == 18 + 16


def test_an_entry_is_numbered_only_with_placements_of_its_own_shape():
    moves = GameEnv(load(ROOT / "tests/present/boards/gardens.yaml")).moves
    assert sum(move.startswith("plant herbs Ann's") for move in moves) == 4 * 5 * 5
    assert sum(move.startswith("plant hedge Ann's") for move in moves) == 2 * 3 * 6


def test_a_number_beyond_the_usual_range_says_what_to_do(tmp_path):
    table = env(written(tmp_path, COUNTING))
    table.reset(seed=0)
    table.step(0)
    with pytest.raises(ValueError, match=r"`name 101` has no action number.*numbers=range"):
        table.last()
    table = env(tmp_path / "game.yaml", numbers=range(500))
    table.reset(seed=0)
    table.step(0)
    assert len(legal(table)) == 120


def test_an_unfinished_game_is_truncated(tmp_path):
    table = env(written(tmp_path, COUNTING), numbers=range(500))
    table.reset(seed=0)
    for _ in range(3):
        table.step(0)
    assert table.last()[1:4] == (0, False, True)


def test_rewards_are_the_stakes():
    table, rewards = env("kuhn-poker"), {}
    table.reset(seed=3)
    for agent in table.agent_iter():
        _, rewards[agent], terminated, _, _ = table.last()
        table.step(None if terminated else table.actions["bet"])
    assert (rewards["player_0"], rewards["player_1"]) == table.game_state.returns
    assert sorted(rewards.values()) == [-2, 2]


def test_a_seed_fixes_later_games_and_they_differ():
    def seeds():
        table.reset(seed=5)
        return [table.game_state.seed, *(table.reset() or table.game_state.seed for _ in "ab")]

    table = env("pig", {"goal": 20}, 3)
    assert seeds() == seeds()
    assert seeds()[0] == 5 and len(set(seeds())) == len(table.agents) == 3


def test_a_refused_action_changes_nothing():
    table = env("tic-tac-toe")
    with pytest.raises(RuntimeError, match="reset"):
        table.step(0)
    table.reset(seed=0)
    table.step(0)
    for action in (0, -1, 9, None):
        with pytest.raises(rulekit.IllegalMove):
            table.step(action)
    assert table.game_state.history == ("play a1",)


def test_unusable_games_and_arguments(tmp_path):
    with pytest.raises(ValueError, match="no decisions"):
        env("elements")
    with pytest.raises(ValueError, match="render_mode"):
        env("pig", render_mode="rgb_array")
    wide = COUNTING.replace("n in 1..top", "a in 1..200, b in 1..200, c in 1..200")
    with pytest.raises(ValueError, match="too many to number"):
        env(written(tmp_path, wide))


def test_rendering_shows_the_selected_agents_view(capsys):
    table = env("kuhn-poker", render_mode="ansi")
    table.reset(seed=1)
    mine = table.game_state.view(0)["zones"][1]["pieces"][0]["kind"]
    text = table.render()
    assert [card for card in ("jack", "queen", "king") if card in text.lower()] == [mine]
    env("kuhn-poker", render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == text


def test_it_can_be_sent_to_another_process():
    table = env("pig", players=4)
    copy = pickle.loads(pickle.dumps(table))
    assert (copy.moves, copy.possible_agents) == (table.moves, table.possible_agents)


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['pettingzoo'] = None; import rulekit.pettingzoo"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[rl]"' in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("name", "part"),
    [("towers", "board stacks"), ("ranks", "board backs"), ("hunt", "board known")],
)
def test_stacks_and_hidden_boards_are_observed_and_their_moves_are_numbered(name, part):
    table, rows = env(Path(__file__).parents[1] / "game" / "boards" / f"{name}.yaml"), set()
    table.reset(seed=0)
    for number, _ in enumerate(table.agent_iter(30)):
        if table.game_state.is_over:
            break
        moves = table.game_state.legal_moves()
        assert len(legal(table)) == len(moves)
        rows.add(table.observe("player_1")["observation"][table.observation_parts[part]].tobytes())
        table.step(table.actions[moves[number * 7 % len(moves)].text])
    assert len(rows) > 2
