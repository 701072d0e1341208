import json
from pathlib import Path

import pytest

import rulekit
from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    invoke,
)


def test_the_starter_validates_clean():
    assert "rulekit play my-game.yaml" in invoke("new", "my-game").stdout
    found = json.loads(invoke("validate", "--json").stdout)
    assert (found["ok"], found["diagnostics"], found["files"][0]["unreached"]) == (True, [], [])
    assert found["files"][0]["tests"] > 0
    assert rulekit.load("my-game.yaml").name == "My game"


@pytest.mark.parametrize(
    ("game", "files"),
    [
        ("elements", ["mine.svg", "mine.tests.yaml", "mine.yaml"]),
        ("elements-hands", ["mine.yaml"]),
    ],
)
def test_a_copy_brings_the_files_that_it_needs(game, files):
    assert invoke("new", "mine", "--from", game).exit_code == 0
    assert sorted(path.name for path in Path().iterdir()) == files
    assert "mine.yaml: ok" in invoke("validate", "--quick").stdout
    copy = rulekit.load("mine.yaml")
    assert copy.name == "Mine"
    # On Windows, a copy has that system's line ends.
    ours, theirs = ("".join(one.source.art).splitlines() for one in (copy, rulekit.load(game)))
    assert ours == theirs


def test_a_copy_in_another_folder_still_finds_its_base():
    invoke("new", "base")
    Path("small.yaml").write_text("rulekit: 1\nextends: base.yaml\nname: S\nparams: {size: 3}\n")
    Path("sub").mkdir()
    invoke("new", "sub/it's #2.yml", "--from", "small.yaml")
    game = rulekit.load("sub/it's #2.yml")
    assert (game.name, game.rules.board.size) == ("It's #2", 9)


@pytest.mark.parametrize("taken", ["mine.yaml", "mine.tests.yaml"])
def test_no_file_is_overwritten(taken):
    Path(taken).write_text("precious")
    result = invoke("new", "mine", "--from", "duel")
    assert (result.exit_code, f"`{taken}` already exists" in result.stderr) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {taken: "precious"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([""], "cannot name"),
        (["a\x1b[2J"], "cannot name"),
        (["nowhere/x"], "cannot be written"),
        (["x", "--from", "dual"], "Did you mean `duel`?"),
    ],
)
def test_unusable_input(arguments, words):
    result = invoke("new", *arguments)
    assert (result.exit_code, words in result.stderr, list(Path().iterdir())) == (2, True, [])
