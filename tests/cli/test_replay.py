"""`rulekit replay`."""

import json
from pathlib import Path

from tests.terminal.driving import EVERYTHING, in_empty_folder, play, run  # noqa: F401

SAVE = "everything.save.json"


def test_a_replay_tells_the_game_as_a_spectator_saw_it():
    play(EVERYTHING, "build a1", "resign", more=["--save", SAVE])
    text = run("replay", SAVE).stdout
    assert text.index("P1: build a1") < text.index("P2 is out.") < text.index("P1 wins.")
    assert "ruby" not in text
    assert text == run("replay", SAVE, "--engine", "interpreter").stdout


def test_a_trace_gives_each_rule_with_its_file_and_line():
    play(EVERYTHING, "build a1")
    text = run("replay", SAVE, "--trace").stdout
    assert "everything.yaml:40: ▸ build\n" in text
    assert "everything.yaml:47:   P2 will be dazed" in text
    assert "P2 decides next." in text


def test_a_trace_shows_the_way_to_an_error():
    play(EVERYTHING, "save", "crash", status=1)
    result = run("replay", SAVE, "--trace", status=1)
    assert "everything.yaml:53:   About to divide." in result.stdout
    assert "everything.yaml:54:18: error[run-time]" in result.stderr
    assert "P1: save" in run("replay", SAVE, status=1).stdout
    assert "moves: [save, crash]" in run("replay", SAVE, "--test", "No crash").stdout


def test_only_a_trace_checks_invariants():
    play(EVERYTHING, "cheat", "save")
    run("replay", SAVE)
    result = run("replay", SAVE, "--trace", status=1)
    assert "P1's coins: 3 → -1." in result.stdout
    assert "Nobody is in debt" in result.stderr


def test_an_invariant_that_is_broken_from_the_start_is_traced():
    play(EVERYTHING, more=["--set", "stats.player.coins=-1"])
    result = run("replay", SAVE, "--trace", status=1)
    assert "P1's turn" in result.stdout
    assert "Nobody is in debt" in result.stderr


def test_a_damaged_save_is_refused():
    play(EVERYTHING, "save")
    data = json.loads(Path(SAVE).read_text())
    Path(SAVE).write_text(json.dumps({**data, "moves": ["fly"]}))
    for command in (["replay"], ["play", "--resume"]):
        assert "Move 1, `fly`, cannot be made" in run(*command, SAVE, status=2).stderr
