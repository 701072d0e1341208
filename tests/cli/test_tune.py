"""`rulekit tune`."""

from pathlib import Path

import pytest

from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    run,
)

QUICK = "--games", 300, "--seed", 1, "--trials", 10
RULES = (
    b"rulekit: 1\r\nextends: elements\r\n\r\n# Too short!\r\nparams:\r\n"
    b"  top_rank:   4   # of each suit\r\n"
)


def test_write_changes_only_the_value():
    path = Path("mine.yaml")
    path.write_bytes(RULES)
    assert "top_rank: 4 to 8" in run("tune", path, *QUICK).stdout
    assert path.read_bytes() == RULES
    run("tune", path, *QUICK, "--write")
    assert path.read_bytes() == RULES.replace(b"   4   ", b"   8   ")


def test_nothing_is_written_when_the_targets_cannot_be_met():
    path = Path("mine.yaml")
    path.write_bytes(RULES)
    result = run("tune", path, *QUICK, "--vary", "top_rank=4..6", "--write", status=1)
    assert "No values were found" in result.stdout
    assert path.read_bytes() == RULES


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["elements"], "copy of your own"), (["mine.yaml", "--set", "top_rank=6"], "leave out")],
)
def test_a_write_that_could_not_be_right_is_refused_at_once(arguments, words):
    Path("mine.yaml").write_bytes(RULES)
    assert words in run("tune", *arguments, "--write", status=2).stderr
