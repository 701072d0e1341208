"""A game's spreadsheet is part of it in every command."""

import csv
import io
import pickle
from pathlib import Path

import pytest

import rulekit
from rulekit.bots.learning.cache import model_path
from rulekit.lab.changes import load_revision, rule_changes
from rulekit.play.rulefile import RuleFile
from rulekit.source import InputError, write_parameters
from tests.cli.test_compare import git
from tests.source.sheets import (
    CARDS,
    ROWS,
    RULES,
    as_csv,
    as_workbook,
    cards,
    changed,
    described,
    save,
)
from tests.terminal.driving import in_empty_folder, play, run, saved_moves  # noqa: F401

QUICK = "--players", "random", "--games", 60, "--seed", 1, "--jobs", 1
SHEETS = pytest.mark.parametrize(
    ("name", "make"), [("cards.csv", as_csv), ("cards.xlsx", as_workbook)], ids=["csv", "xlsx"]
)


@SHEETS
def test_a_save_and_a_recipe_for_another_machine_hold_the_sheet(name, make):
    file = save(make(), name)
    recipe = pickle.dumps(rulekit.load(file).recipe)
    play(file, "play fire imp", more=["--save", "game.json"])
    Path(name).unlink()
    assert described(pickle.loads(recipe).build().rules) == CARDS
    run("play", "--resume", "game.json", typed="play ogre\nplay fire imp\n")
    assert saved_moves("game.json") == ["play fire_imp"] * 2


@SHEETS
def test_the_table_follows_the_sheet_and_writes_parameters(name, make):
    table = RuleFile(save(make(), name))
    table.load(None)
    assert not table.has_changed()
    Path(name).write_bytes(b"")
    assert table.has_changed()
    with pytest.raises(rulekit.RuleError):
        table.load(None)
    save(make(changed("Cost", 2)), name)
    table.write({"life": "7"})
    game = table.load(None)
    assert described(game.rules)["fire_imp"]["cost"] == "2"
    assert game.rules.parameters["life"].value == 7


@SHEETS
def test_compare_reads_the_sheet_from_git(name, make):
    file = save(make(), name)
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    save(make(changed("Attack", 3)), name)
    game = rulekit.load(file)
    [change] = rule_changes(load_revision(game, "HEAD"), game)
    assert change == {
        "path": "cards.fire_imp.attack",
        "before": "2",
        "after": "3",
        "file": name,
        "line": 2,
    }


@SHEETS
def test_new_copies_the_sheet(name, make):
    run("new", "mine", "--from", save(make(), name))
    assert Path(f"mine-{name}").read_bytes() == Path(name).read_bytes()
    Path(name).unlink()
    assert cards("mine.yaml") == CARDS


def test_bots_train_again_for_a_number_but_not_for_words():
    def path(rows):
        return model_path(rulekit.load(save(rows)))

    assert path(changed("Flavour", "Other words")) == path(changed("Notes", "Fine")) == path(ROWS)
    assert path(changed("Cost", 2)) != path(ROWS)


def test_validate_warns_of_an_effect_that_nothing_runs():
    found = run("validate", save(changed("When played", "Effect", 0)), "--quick").stdout
    assert "cards.csv:2:1: warning[unused]: Row 2, column `Effect`: No rule ever runs" in found


ODD = (
    "\ufeffsep=;\r\nMy cards 1;1\r\n\r\nCard;Notes;Type;Attack;Cost\r\n"
    'Imp 1;"1;1\n1";place; 1;"1"\r\n'
    "Café;;place;;1,0\n"
    "Ogre;1;place"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("imp_1.attack", "; 1;", "; 25;"),
        ("imp_1.cost", ';"1"\r', ';"25"\r'),
        ("café.attack", ";;1,0", ";25;1,0"),
        ("café.cost", "1,0", "25"),
        ("ogre.cost", "Ogre;1;place", "Ogre;1;place;;25"),
    ],
)
def test_only_the_cell_is_written(encoding, name, old, new):
    file = save(ODD.encode(encoding))
    assert write_parameters(file, {f"cards.{name}": "25"}).files == ("cards.csv",)
    assert Path("cards.csv").read_bytes() == ODD.replace(old, new).encode(encoding)
    assert Path(file).read_text() == RULES


def test_a_number_is_written_where_it_is_given():
    rules = RULES.replace("catalogs:\n", "catalogs:\n  cards: {ogre: {cost: 4}}\n")
    file = save(rules=rules)
    write_parameters(file, {"cards.ogre.cost": "5", "cards.ogre.attack": "6"})
    assert Path(file).read_text() == rules.replace("cost: 4", "cost: 5")
    Path("v.yaml").write_text("rulekit: 1\nextends: game.yaml\n")
    write_parameters("v.yaml", {"cards.ogre.attack": "7"})
    assert cards("v.yaml")["ogre"]["attack"] == "7"
    assert Path("cards.csv").read_bytes() == as_csv(changed("Attack", 6, 3)).encode()


def test_nothing_is_written_if_the_sheet_cannot_be(monkeypatch):
    file = save()
    monkeypatch.setattr("os.access", lambda path, _: Path(path).name != "cards.csv")
    with pytest.raises(InputError, match=r"cards\.csv` cannot be written"):
        write_parameters(file, {"life": "3", "cards.ogre.cost": "5"})
    assert (Path(file).read_text(), cards(file)) == (RULES, CARDS)


@SHEETS
def test_tune_writes_a_csv_and_says_what_to_change_in_a_workbook(name, make):
    rows = ROWS[:2]
    file = save(make(rows), name, RULES + "targets: {decisions: 3..4}\n")
    before = Path(name).read_bytes()
    said = run("tune", file, "--vary", "cards.fire_imp.attack", "--write", *QUICK).stderr
    if name == "cards.csv":
        assert Path(name).read_text() == as_csv(changed("Attack", 3, rows=rows))
        assert "Wrote cards.fire_imp.attack to cards.csv" in said
    else:
        assert Path(name).read_bytes() == before and "Wrote" not in said
        assert "cell C2 (row 2, `Attack` of fire_imp): change 2 to 3" in said


def test_balance_gives_rows_that_can_be_pasted_beside_the_cards():
    rows = [*ROWS[:2], [None] * 9, *ROWS[2:]]
    file = save(rows)
    figures = list(
        csv.reader(io.StringIO(run("balance", file, *QUICK, "--csv", "--per-card").stdout))
    )
    assert [row[:1] for row in figures] == [
        ["# name"],
        ["Fire Imp"],
        [],
        ["Miller's Café"],
        ["Ogre"],
    ]
    chosen = [float(row[figures[0].index("# chosen")]) for row in figures[1:] if row]
    assert chosen[0] > 1 and chosen[2] == 0
    assert cards(save([[*old, *new] for old, new in zip(rows, figures, strict=True)])) == CARDS


def test_a_report_is_not_written_over_the_sheet():
    assert "game's own files" in run("balance", save(), "--csv", "./cards.csv", status=2).stderr
    assert cards("game.yaml") == CARDS
