"""How many planted faults the lab finds, and how many it invents.

`python -m tests.benchmarks.planted`. Each game in `tests/lab/planted` states its truth at its top:
what must be found, and what else is true enough that it may be.
"""

import argparse
import re
import sys
from pathlib import Path

from attrs import frozen

import rulekit

FOLDER = Path(__file__).parents[1] / "lab" / "planted"
NAMES = sorted(path.stem for path in FOLDER.glob("*.yaml"))


@frozen
class Marks:
    planted: set
    missed: set
    invented: set


def stated(text, heading):
    found = re.search(rf"^# {heading}: (.*)$", text, re.MULTILINE)
    return set(found[1].split(", ")) - {"nothing"} if found else set()


def claims(report):
    """As the games state them: a kind, and its subject unless that is the game."""
    for one in report["findings"]:
        yield one["kind"] + f" {one['subject']}" * (one["subject"] != report["name"])
    for one in report["pairs"]:
        yield " ".join(["pair", *sorted(one["entries"])])


def mark(name, games=None, seed=1, **more):
    path = FOLDER / f"{name}.yaml"
    planted, allowed = (stated(path.read_text(), one) for one in ("Finds", "May find"))
    found = set(claims(rulekit.balance(rulekit.load(path), games, seed=seed, **more)))
    return Marks(planted, planted - found, found - planted - allowed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=NAMES)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    marks = []
    for name in options.names:
        marks.append(one := mark(name, seed=options.seed))
        faults = [f"MISSED {claim}" for claim in one.missed]
        faults += [f"FALSE {claim}" for claim in one.invented]
        print(f"{name:<16} {', '.join(sorted(faults)) or 'right'}", flush=True)
    planted, missed, invented = (
        sum(len(getattr(one, field)) for one in marks)
        for field in ("planted", "missed", "invented")
    )
    print(f"{planted - missed} of {planted} found, and {invented} false, in {len(marks)} games")
    return int(bool(missed or invented))


if __name__ == "__main__":
    sys.exit(main())
