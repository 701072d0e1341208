"""Speed, memory and strength, with speeds as ratios to OpenSpiel's C++ in the same run."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from functools import cache, partial
from pathlib import Path

import pyspiel
from phrasings import PHRASINGS, phrased
from stepping import report_stepping
from strength import measure_strength, use_empty_cache

import rulekit
from rulekit.bots import Bot, choose_move

SEARCH = 20_000  # simulations

# The least ratio, OpenSpiel's name for the game, and how many games each side plays in a round.
Classic = namedtuple("Classic", "title least peer games peer_games")
CLASSICS = {
    "connect-four": Classic("Connect Four", 10, "connect_four", 700_000, 20_000),
    "tic-tac-toe": Classic("Tic-tac-toe", 1, "tic_tac_toe", 500_000, 150_000),
    "othello": Classic("Othello", 12, "othello", 30_000, 600),
    "gomoku": Classic("Gomoku", 16, "gomoku", 100_000, 2_500),
    "hex": Classic("Hex", 3.5, "hex", 40_000, 4_000),
    "nine-mens-morris": Classic("Nine men's morris", 1, "nine_mens_morris", 20_000, 4_000),
    "go": Classic("Go", 1, "go(board_size=9)", 4_000, 3_000),
    "chess": Classic("Chess", 0.6, "chess", 400, 300),
    "pig": Classic("Pig", 1, "pig", 40_000, 20_000),
}

# A child's peak memory starts from its parent's, so a small process starts the measured one.
WATCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peer_search(name, playouts, simulations):
    """OpenSpiel runs `playouts` random games for each simulation, all inside C++."""
    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, False, 1, False)
    began = time.perf_counter()
    bot.mcts_search(game.new_initial_state())
    return playouts * simulations / (time.perf_counter() - began)


def games_a_second(game, games, jobs=1, players="random"):
    return games / rulekit.simulate(game, games, players, seed=1, jobs=jobs)["seconds"]


def decisions_a_second(game, games):
    result = rulekit.simulate(game, games, seed=1, jobs=1)
    return games * result["decisions"]["mean"] / result["seconds"]


def simulations_a_second(game):
    state = game.new_state(1)
    began = time.perf_counter()
    choose_move(state, Bot("mcts", SEARCH), 1)
    return SEARCH / (time.perf_counter() - began)


@cache
def loaded(name):
    if name not in PHRASINGS:
        return rulekit.load(name)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "four.yaml")).write_text(phrased(name), encoding="utf-8")
        return rulekit.load(file)


@cache
def usual_length(name):
    return rulekit.simulate(loaded(name), CLASSICS[name].games, seed=1)["decisions"]["mean"]


def random_decisions(name):
    return decisions_a_second(loaded(name), CLASSICS[name].games)


def peer_decisions(name):
    """The two play by the same rules, so their random games are equally long."""
    return usual_length(name) * peer_search(CLASSICS[name].peer, CLASSICS[name].peer_games, 1)


def races():
    """For each: its title, the least ratio, our rate and the peer's."""
    peer_moves = partial(peer_decisions, "connect-four")
    for name, row in CLASSICS.items():
        rates = partial(random_decisions, name), partial(peer_decisions, name)
        yield f"{row.title}, random decisions", row.least, *rates
    for name in PHRASINGS:
        yield (
            f"Connect Four {name}, against the file",
            0.5,
            lambda name=name: decisions_a_second(loaded(name), 400_000),
            partial(random_decisions, "connect-four"),
        )
    yield from [
        (
            "Connect Four, search simulations",
            2,
            lambda: simulations_a_second(loaded("connect-four")),
            lambda: peer_search("connect_four", 1, SEARCH),
        ),
        ("Duel, decisions", 2, lambda: decisions_a_second(loaded("duel"), 8_000), peer_moves),
        (
            "Runebags, decisions",
            0.8,
            lambda: decisions_a_second(loaded("runebags"), 1_000),
            peer_moves,
        ),
        (
            "Runebags, 600 times its trained games",
            1,
            lambda: 600 * games_a_second(loaded("runebags"), 150, players="trained"),
            lambda: peer_search("connect_four", 20_000, 1),
        ),
        (
            "Runebags games, two cores against one",
            1.7,
            lambda: games_a_second(loaded("runebags"), 8_000, jobs=2),
            lambda: games_a_second(loaded("runebags"), 4_000),
        ),
    ]


def report_speed(rounds, chosen):
    print(f"{'A second':<54}{'rulekit':>12}{'peer':>12}{'ratio':>8}{'at least':>10}")
    all_met = True
    for title, least, ours, peer in chosen:
        ours()  # compiles
        pairs = [(ours(), peer()) for _ in range(rounds)]
        ratio = statistics.median(one / other for one, other in pairs)
        rates = "".join(f"{statistics.median(side):>12,.0f}" for side in zip(*pairs, strict=True))
        verdict = "met" if ratio >= least else "MISSED"
        print(f"{title:<54}{rates}{ratio:>8.2f}{least:>10}  {verdict}", flush=True)
        all_met &= ratio >= least
    return all_met


def whole_command(*arguments):
    """The seconds and the peak megabytes of a run of rulekit, start-up included."""
    command = [sys.executable, "-c", WATCHER, sys.executable, "-m", "rulekit", *arguments]
    seconds, peak = map(float, subprocess.check_output(command).split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def simulating(name, games):
    return whole_command("simulate", name, "--games", str(games), "--seed", "1", "--json")


def training(*words):
    return whole_command("train", *words, "--json")


def report_aims(rounds):
    for title, run in (
        ("rulekit --help", lambda: whole_command("--help")),
        ("Runebags, from text to its first game", lambda: simulating("runebags", 1)),
    ):
        print(f"{title}: {statistics.median(run()[0] for _ in range(rounds)):.2f} s", flush=True)
    for games in (10_000, 1_000_000):
        print(f"Duel, {games:,} games: {simulating('duel', games)[1]:.0f} MB at most", flush=True)
    for words in (["--games", "1000"], []):
        seconds, peak = training("runebags", *words)
        print(
            f"train runebags {' '.join(words)}: {seconds:.0f} s, {peak:.0f} MB at most", flush=True
        )
    for side in (8, 9, 13, 18, 26):
        game = rulekit.load("duel", {"board_size": side})
        each = 1e9 / max(decisions_a_second(game, 4 * 10**6 // side**4 + 20) for _ in range(rounds))
        print(f"Duel, {side} by {side}: {each:,.0f} ns a decision, {each / side**2:.1f} ns a cell")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="of each race; the median counts")
    parser.add_argument(
        "--games", type=int, default=200, help="in each match of strength; 0 for none"
    )
    parser.add_argument(
        "--only", nargs="+", metavar="WORDS", help="run just the races whose titles hold one"
    )
    options = parser.parse_args()
    wanted = [words.lower() for words in options.only or [""]]
    chosen = [race for race in races() if any(words in race[0].lower() for words in wanted)]
    if not chosen:
        parser.error("no race has such a title")
    use_empty_cache()
    all_met = report_speed(options.rounds, chosen)
    if options.only:
        return 0 if all_met else 1
    all_met &= report_stepping()
    report_aims(options.rounds)
    for match in measure_strength(options.games) if options.games else ():
        print(match, flush=True)
        all_met &= match.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
