"""Times a move early and late in a game of 10,000 moves, in the terminal and for a browser.

python -m tests.benchmarks.long_game
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rulekit.play.rulefile import RuleFile
from rulekit.play.saving import Saver
from rulekit.play.table import Table
from rulekit.web.host import Host
from rulekit.web.visitors import Visitor

GAME = """
rulekit: 1
name: Long
players: 2
stats: {game: {x: 0}}
moves:
  go: {choose: n in 1..2, do: x += 1}
endings:
  Done: {when: x == 9999}
"""


def piped(file, moves):
    command = [sys.executable, "-m", "rulekit", "play", file, "--players", "human,human"]
    began = time.perf_counter()
    subprocess.run(
        command, input=b"go 1\n" * moves, cwd=file.parent, capture_output=True, check=True
    )
    return time.perf_counter() - began


def served(file, save):
    """The milliseconds for a move and the page after it, in each thousand moves."""
    table = Table(RuleFile(str(file)), Saver(save), ["human", "human"], 1)
    visitor = Visitor(Host(table))
    for _ in range(10):
        began = time.perf_counter()
        for _ in range(999):
            table.play(table.match.decider, "go 1")
            json.dumps(visitor.page(lines=200))
        yield f"{1000 * (time.perf_counter() - began) / 999:.1f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "long.yaml")
        file.write_text(GAME)
        for moves in (0, 1000, 2000, 9999):
            print(f"{moves:,} piped moves: {piped(file, moves):.1f} s")
        print("A move and its page, in ms:", *served(file, None))
        print("The same, with --save:", *served(file, Path(folder, "save.json")))
