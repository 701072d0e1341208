"""Raises one Lanternfall card's cost by four. Does `balance` name it, and `tune` bring it back?

    python -m tests.benchmarks.costly_card [CARD] [--seed N] [--only-cost] [--no-tune]

It edits a copy of the spreadsheet, runs a default `balance`, and then the command that the finding
gives. It exits 1 unless the card is weak and its cost comes back to within one.
"""

import argparse
import csv
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.games.shipped import GAMES

RAISE = 4


def raise_cost(sheet, card):
    """Gives the cost that it had."""
    with sheet.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    [row] = [one for one in rows if one["Card"].lower().replace(" ", "_") == card]
    cost, row["Cost"] = int(row["Cost"]), int(row["Cost"]) + RAISE
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(row))
        writer.writeheader()
        writer.writerows(rows)
    return cost


def report_of(words, seed):
    command = [sys.executable, "-m", "rulekit", *words, "--seed", str(seed), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def tried(file, cost, given):
    report = report_of(["balance", str(file)], given.seed)
    worths = {one["name"]: one["worth"] for one in report["entries"] if one["worth"]}
    print(f"{given.card} is worth {worths[given.card]}")
    print("All, in points:", {name: round(100 * one["value"]) for name, one in worths.items()})
    for finding in report["findings"]:
        print(f"  {finding['kind']}: {finding['message']}")
    for question in report["questions"]:
        print(f"  open: {question['message']}")
    named = (one for one in report["findings"] if one["subject"] == given.card)
    finding = next((one for one in named if one["kind"] == "weak"), None)
    print(finding["command"] if finding else "It was not named weak.", flush=True)
    if finding is None or given.no_tune:
        return finding is not None
    words, number = shlex.split(finding["command"])[1:], f"cards.{given.card}.cost"
    if given.only_cost:
        words = [*words[: words.index("--vary")], "--vary", number]
    tuned = report_of(words, given.seed)
    print(f"{tuned['verdict']} after {tuned['trials']} trials: {tuned['values']}; it was {cost}")
    for one in tuned["targets"]:
        print(f"  {one['name']}: {one['value']:.3f} ({one['low']:.3f} to {one['high']:.3f})")
    return abs(tuned["values"].get(number, cost + RAISE) - cost) <= 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card", nargs="?", default="flare")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only-cost", action="store_true", help="vary none of its other numbers")
    parser.add_argument("--no-tune", action="store_true", help="stop after `balance`")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for file in GAMES.glob("lanternfall.*"):
            shutil.copy(file, folder)
        cost = raise_cost(Path(folder, "lanternfall.csv"), given.card)
        sys.exit(0 if tried(Path(folder, "lanternfall.yaml"), cost, given) else 1)


if __name__ == "__main__":
    main()
