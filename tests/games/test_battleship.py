"""Battleship against OpenSpiel's, and what its bots know of the ships."""

import random
from collections import Counter

import pytest

from rulekit.bots import choose_move, parse_bot
from rulekit.game.log import news
from tests.game import laws
from tests.games.shipped import shipped
from tests.peers import peer

SIZES = (2, 3, 3, 4, 5)
KINDS = ("destroyer", "submarine", "cruiser", "battleship", "carrier")
ACROSS = ["place a1 b1", "place a3 c3", "place a5 c5", "place a7 d7", "place a9 e9"]
DOWN = ["place j1 j2", "place h4 h6", "place f1 f3", "place d1 d4", "place j6 j10"]


def cells_of(action, placed):
    """One of OpenSpiel's actions. It counts rows from 0."""
    way, row, column = action // 100, action // 10 % 10, action % 10
    steps = range(SIZES[placed // 2] if way else 1)
    return frozenset(
        f"{chr(97 + column + n * (way == 1))}{row + 1 + n * (way == 2)}" for n in steps
    )


def fleet(state, seat):
    """The kind on each cell of a seat's own sea."""
    cells = state.view(seat)["board"]["cells"].items()
    own = ((name.split()[-1], one) for name, one in cells if name.startswith(f"P{seat + 1}"))
    return {name: one["piece"]["kind"] for name, one in own if one["piece"]}


def after(second, *shots):
    state = shipped("battleship").new_state(0)
    for pair in zip(ACROSS, second, strict=True):
        state = state.after(pair[0]).after(pair[1])
    for shot in shots:
        state = state.after(f"fire {shot}").after("fire j10")
    return state


@pytest.mark.parametrize("aim", [0, 0.3, 0.6])
def test_it_agrees_with_openspiel_move_for_move(aim):
    picker = random.Random(0)
    for _ in range(3):
        ours = shipped("battleship").new_state(0)
        theirs = peer("pyspiel").load_game("battleship").new_initial_state()
        afloat = [set(), set()]
        while not theirs.is_terminal():
            seat, made = theirs.current_player(), theirs.move_number()
            actions = {cells_of(one, made): one for one in theirs.legal_actions()}
            moves = {
                frozenset(part.text.split()[-1] for part in move.parts): move
                for move in ours.legal_moves()
            }
            assert (ours.current_player, set(moves)) == (seat, set(actions))
            cells = picker.choice(list(actions))
            if made >= 10 and picker.random() < aim:
                cells = frozenset([min(afloat[1 - seat])])
            is_fresh = cells <= afloat[1 - seat]
            afloat[seat if made < 10 else 1 - seat] ^= cells if made < 10 or is_fresh else set()
            ours.apply(moves[cells])
            theirs.apply_action(actions[cells])
            if is_fresh and made >= 10:
                told = "S" if any(one["kind"] == "show" for one in news(ours, seat)) else "H"
                assert theirs.information_state_string(seat).endswith(f":{told}")
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()
    assert aim < 0.6 or not all(afloat)


def test_fleets_that_answer_the_shots_alike_look_alike_to_a_seat_and_its_bots():
    other = ["place a1 a2", "place g5 i5", "place a4 a6", "place b8 e8", "place a10 e10"]
    one, two = (after(ships, "h5", "c9", "e6") for ships in (DOWN, other))
    assert fleet(one, 1) != fleet(two, 1)
    # The last shots at the first seat's own sea are the same in both.
    assert laws.knowledge(one, 0) == laws.knowledge(two, 0)
    assert "P2: place in secret" in laws.knowledge(one, 0)
    for seed in range(5):
        assert fleet(one.sample(0, seed), 1) == fleet(two.sample(0, seed), 1)
    for bot in ("greedy", "mcts:300"):
        picks = [choose_move(state, parse_bot(bot), 3) for state in (one, two)]
        assert picks[0] == picks[1]


def test_samples_vary_keep_the_ships_and_fit_the_shots():
    hits, misses = ["h5", "h6", "d2", "j1", "j2"], ["h7", "g5", "c2", "a1"]
    state, layouts = after(DOWN, *hits, *misses), set()
    for seed in range(40):
        ships = fleet(state.sample(0, seed), 1)
        assert Counter(ships.values()) == dict(zip(KINDS, SIZES, strict=True))
        assert set(hits) <= set(ships) and not set(misses) & set(ships)
        assert ships["j1"] == ships["j2"] == "destroyer"  # it was shown as it sank
        for kind, size in zip(KINDS, SIZES, strict=True):
            cells = [(ord(name[0]), int(name[1:])) for name in ships if ships[name] == kind]
            assert sorted(max(axis) - min(axis) for axis in zip(*cells, strict=True)) == [
                0,
                size - 1,
            ]
        layouts.add(frozenset(ships))
    assert len(layouts) == 40


def test_a_search_bot_fires_beside_a_hit():
    state = after(DOWN, "h5")
    shots = [choose_move(state, parse_bot("mcts:2000"), seed).text.split()[-1] for seed in range(6)]
    assert sum(shot in ("g5", "i5", "h4", "h6") for shot in shots) >= 4
