"""`rulekit compare`."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    run,
)

QUICK = "--games", 100, "--seed", 1
BASE = "rulekit: 1\nextends: elements\nparams:\n  top_rank: {}\n"


def changes(*arguments):
    report = json.loads(run("compare", *arguments, *QUICK, "--json").stdout)
    return report["verdict"], [(c["path"], c["before"], c["after"]) for c in report["changes"]]


def git(*arguments):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.com"
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def test_a_file_against_itself_with_a_setting():
    text = run("compare", "elements", "--set", "top_rank=4", *QUICK).stdout
    assert (
        "The game changed" in text and "Broken: the target `turns of the cards` is missed" in text
    )
    assert "top_rank was 10, and is now 4" in text


def test_finding_nothing_says_what_could_have_been_found():
    text = run("compare", "pig", "--set", "goal=101", "--players", "greedy", *QUICK).stdout
    assert "No change was found" in text and "This run could have found a difference of" in text


def test_two_files():
    Path("small.yaml").write_text(BASE.format(4))
    assert changes("elements", "small.yaml") == ("changed", [("top_rank", "10", "4")])


def test_a_git_revision_includes_the_files_that_a_game_extends():
    Path("my games").mkdir()
    Path("base.yaml").write_text(BASE.format(4))
    Path("my games/mine.yaml").write_text("rulekit: 1\nextends: ../base.yaml\n")
    file = "my games/mine.yaml"
    assert "not in a git repository" in run("compare", file, "--against", "HEAD", status=2).stderr
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    Path("base.yaml").write_text(BASE.format(8))
    assert changes(file, "--against", "HEAD") == ("changed", [("top_rank", "4", "8")])
    assert "no revision `nope`" in run("compare", file, "--against", "nope", status=2).stderr
    Path("new.yaml").write_text(BASE.format(6))
    assert "not in revision" in run("compare", "new.yaml", "--against", "HEAD", status=2).stderr


def test_gits_own_error_is_shown():
    Path("base.yaml").write_text(BASE.format(4))
    git("init")
    Path(".git/config").write_text("[broken")
    said = run("compare", "base.yaml", "--against", "HEAD", status=2).stderr
    assert "bad config line" in said and "not in a git repository" not in said


@pytest.mark.parametrize(
    ("arguments", "words"), [([], "with what?"), (["duel", "--against", "HEAD"], "not both")]
)
def test_there_must_be_just_two_things_to_compare(arguments, words):
    assert words in run("compare", "duel", *arguments, status=2).stderr
