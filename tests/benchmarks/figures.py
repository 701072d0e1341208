"""Prints the random-play figures of the three games beside the reference's, as Markdown tables.

    python -m tests.benchmarks.figures [GAMES]

It exits with 1 if any is more than four standard errors away.
"""

import sys

from tests.games.reference import REFERENCE, compare


def main(games):
    worst = 0.0
    for name in REFERENCE:
        print(f"\n{name}, {games:,} games\n")
        print("| Figure | Reference | Ours | z |\n| --- | --- | --- | --- |")
        for figure in compare(name, games):
            ours = f"{figure.ours:.{len(figure.reference.partition('.')[2])}f}"
            print(f"| {figure.name} | {figure.reference} | {ours} | {figure.z:+.1f} |")
            worst = max(worst, abs(figure.z))
    return worst > 4


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000))
