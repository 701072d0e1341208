"""No game is written over or dropped without a copy."""

import random
from pathlib import Path

import pytest

from rulekit.game import parse_save, read_save
from rulekit.play.match import Match
from rulekit.play.rulefile import RuleFile
from rulekit.play.saving import Saver
from rulekit.play.table import Table
from rulekit.source import InputError
from tests.terminal.driving import (
    answer,
    in_empty_folder,  # noqa: F401
    play,
    rest_of,
    saved_moves,
    terminal,
)
from tests.web.sitting import copy_of, edit

PEOPLE = ["human", "human"]


def table_of(file, *moves, save=None):
    table = Table(RuleFile(str(file)), Saver(save and Path(save)), PEOPLE, 1)
    for move in moves:
        table.play(table.match.decider, move)
    return table


def games():
    return {path.name: saved_moves(path) for path in Path().iterdir() if path.suffix != ".yaml"}


@pytest.mark.parametrize(("name", "copy"), [("my.json", "my-2.json"), ("mine", "mine-2")])
def test_the_same_command_again_keeps_the_first_game(name, copy):
    play("tic-tac-toe", "b2", "a1", more=["--save", name])
    text = play("tic-tac-toe", "c3", more=["--save", name]).stdout
    assert f"{name} held another game, which is now in {copy}." in text
    assert games() == {name: ["play c3"], copy: ["play b2", "play a1"]}


def test_a_person_is_asked_whether_to_go_on_with_it():
    play("tic-tac-toe", "b2", more=["--save", "my.json"])
    with terminal("play", "tic-tac-toe", "--save", "my.json") as child:
        child.expect_exact("my.json holds 1 move of tic-tac-toe.yaml.")
        child.expect_exact("[Y/n]")
        child.sendline("")
        answer(child, "Nought>", "a1\r")
        answer(child, "Cross>", "quit\r")
        rest_of(child)
    assert games() == {"my.json": ["play b2", "play a1"]}


def test_saving_onto_another_game_keeps_that_one():
    play("tic-tac-toe", "b2", "save a.json")
    assert "now in a-2.json" in play("tic-tac-toe", "a1", "save a.json").stdout
    assert games() == {"a.json": ["play a1"], "a-2.json": ["play b2"]}


def test_a_new_game_keeps_the_one_in_the_chosen_file():
    table = table_of("tic-tac-toe", "play b2", save="my.json")
    table.put(table.start(PEOPLE), is_new=True)
    assert games() == {"my.json": [], "my-2.json": ["play b2"]}
    assert "kept in my-2.json" in table.kept


def test_loading_keeps_the_game_under_way_once_and_leaves_the_loaded_file_alone():
    table = table_of("tic-tac-toe", "play b2")
    path = table.save()
    table.play(1, "play a1")
    for _ in range(2):
        table.put(table.open(read_save(path)), is_new=False)
    assert sorted(games().values()) == [["play b2"], ["play b2", "play a1"]]


def test_a_person_can_say_not_to_keep_it():
    table = table_of("tic-tac-toe", "play b2")
    table.put(table.start(PEOPLE), is_new=True, keep=False)
    assert games() == {}


def test_an_edit_that_fails_in_the_replay_is_located_and_loses_nothing():
    file = copy_of("tic-tac-toe", Path())
    table = table_of(file, "play a1", "play b1", "play c1")
    edit(file, "players:", "stats: {game: {x: 0}}\nplayers:")
    edit(file, "    do: ", "    do: |\n      x = 1 / (2 - count(pieces))\n      ")
    table.follow(table.file.reload(2))
    [failure] = table.failure
    assert "2 - count(pieces)" in failure.source_line and len(table.match.state.history) == 2
    table.keep_earlier_rules()
    assert len(table.match.state.history) == 3 and not table.failure
    table.follow(table.file.reload(2))
    table.go_on()
    assert list(games().values()) == [["play a1", "play b1", "play c1"]]


def test_playing_on_from_a_halt_leaves_the_whole_game_where_it_was_saved():
    file = copy_of("tic-tac-toe", Path())
    table = table_of(file, "play a1", "play b1", "play c1")
    whole = table.save()
    edit(file, "cell is empty\n", "cell is empty and cell != c1\n")
    table.follow(table.file.reload(2))
    table.play(0, "play b2")
    assert f"kept in {whole}" in table.kept
    assert saved_moves(table.save()) == ["play a1", "play b1", "play b2"]
    assert saved_moves(whole) == ["play a1", "play b1", "play c1"]


@pytest.mark.parametrize("save", [None, "my.json"])
def test_a_game_that_has_left_the_table_stays_in_a_file_whatever_is_pressed(save):
    file, dice, left = copy_of("connect-four", Path()), random.Random(1), set()
    table = table_of(file, save=save)
    usual = table.game
    editions = [usual, RuleFile(str(file), ("board.columns=4",)).load(2)]
    for _ in range(300):
        was, halt = table.fullest_match, table.halt
        game = (was.seed, was.state.history) if was.has_begun and not was.is_over else None
        saves = sorted(table.saver.saves().values())
        button = dice.choice(["move"] * 4 + ["save", "save", "edit", "edit", "undo", "new", "load"])
        if button == "move" and not table.match.is_over:
            table.play(table.match.decider, str(dice.choice(table.match.state.legal_moves())))
        elif button == "undo" and table.match.may_undo([0, 1]):
            table.undo([0, 1])
        elif button == "save":
            table.save()
        elif button == "edit":
            table.follow(dice.choice(editions))
        elif button == "new":
            table.put(Match(usual, dice.randrange(10**9), PEOPLE), is_new=True)
        elif button == "load" and saves:
            table.put(Match.resume(read_save(dice.choice(saves)), usual), is_new=False)
        else:
            continue
        if game and (button in ("new", "load") or (halt and button in ("move", "undo"))):
            left.add(game)
        assert left <= {(one.seed, one.moves) for one in map(read_save, Path().glob("*.json"))}
    assert len(left) > 20


def test_a_file_that_can_no_longer_be_written_is_replaced_by_one_that_can():
    table = table_of("tic-tac-toe", "play b2", save="my.json")
    Path("my.json").write_text("My notes")
    table.play(1, "play a1")
    assert Path("my.json").read_text() == "My notes"
    assert saved_moves("tic-tac-toe.save.json") == ["play b2", "play a1"]
    assert "is in tic-tac-toe.save.json instead" in table.kept


@pytest.mark.parametrize("early", ["3", '[[5, "a"]]', "[[0]]", '[["0", "a"]]'])
def test_damaged_early_choices_are_refused(early):
    text = table_of("tic-tac-toe").match.saved().text().replace("{", f'{{"early": {early},', 1)
    with pytest.raises(InputError, match="`early` is damaged"):
        parse_save(text.encode(), "save")


def test_an_older_save_of_the_rules_on_the_table_keeps_its_format(tmp_path):
    saved = read_save(Path(__file__).parents[1] / "game" / "format_1" / "corrected.json")
    file = tmp_path / "corrected.yaml"
    file.write_text(saved.recipe.build().source.bundle["files"][file.name], encoding="utf-8")
    match = Table(RuleFile(str(file)), Saver(), None, 1).open(saved, ["human"] * 3)
    assert (match.saved().moves, match.saved().recipe.save_format) == (saved.moves, 1)
