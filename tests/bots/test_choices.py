"""Bots choose well, and from nothing but what their seat knows."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulekit.bots import Bot, Cancelled, advise, choose_move, parse_bot, search_effort, simulate

BOTS = [Bot("random"), Bot("greedy"), Bot("mcts", 40)]

# The guess is made second, so a search that saw the first seat's choice would always be right.
GUESSING = """
players: [Hider, Seeker]
stats:
  player:
    pick: 0
moves:
  pick:
    choose: n in 1..4
    do: me.pick = n
flow: |
  together:
    me takes pick
  end "Reveal"
endings:
  Reveal:
    winners: Seeker if Seeker.pick == Hider.pick else Hider
"""

# A sure 3 wins every time. The gamble loses five times in six, and is worth more.
STAKES = """
players: 2
stats:
  game:
    won: 0
moves:
  settle:
    do: won = 3
  gamble:
    do: won = 600 if roll(6) == 6 else -1
flow: |
  P1 takes settle or gamble
  end "Paid"
endings:
  Paid:
    winners: P1 if won > 0 else P2
    stakes: won if me is P1 else -won
"""

DAWDLING = """
players: 2
limits: {decisions: 50}
moves:
  dawdle:
    do: say "Nothing happens."
  win:
    do: end "Won"
flow: |
  repeat: P1 takes dawdle or win
endings:
  Won:
    winners: P1
"""

# One option of forty wins for certain, and the others five times in six.
NEEDLE = """
players: 2
moves:
  try:
    choose: n in 1..40
    do: if n == 17 or roll(6) > 1 then end "Won"
endings:
  Won:
    winners: me
"""

CLIMBING = """
players: {players}
stats:
  game:
    steps: 0
  player:
    height: 0
moves:
  climb:
    choose: n in 1..5
    do: |
      me.height += n
      steps += 1
endings:
  Dusk:
    when: steps == 500
    highest: me.height
