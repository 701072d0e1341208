"""How well the bots play. Run it by itself, or call `measure_strength`."""

import argparse
import atexit
import math
import os
import random
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

from attrs import frozen

import rulekit
from rulekit.bots import Batch, Runner, choose_move, parse_bot, reuse

# A game and its settings, a bot, the bot in the other seats, a draw's worth, and the least score.
MATCHES = [
    ("duel", "mcts:200", "random", 0, 0.9),
    ("duel", "mcts:1000", "mcts:100", 0.5, 0.6),
    ("duel", "mcts:64", "greedy", 0.5, 0.5),
    ("duel", "trained", "greedy", 0.5, 0.9),
    ("duel", "trained", "mcts:200", 0.5, 0.7),
    ("runebags", "mcts:200", "random", 0, 0.9),
    ("runebags", "mcts:1000", "mcts:100", 0.5, 0.6),
    ("runebags", "trained", "mcts:200", 0.5, 0.8),
    ("runebags", "trained:200", "trained", 0.5, 0.6),
    ("saltmarket", "trained", "money", 0.5, 0.6),
    ("saltmarket", "trained", "engine", 0.5, 0.6),
    ("pig", "trained", "hold_at_20", 0.5, 0.48),
    ("hearts", "trained", "mcts:200", 0.25, 0.25),
    ("lanternfall", "trained", "greedy", 0.5, 0.55),
    ("hex size=7", "trained", "mcts:1000", 0.5, 0.6),
]
# Times as many, where they are cheap and the gap is small.
MORE_GAMES = {"saltmarket": 10, "lanternfall": 10, "pig": 50}


@frozen
class Match:
    title: str
    wins: int
    draws: int
    losses: int  # with any unfinished games
    draw_worth: float  # 0 where only wins count
    target: float

    @property
    def games(self):
        return self.wins + self.draws + self.losses

    @property
    def score(self):
        return (self.wins + self.draw_worth * self.draws) / self.games

    @property
    def margin(self):
        """Half the width of a 95% interval, by the normal approximation."""
        squares = (self.wins + self.draw_worth**2 * self.draws) / self.games
        return 1.96 * math.sqrt((squares - self.score**2) / self.games)

    @property
    def is_met(self):
        return self.score >= self.target

    def __str__(self):
        return (
            f"{self.title:<56} {self.wins:>4} won {self.draws:>4} drawn {self.losses:>4} lost"
            f"  {self.score:6.1%} +- {self.margin:5.1%}  at least {self.target:.0%}"
            f"  {'met' if self.is_met else 'MISSED'}"
        )


def use_empty_cache():
    """So that every `trained` bot is the usual one, whatever `rulekit train` has made."""
    folder = os.environ["RULEKIT_CACHE"] = tempfile.mkdtemp(prefix="rulekit-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)


@cache
def load(name, *overrides):
    game = rulekit.load(name, overrides=overrides)
    reuse(game)
    return game


def between_bots(runner, name, bot, other, games, seed):
    """The first bot's wins, draws and losses. Each seed is played with it in each seat."""
    game = load(*name.split())
    seats, one, rest = range(len(game.players)), parse_bot(bot, game), parse_bot(other, game)
    tables = ([one if at == seat else rest for at in seats] for seat in seats)
    count = games * MORE_GAMES.get(name, 1) // len(seats)
    played = list(runner.run(Batch(game.recipe, bots, seed, 0, count) for bots in tables))
    wins = sum(results.wins[seat] for seat, results in enumerate(played))
    draws = sum(results.draws for results in played)
    return wins, draws, count * len(seats) - wins - draws


def blind_runebags():
    return load("runebags", "standing=(removed)")


def without_standing(seed, number):
    """One game's return for a bot that learned without `standing`. The search still has it."""
    seat, seeds = number % 2, random.Random(f"{seed} {number}")
    states = [game.new_state(seed + number // 2) for game in (load("runebags"), blind_runebags())]
    while not states[0].is_over:
        is_ours = states[0].current_player == seat
        bot = parse_bot("trained" if is_ours else "mcts:200")
        move = str(choose_move(states[is_ours], bot, seeds.getrandbits(31)))
        for state in states:
            state.apply(move)
    return states[0].returns[seat]


def against_open_spiel(bot, simulations, seed, number):
    """One game's return. OpenSpiel has its usual exploration, one playout a leaf and no solver."""
    import pyspiel

    peer_game, seeds = pyspiel.load_game("connect_four"), random.Random(f"{seed} {number}")
    playouts = pyspiel.RandomRolloutEvaluator(1, seeds.getrandbits(31))
    peer = pyspiel.MCTSBot(
        peer_game, playouts, 2.0, simulations, 1000, False, seeds.getrandbits(31), False
    )
    state, peer_state = load("connect-four").new_state(0), peer_game.new_initial_state()
    seat = number % 2
    while not state.is_over:
        if state.current_player == seat:
            move = choose_move(state, parse_bot(bot), seeds.getrandbits(31))
            column = "abcdefg".index(str(move)[-1])
        else:
            column = peer.step(peer_state)
        state.apply(f"drop {'abcdefg'[column]}")
        peer_state.apply_action(column)
    assert list(state.returns) == peer_state.returns()
    return state.returns[seat]


def move_by_move(play, games, jobs):
    """Wins, draws and losses, of games that Python steps through."""
    returns = [play(0)]  # which trains, if that is needed, on every core
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        returns += pool.map(play, range(1, games))
    return returns.count(1), returns.count(0), returns.count(-1)


def measure_strength(games=200, seed=1, jobs=None, only=""):
    """Yields a Match for each of the strengths that the bots are held to."""
    with Runner(jobs) as runner:
        for name, bot, other, draw_worth, target in MATCHES:
            if only.lower() in (title := f"{name}: {bot} against {other}"):
                counts = between_bots(runner, name, bot, other, games, seed)
                yield Match(title, *counts, draw_worth, target)
    for title, play, target in (
        ("runebags: trained with no standing against mcts:200", (without_standing,), 0.75),
        (
            "connect-four: mcts:1000 against OpenSpiel at 1,000",
            (against_open_spiel, "mcts:1000", 1000),
            0.45,
        ),
        (
            "connect-four: trained:1000 against OpenSpiel at 10,000",
            (against_open_spiel, "trained:1000", 10_000),
            0.6,
        ),
    ):
        if only.lower() in title.lower():
            yield Match(title, *move_by_move(partial(*play, seed), games, jobs), 0.5, target)


def main():
    parser = argparse.ArgumentParser(description="How well the bots play.")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", default="", help="the matches with these words in their title")
    use_empty_cache()
    all_met = True
    for match in measure_strength(**vars(parser.parse_args())):
        print(match, flush=True)
        all_met &= match.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
