"""A child that is forked after a game was compiled can play it, and compile another."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import multiprocessing, rulekit

def child():
    fresh = rulekit.load("tic-tac-toe")
    print(len(fresh.new_state(1).legal_moves()), rulekit.simulate(pig, 4, seed=1, jobs=2)["games"])

pig = rulekit.load("pig")
rulekit.simulate(pig, 4, seed=1, jobs=2)
process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
process.start()
process.join(60)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
def test_a_forked_child_does_not_hang():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "9 4\n"
