import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.terminal.driving import (
    in_empty_folder,  # noqa: F401
    invoke,
)

VARIANT = "rulekit: 1\nextends: tic-tac-toe\n"


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "my cache"))


def test_a_good_file():
    result = invoke("validate", "tic-tac-toe")
    assert result.exit_code == 0
    assert "ok, 3 tests passed, 20,000 random games played" in result.stdout
    assert "random" not in invoke("validate", "tic-tac-toe", "--quick").stdout


def test_an_error_is_marked_in_its_line():
    Path("v.yaml").write_text(VARIANT + "standing: 1 + count(bord)\n")
    result = invoke("validate")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:4] == [
        "v.yaml:3:21: error[unknown-name]: Nothing here is called `bord`.",
        "    3 | standing: 1 + count(bord)",
        "      |                     ^^^^",
        "      Did you mean `board`?",
    ]
    found = json.loads(invoke("validate", "--json").stdout)
    assert found["ok"] is False
    assert found["diagnostics"] == [
        {
            "file": "v.yaml",
            "line": 3,
            "column": 21,
            "severity": "error",
            "code": "unknown-name",
            "message": "Nothing here is called `bord`. Did you mean `board`?",
        }
    ]


def test_a_very_long_line_is_cut_around_the_place():
    Path("v.yaml").write_text(f"{VARIANT}text: {'la ' * 5000}{{bord}}{' la' * 5000}\n")
    _, line, marks, *_ = invoke("validate").stdout.splitlines()
    assert (len(line) < 300, line[marks.index("^") :][:4]) == (True, "bord")


def test_a_warning_does_not_fail():
    Path("v.yaml").write_text(VARIANT + "params: {idle: 1}\n")
    result = invoke("validate", "--quick")
    assert (result.exit_code, "v.yaml: ok, 1 warning" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "no rule file here"),
        (["dual"], "Did you mean `duel`?"),
        (["duel", "--set", "start_pH=3"], "Did you mean `start_hp`?"),
        (["pig", "--set", "goal=far"], "needs a whole number"),
        (["duel", "--set", "spells.burn.sequence=[ice]"], "`ice`. Check its spelling, or add it"),
    ],
)
def test_unusable_input(arguments, words):
    result = invoke("validate", "--json", *arguments)
    [found] = json.loads(result.stdout)["diagnostics"]
    assert (result.exit_code, words in found["message"]) == (2, True)


def test_a_start_outside_its_range_names_both_parameters():
    assert (
        "(`start_hp`), or widen the range (`max_hp`)"
        in invoke("validate", "duel", "--set", "start_hp=20").stdout
    )


def test_ctrl_c_is_not_a_failure_of_the_rules(monkeypatch):
    monkeypatch.setattr(
        "rulekit.validate.validation.validate", lambda *_, **__: signal.raise_signal(signal.SIGINT)
    )
    result = invoke("validate", "duel")
    assert (result.exit_code, result.stderr.strip()) == (130, "Stopped.")


def test_the_number_of_random_games_can_be_chosen():
    assert "25,000 random games" in invoke("validate", "kuhn-poker", "--games", 25_000).stdout


def test_with_no_path_the_games_folder_comes_first():
    Path("games").mkdir()
    for name in ("games/a.yaml", "games/b.yml", "other.yaml"):
        Path(name).write_text(VARIANT)
    found = json.loads(invoke("validate", "--quick", "--json").stdout)
    assert [Path(one["file"]).name for one in found["files"]] == ["a.yaml", "b.yml"]


def test_a_failed_test_shows_the_table_with_its_secrets():
    test = "tests:\n  T: {moves: [bet], expect: count(deck) == 9}\n"
    Path("v.yaml").write_text(f"rulekit: 1\nextends: kuhn-poker\n{test}")
    shown = invoke("validate", "--quick").stdout
    assert "but `count(deck)` is 1." in shown
    table = shown.partition("The table after `bet`:")[2]
    assert all(card in table for card in ("jack", "queen", "king"))


@pytest.mark.parametrize(
    ("steps", "heading", "marks"),
    [
        ("GIVEN, expect: false", "before any move", 0),
        ("GIVEN, moves: [play b2], expect: false", "after `play b2`", 1),
        ("moves: [play b2], then: [{GIVEN, expect: false}]", "after `play b2` and the `given`", 0),
    ],
)
def test_a_failed_test_marks_only_what_a_move_did(steps, heading, marks):
    steps = steps.replace("GIVEN", "given: put new mark on a1")
    Path("v.yaml").write_text(f"{VARIANT}tests:\n  T: {{{steps}}}\n")
    shown = invoke("validate", "--quick").stdout
    assert f"The table {heading}" in shown
    assert shown.count("* last move") == marks and shown.count("*") == 2 * marks


def test_a_failure_can_be_replayed_by_the_command_that_is_printed():
    Path("v.yaml").write_text(VARIANT + "invariants: {The centre is free: b2 is empty}\n")
    shown = invoke("validate").stdout
    assert "    moves: [play b2]\n" in shown
    command = shown.partition("To watch it happen: rulekit ")[2].splitlines()[0]
    replayed = invoke(*shlex.split(command))
    assert (replayed.exit_code, "play b2" in replayed.stdout) == (1, True)
    assert "The centre is free" in replayed.stderr


def test_watch_checks_again_when_a_base_is_saved():
    Path("v.yaml").write_text("rulekit: 1\nextends: base.yaml\n")
    command = [sys.executable, "-m", "rulekit", "validate", "v.yaml", "--quick", "--watch"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as watcher:

        def report():
            lines = []
            while (line := watcher.stdout.readline()) and not line.startswith("Watching"):
                lines.append(line)
            return "".join(lines)

        try:
            assert "There is no file `base.yaml`" in report()
            Path("base.yaml").write_text(VARIANT + "standing: bord\n")
            assert "base.yaml:3:11: error" in report()
            Path("base.yaml").write_text(VARIANT)
            assert "v.yaml: ok" in report()
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait(30) == 0
        finally:
            watcher.kill()
