"""A game that is still alive when Python exits goes quietly."""

import subprocess
import sys


def test_a_lingering_game_prints_nothing():
    code = "import os, rulekit; os.kept = rulekit.load('pig').new_state(1)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
