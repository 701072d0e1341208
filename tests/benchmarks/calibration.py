"""Measures how often the lab is wrong: `python -m tests.benchmarks.calibration`."""

import argparse

import rulekit
from rulekit.lab.comparison import Request, compare_on
from rulekit.lab.playing.bench import open_bench
from rulekit.lab.playing.panel import LEARNERS

# Of random play: the first seat's wins, the second's, and draws.
TIC_TAC_TOE = 737 / 1260, 121 / 420, 8 / 63


def false_changes(name, runs, games, players="random"):
    """The share of runs in which a game is said to differ from itself, on independent seeds."""
    game = rulekit.load(name)
    reports = (
        rulekit.compare(game, game, games, players=players, seed=seed, same_seeds=False)
        for seed in range(runs)
    )
    return sum(report["verdict"] == "changed" for report in reports) / runs


def false_alarms(file, runs):
    """The same with the usual bots and counts, where each side of each run has fresh learners.

    Gives that share, and the share in which something is said to be mended or broken.
    """
    game, changed, judged = rulekit.load(file), 0, 0
    for seed in range(runs):
        with open_bench(seed, None, learners_from=100 + 2 * LEARNERS * seed) as bench:
            [report] = compare_on(bench, game, game, Request(same_seeds=False))
        changed += report["verdict"] == "changed"
        judged += bool(report["mended"] or report["broke"])
    return changed / runs, judged / runs


def coverage(runs, games):
    """For each of Tic-tac-toe's exact rates, the share of reports whose interval holds it."""
    game, held = rulekit.load("tic-tac-toe"), [0, 0, 0]
    for seed in range(runs):
        report = rulekit.balance(game, games, players="random", seed=seed)
        for at, found in enumerate([*report["seats"], report["draws"]]):
            held[at] += found["low"] <= TIC_TAC_TOE[at] <= found["high"]
    return [count / runs for count in held]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition(":")[0])
    parser.add_argument("--learning", metavar="GAME", help="measure this with the usual bots")
    parser.add_argument("--runs", type=int, default=40, help="for --learning")
    options = parser.parse_args()
    if options.learning:
        changed, judged = false_alarms(options.learning, options.runs)
        print(f"Of {options.runs} runs, {changed:.1%} said changed, {judged:.1%} mended or broken")
        return
    for name, runs, games in (
        ("tic-tac-toe", 400, 500),
        ("duel", 200, 200),
        ("runebags", 60, 100),
    ):
        rate = false_changes(name, runs, games)
        print(f"{name}: called changed in {rate:.1%} of {runs} runs of {games} games", flush=True)
    rates = ", ".join(f"{rate:.1%}" for rate in coverage(400, 500))
    print(f"tic-tac-toe: intervals hold the exact rates in {rates} of 400 runs of 500 games")


if __name__ == "__main__":
    main()
