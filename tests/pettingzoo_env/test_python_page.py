"""The examples of docs/python.md run, as one script, and leave nothing on standard error."""

import re
import subprocess
import sys
from pathlib import Path


def test_the_examples_run(tmp_path):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    script = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[-1].startswith("drop d")
