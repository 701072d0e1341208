"""How well the bots play. Run it by itself, or call `measure_strength`."""

import argparse
import math
import random
import sys
from pathlib import Path

from attrs import frozen

import rulekit
from rulekit.bots import Batch, Bot, Runner, choose_move, parse_bot, reuse

GAMES = Path(__file__).parents[2] / "games"
PEER_SIMULATIONS = 1000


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
            f"{self.title:<48} {self.wins:>4} won {self.draws:>4} drawn {self.losses:>4} lost"
            f"  {self.score:6.1%} +- {self.margin:5.1%}  at least {self.target:.0%}"
            f"  {'met' if self.is_met else 'MISSED'}"
        )


def between_bots(runner, game, bot, other, games, seed):
    """The first bot's wins, draws and losses. Each seed is played twice, with seats swapped."""
    pair = parse_bot(bot), parse_bot(other)
    first, second = runner.run(
        Batch(game.recipe, bots, seed, 0, games // 2) for bots in (pair, pair[::-1])
    )
    wins, draws = first.wins[0] + second.wins[1], first.draws + second.draws
    return wins, draws, first.games + second.games - wins - draws


def against_open_spiel(games, seed):
    """OpenSpiel's search has its usual exploration constant, one playout a leaf and no solver."""
    import pyspiel

    game, peer_game = (
        rulekit.load(GAMES / "classics/connect-four.yaml"),
        pyspiel.load_game("connect_four"),
    )
    seeds, bot, results = random.Random(seed), Bot("mcts", PEER_SIMULATIONS), []
    for number in range(games):
        playouts = pyspiel.RandomRolloutEvaluator(1, seeds.getrandbits(31))
        peer = pyspiel.MCTSBot(
            peer_game, playouts, 2.0, PEER_SIMULATIONS, 1000, False, seeds.getrandbits(31), False
        )
        state, peer_state, seat = game.new_state(0), peer_game.new_initial_state(), number % 2
        while not state.is_over:
            if state.current_player == seat:
                column = "abcdefg".index(str(choose_move(state, bot, seeds.getrandbits(31)))[-1])
            else:
                column = peer.step(peer_state)
            state.apply(f"drop {'abcdefg'[column]}")
            peer_state.apply_action(column)
        assert list(state.returns) == peer_state.returns()
        results.append(state.returns[seat])
    return results.count(1), results.count(0), results.count(-1)


def measure_strength(games=200, seed=1, jobs=None):
    """Yields a Match for each of the strengths that the bots are held to."""
    with Runner(jobs) as runner:
        for name in ("duel", "runebags"):
            game = rulekit.load(GAMES / f"{name}.yaml")
            reuse(game)
            for bot, other, draw_worth, target in (
                ("mcts:200", "random", 0, 0.9),
                ("mcts:1000", "mcts:100", 0.5, 0.6),
            ):
                counts = between_bots(runner, game, bot, other, games, seed)
                yield Match(f"{game.name}: {bot} against {other}", *counts, draw_worth, target)
    title = f"Connect Four: mcts:{PEER_SIMULATIONS} against OpenSpiel's"
    yield Match(title, *against_open_spiel(games, seed), 0.5, 0.45)


def main():
    parser = argparse.ArgumentParser(description="How well the bots play.")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    all_met = True
    for match in measure_strength(**vars(parser.parse_args())):
        print(match, flush=True)
        all_met &= match.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
