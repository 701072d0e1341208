"""The classics against OpenSpiel's."""

import random
from collections import Counter
from itertools import product

import pytest

import rulekit
from tests.games.shipped import shipped, texts
from tests.peers import peer

# OpenSpiel's name for each game, and our text for one of its actions.
PEERS = {
    "tic-tac-toe": ("tic_tac_toe", lambda n: f"play {'abc'[n % 3]}{n // 3 + 1}"),
    "connect-four": ("connect_four", lambda n: f"drop {'abcdefg'[n]}"),
    "othello": ("othello", lambda n: f"play {'abcdefgh'[n % 8]}{n // 8 + 1}" if n < 64 else "pass"),
    "gomoku": ("gomoku", lambda n: f"play {'abcdefghijklmno'[n % 15]}{n // 15 + 1}"),
    "hex": ("hex", lambda n: f"play {'abcdefghijk'[n % 11]}{n // 11 + 1}"),
    "go": (
        "go(board_size=9)",
        lambda n: f"play {'abcdefghi'[n % 9]}{n // 9 + 1}" if n < 81 else "pass",
    ),
    "pig": ("pig", ["roll", "stop"].__getitem__),
    "kuhn-poker": ("kuhn_poker", ["pass", "bet"].__getitem__),
    "liars-dice": ("liars_dice", lambda n: f"bid {n // 6 + 1} {n % 6 + 1}" if n < 12 else "liar"),
}
CARDS = ["jack", "queen", "king"]


def move_together(name, ours, theirs, pick):
    """Checks that the same player has the same options, and takes one in both games."""
    actions = {PEERS[name][1](action): action for action in theirs.legal_actions()}
    assert (ours.current_player, set(texts(ours))) == (theirs.current_player(), set(actions))
    move = pick(list(actions))
    ours.apply(move)
    theirs.apply_action(actions[move])


@pytest.mark.parametrize(
    ("name", "games", "results"),
    [
        ("tic-tac-toe", 300, 3),
        ("connect-four", 300, 2),
        ("othello", 100, 3),
        ("gomoku", 20, 2),
        ("hex", 30, 2),
        ("go", 30, 2),
    ],
)
def test_games_without_chance_agree_move_for_move(name, games, results):
    picker, met = random.Random(0), set()
    for _ in range(games):
        ours = shipped(name).new_state(0)
        theirs = peer("pyspiel").load_game(PEERS[name][0]).new_initial_state()
        while not theirs.is_terminal():
            move_together(name, ours, theirs, picker.choice)
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()
        met.add(ours.returns)
    assert len(met) >= results


def test_morris_agrees_move_for_move():
    points = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905
    picker, endings = random.Random(0), set()
    for _ in range(60):
        ours = shipped("nine-mens-morris").new_state(0)
        theirs = peer("pyspiel").load_game("nine_mens_morris").new_initial_state()
        while not theirs.is_terminal():
            named = {
                " ".join(points[point] for point in (divmod(n - 24, 24) if n >= 24 else [n])): n
                for n in theirs.legal_actions()
            }
            moves = {text.partition(" ")[2]: text for text in texts(ours)}
            assert (ours.current_player, set(moves)) == (theirs.current_player(), set(named))
            where = picker.choice(sorted(named))
            ours.apply(moves[where])
            theirs.apply_action(named[where])
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()
        endings.add(ours.ending)
    assert len(endings) >= 2


@pytest.mark.parametrize("players", range(2, 7))
def test_pig_agrees_move_for_move_on_the_same_dice(players):
    picker = random.Random(0)
    for seed in range(5):
        ours = shipped("pig", players).new_state(seed)
        theirs = peer("pyspiel").load_game("pig", {"players": players}).new_initial_state()
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                rolls = [event for event in ours.log(None) if event["kind"] == "roll"]
                theirs.apply_action(rolls[-1]["result"] - 1)
            else:
                move_together("pig", ours, theirs, picker.choice)
        assert ours.winners == (theirs.returns().index(1),)


def test_kuhn_poker_agrees_on_every_deal_and_every_line_of_play():
    deals = {}
    for seed in range(50):
        state = shipped("kuhn-poker").new_state(seed)
        hands = (
            zone["pieces"][0]["kind"]
            for seat in (0, 1)
            for zone in state.view(seat)["zones"]
            if zone["owner"] == seat
        )
        deals[tuple(hands)] = state
    assert len(deals) == 6
    for (deal, state), line in product(deals.items(), product(["pass", "bet"], repeat=3)):
        ours, theirs = state.clone(), peer("pyspiel").load_game("kuhn_poker").new_initial_state()
        for card in deal:
            theirs.apply_action(CARDS.index(card))
        for move in line:
            if not theirs.is_terminal():
                move_together("kuhn-poker", ours, theirs, lambda _, move=move: move)
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()


def test_liars_dice_agrees_move_for_move_on_every_roll():
    picker, rolls = random.Random(0), set()
    for seed in range(600):
        ours = shipped("liars-dice").new_state(seed)
        theirs = peer("pyspiel").load_game("liars_dice").new_initial_state()
        faces = [ours.view(seat)["zones"][seat]["pieces"][0]["stats"]["face"] for seat in (0, 1)]
        for face in faces:
            theirs.apply_action(face - 1)
        while not theirs.is_terminal():
            move_together("liars-dice", ours, theirs, picker.choice)
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()
        rolls.add(tuple(faces))
    assert len(rolls) == 36


def our_returns(name, picker):
    state = shipped(name).new_state(picker.getrandbits(31))
    while not state.is_over:
        state.apply(picker.choice(state.legal_moves()))
    return state.returns[0]


def their_returns(name, picker):
    # Every outcome of chance is equally likely in both games.
    state = peer("pyspiel").load_game(PEERS[name][0]).new_initial_state()
    while not state.is_terminal():
        state.apply_action(picker.choice(state.legal_actions()))
    return state.returns()[0]


@pytest.mark.parametrize(("name", "games"), [("kuhn-poker", 4000), ("pig", 400)])
def test_games_of_chance_agree_in_how_often_each_result_comes(name, games):
    picker = random.Random(0)
    ours, theirs = (
        Counter(play(name, picker) for _ in range(games)) for play in (our_returns, their_returns)
    )
    assert set(ours) == set(theirs)
    for result in ours:
        rate = (ours[result] + theirs[result]) / (2 * games)
        assert abs(ours[result] - theirs[result]) < 4 * (2 * games * rate * (1 - rate)) ** 0.5


def test_go_agrees_on_a_small_board_where_positions_come_round():
    game, picker, endings = rulekit.load("go", {"size": 3}), random.Random(0), Counter()
    names = [f"play {column}{row}" for row in "123" for column in "abc"] + ["pass"]
    for _ in range(600):
        ours, theirs = (
            game.new_state(0),
            peer("pyspiel").load_game("go(board_size=3)").new_initial_state(),
        )
        while not theirs.is_terminal():
            assert set(texts(ours)) == {names[action] for action in theirs.legal_actions()}
            action = picker.choice(theirs.legal_actions())
            ours.apply(names[action])
            theirs.apply_action(action)
        assert ours.is_over
        assert list(ours.returns) == theirs.returns()
        endings[ours.ending] += 1
    assert endings["Repeated position"] >= 3
