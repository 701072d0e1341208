"""Practice finds the best play of games of many shapes, and looks at nothing secret."""

import random

import pytest
from attrs import evolve

from rulekit.bots import Bot, Runner, advise, choose_move, parse_bot, simulate
from rulekit.bots.learning.matches import score_against


def score(game, bot, other, games=200):
    other = parse_bot(other, game) if isinstance(other, str) else other
    with Runner(1) as runner:
        return score_against(runner, game, bot, other, games).value


def moves_of(game, bot, games=100):
    return simulate(game, games, [bot], seed=1, jobs=1)["moves"]


def test_it_learns_to_play_nim_perfectly(small, trained):
    game = small("nim")
    bot, state = trained(game, 8000), game.new_state(0)
    for sticks in range(21, 1, -1):
        if sticks % 4:
            assert str(choose_move(state, bot, 1)) == f"take {sticks % 4}"
        state.apply("take 1")


@pytest.mark.parametrize(("name", "games"), [("nim", 8000), ("hop", 1500)])
def test_learning_beats_not_learning(small, trained, name, games):
    game = small(name)
    assert score(game, trained(game, games), trained(game, 1)) >= 0.8


def test_it_learns_to_help_its_partner(small, trained):
    game = small("partners")
    novice = trained(game, 1)
    best = score(game, parse_bot("loyal", game), novice)
    assert score(game, trained(game, 4000), novice) >= best - 0.02 > 0.6


def test_a_slow_payoff_is_found_against_a_misleading_standing(small, trained):
    game = small("orchard")
    bot = trained(game, 4000)
    assert "plant" not in moves_of(game, Bot("greedy"))
    assert moves_of(game, bot)["plant"] / 2 >= 8
    assert score(game, bot, "greedy") == 1


def test_seats_that_win_together_learn_what_random_play_never_finds(small, trained):
    game = small("rescue")
    assert score(game, Bot("random"), "random") == 0
    assert score(game, trained(game, 300), "random") == 1


def test_a_partner_is_helped(small, trained):
    game = small("partners")
    bot, state = trained(game, 4000), game.new_state(0)
    for partner in (3, 4, 1, 2):
        move = choose_move(state, bot, 1)
        assert str(move) == f"help P{partner}"
        state.apply(move)


def test_it_plays_for_the_stakes(small, trained):
    game = small("wager")
    assert moves_of(game, trained(game, 500)) == {"gamble": 1}


def test_one_seat_plays_for_its_score(small, trained):
    game = small("knapsack")
    assert score(game, trained(game, 3000), "random") == 27


def test_a_rank_that_is_a_stat_is_read(small, trained):
    game = small("nines")
    bot = trained(game, 20_000)
    for seed in range(60):
        state = game.new_state(seed)
        [card] = state.view(0)["zones"][1]["pieces"]
        if abs(card["stats"]["rank"] - 8.5) > 2:
            wanted = "bet" if card["stats"]["rank"] > 8 else "check"
            assert str(choose_move(state, bot, seed)) == wanted


def test_a_choice_that_only_picks_a_piece_is_followed_through(small, trained):
    game = small("hop")
    played = simulate(game, 50, [trained(game, 1500), "random"], seed=1, jobs=1)
    # Six hops, each of two decisions, and the other seat's five between them.
    assert played["wins"][0] == 50
    assert played["decisions"]["mean"] < 26


def test_eight_seats_learn_a_race(small, trained):
    game = small("regatta")
    moves = moves_of(game, trained(game, 1500))
    assert moves["row"] > 0.9 * sum(moves.values())


def test_choices_made_together_are_learned(small, trained):
    game = small("auction")
    assert score(game, trained(game, 4000), "random", 400) >= 0.65


def test_a_roll_is_judged_by_its_odds_and_not_by_one_throw(shipped, trained):
    game = shipped("pig")
    bot, state = trained(game, 3000), game.new_state(0)
    assert {str(choose_move(state, bot, seed)) for seed in range(100)} == {"roll"}


def test_search_improves_on_a_little_practice(shipped, trained):
    game = shipped("connect-four")
    bot = trained(game, 300)
    varied = evolve(bot, model=evolve(bot.model, temperature=0.01))
    assert score(game, evolve(bot, simulations=100), varied, 100) >= 0.7


@pytest.mark.parametrize("simulations", [None, 1, 30])
def test_a_win_in_one_is_taken_without_practice(shipped, trained, simulations):
    game = shipped("tic-tac-toe")
    state, bot = game.new_state(0), evolve(trained(game, 1), simulations=simulations)
    for move in ("play a1", "play a2", "play b1", "play b2"):
        state.apply(move)
    assert {str(choose_move(state, bot, seed)) for seed in range(20)} == {"play c1"}
    assert advise(state, 1, bot)[0][2] == pytest.approx(1)


@pytest.mark.parametrize("name", ["runebags", "saltmarket", "hearts", "kuhn-poker"])
@pytest.mark.parametrize("simulations", [None, 20])
def test_two_worlds_that_look_alike_get_the_same_move(shipped, trained, name, simulations):
    game, dice, differed = shipped(name), random.Random(1), 0
    state, bot = game.new_state(2), evolve(trained(game, 12), simulations=simulations)
    while not state.is_over and len(state.history) < 120:
        twin = state.sample(state.current_player, seed=len(state.history))
        differed += twin.words != state.words
        assert str(choose_move(twin, bot, 9)) == str(choose_move(state, bot, 9))
        state.apply(dice.choice(state.legal_moves()))
    assert differed


@pytest.mark.parametrize("simulations", [None, 20])
def test_a_choice_made_together_stays_secret(small, trained, simulations):
    game = small("auction")
    bot, states = evolve(trained(game, 4000), simulations=simulations), []
    for move in game.new_state(0).legal_moves():
        states.append(game.new_state(0))
        states[-1].apply(move)
    for seed in range(10):
        assert len({str(choose_move(state, bot, seed)) for state in states}) == 1