standing: {standing}
"""


def play(game, moves, seed=0):
    state = game.new_state(seed)
    for move in moves:
        state.apply(move)
    return state


def positions(game, seed, every):
    state, picks = game.new_state(seed), random.Random(seed)
    while not state.is_over:
        if len(state.history) % every == 0:
            yield state.clone()
        state.apply(picks.choice(state.legal_moves()))


@pytest.mark.parametrize("name", ["runebags", "kuhn-poker", "pig"])
@pytest.mark.parametrize("bot", BOTS, ids=str)
def test_other_secrets_and_other_dice_leave_the_move_the_same(shipped, name, bot):
    differed = 0
    for state in positions(shipped(name), 3, 1 if name == "kuhn-poker" else 7):
        twin = state.sample(state.current_player, seed=5)
        differed += twin.words != state.words
        assert str(choose_move(twin, bot, 9)) == str(choose_move(state, bot, 9))
    assert differed


@pytest.mark.parametrize("bot", BOTS, ids=str)
def test_a_simultaneous_choice_stays_secret(written, bot):
    states = [play(written(GUESSING), [f"pick {n}"]) for n in range(1, 5)]
    guesses = [{str(choose_move(state, bot, seed)) for state in states} for seed in range(12)]
    assert all(len(guess) == 1 for guess in guesses)
    assert len(set.union(*guesses)) > 1


def test_the_other_seat_does_not_see_a_simultaneous_choice_in_a_search(written):
    # Blind, Seeker is right one time in four, or in two once the search is down to two picks.
    advice = advise(written(GUESSING).new_state(0), 1, Bot("mcts", 4000))
    assert 0.5 < sum(share * score for _, share, score in advice) < 0.8


def test_the_number_of_secret_decisions_stays_secret(shipped):
    brief = play(shipped("runebags"), ["done"])
    lengthy = play(shipped("runebags"), ["remove basic", "done"])
    for bot in BOTS:
        for seed in range(5):
            assert str(choose_move(brief, bot, seed)) == str(choose_move(lengthy, bot, seed))


def test_thinking_leaves_the_game_as_it_was(shipped):
    state = shipped("pig").new_state(4)
    for seed in range(20):
        state.apply(choose_move(state, Bot("mcts", 30), seed))
    assert state.words == play(shipped("pig"), state.history, 4).words


def test_a_move_does_not_depend_on_earlier_searches_or_the_thread(shipped):
    states = list(positions(shipped("duel"), 1, 6))

    def choose(state):
        return choose_move(state, Bot("mcts", 300), 2)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(choose, states)) == [choose(one) for one in states[::-1]][::-1]


def test_both_engines_give_the_same_advice(shipped):
    native, interpreted = (
        advise(play(shipped("tic-tac-toe", engine), ["play b2"]), 1, Bot("mcts", 150))
        for engine in ("native", "interpreter")
    )
    assert native == interpreted


def test_the_interpreter_searches_less_unless_told_how_much(shipped):
    state = play(shipped("tic-tac-toe", "interpreter"), ["play b2"])
    assert advise(state, 1) == advise(state, 1, Bot("mcts", 100))


@pytest.mark.parametrize("bot", [Bot("greedy"), Bot("mcts", 100), Bot("mcts")], ids=str)
def test_a_win_is_taken(shipped, bot):
    state = play(shipped("tic-tac-toe"), ["play a1", "play a2", "play b1", "play b2"])
    assert str(choose_move(state, bot, 1)) == "play c1"


@pytest.mark.parametrize("bot", ["greedy", "mcts:1", "mcts:3", "mcts:41", "mcts:200"])
def test_a_sure_win_is_taken_before_a_lucky_one(written, bot):
    state = written(NEEDLE).new_state(0)
    assert {str(choose_move(state, parse_bot(bot), seed)) for seed in range(30)} == {"try 17"}


def test_options_that_outnumber_the_simulations_are_ranked_first(shipped):
    state = play(shipped("duel"), ["write fire a4", "write fire b4"])
    for seed in range(5):
        after = state.clone()
        after.apply(choose_move(state, Bot("mcts", 16), seed))
        assert after.current_player == state.current_player  # it has a spell to cast


def test_a_loss_is_blocked(shipped):
    state = play(shipped("connect-four"), ["drop a", "drop g", "drop a", "drop g", "drop a"])
    assert {str(choose_move(state, Bot("mcts", 500), seed)) for seed in range(5)} == {"drop a"}


def test_greedy_sees_a_spell_through_to_its_casting(shipped):
    state = play(shipped("duel"), ["write fire a4", "write fire b4"])
    state.apply(choose_move(state, Bot("greedy"), 1))
    assert str(choose_move(state, Bot("greedy"), 1)) == "cast frostfire"


def test_a_search_plays_for_the_stakes(written):
    assert str(choose_move(written(STAKES).new_state(0), Bot("mcts", 200), 1)) == "gamble"


@pytest.mark.parametrize("bot", BOTS[1:], ids=str)
def test_a_win_is_not_put_off(written, bot):
    assert simulate(written(DAWDLING), 20, [bot], seed=1)["decisions"]["mean"] == 1


@pytest.mark.parametrize(
    ("players", "standing"),
    [
        (1, "me.height"),
        (2, "me.height * 1000000 - 5000000"),
        (3, "sum(p.height for p in players)"),
        (8, "me.height + 1000000"),
    ],
)
def test_any_standing_steers_any_number_of_seats(written, players, standing):
    state = written(CLIMBING.format(players=players, standing=standing)).new_state(0)
    assert str(choose_move(state, Bot("greedy"), 1)) == "climb 5"
    assert str(choose_move(state, Bot("mcts", 200), 1)) == "climb 5"


@pytest.mark.parametrize(
    ("name", "bot"),
    [("duel", "greedy"), ("duel", "mcts:200"), ("runebags", "greedy"), ("runebags", "mcts:25")],
)
def test_bots_beat_random_play(shipped, name, bot):
    first = simulate(shipped(name), 10, [bot, "random"], seed=1)["wins"][0]
    second = simulate(shipped(name), 10, ["random", bot], seed=1)["wins"][1]
    assert first + second >= 17


def test_the_runebags_standing_sees_the_board(shipped):
    game = shipped("runebags")
    assert simulate(game, 2, "mcts:10", seed=1)["unfinished"] == 0
    standings = {state.read("standing_of", 1) for state in list(positions(game, 2, 1))[8:18]}
    assert len(standings) > 3


def test_advice_is_ranked_and_its_shares_add_up(shipped):
    state = play(shipped("tic-tac-toe"), ["play a1", "play a2", "play b1", "play b2"])
    advice = advise(state, 1, Bot("mcts", 500))
    assert {move for move, _, _ in advice} == set(state.legal_moves())
    assert sum(share for _, share, _ in advice) == pytest.approx(1)
    assert (str(advice[0][0]), advice[0][2]) == ("play c1", pytest.approx(1))
    assert advice[-1][2] < 0.5


def test_a_search_can_be_cancelled(shipped):
    state, asked = shipped("connect-four").new_state(0), iter([False, False, True])
    before = choose_move(state, Bot("mcts", 50), 1)
    with pytest.raises(Cancelled):
        choose_move(state, Bot("mcts", 10_000_000), 1, lambda: next(asked))
    assert choose_move(state, Bot("mcts", 50), 1) == before


def test_a_finished_game_has_no_move(shipped):
    with pytest.raises(ValueError, match="over"):
        choose_move(shipped("elements").new_state(0), Bot("random"), 1)


def test_a_search_counts_the_copies_and_the_merge_of_a_simultaneous_phase(written):
    def effort_and_size(board):
        game = written(board + GUESSING)
        effort = search_effort(game, [game.new_state(0)], 8, 10**9)
        return effort / 8, game.compiled.layout.world_size

    small, little = effort_and_size("")
    large, much = effort_and_size("board: {columns: 20, rows: 20}")
    assert (large - small) / (much - little) > 5  # 3 for the phase, and 1 for each seat
