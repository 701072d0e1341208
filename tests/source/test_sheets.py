"""Spreadsheets as people save them give the same cards, or a message that names the cause."""

import csv
import datetime
import io
import struct
import zipfile
from pathlib import Path

import pytest

import rulekit
from tests.source.sheets import (
    CARDS,
    ROWS,
    RULES,
    as_csv,
    as_workbook,
    cards,
    changed,
    checked,
    save,
    with_column,
)  # fmt: skip
from tests.terminal.driving import in_empty_folder  # noqa: F401

HEAD, *BODY = ROWS
TEXT = as_csv()
SAME = {
    "plain": TEXT,
    "semicolons": as_csv(delimiter=";"),
    "tabs": as_csv(delimiter="\t"),
    "bars": as_csv(delimiter="|"),
    "a line that gives the separator": "sep=;\r\n" + as_csv(delimiter=";"),
    "all in quotes": as_csv(quoting=csv.QUOTE_ALL),
    "spaces after commas": TEXT.replace(",1,2,Creature,", ", 1, 2 , Creature , "),
    "Windows": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": TEXT.replace("\n", "\r").rstrip(),
    "UTF-8 with a mark": TEXT.encode("utf-8-sig"),
    "Unicode text": as_csv(delimiter="\t").encode("utf-16"),
    "accents apart": TEXT.replace("é", "e\u0301"),
    "a fence": f"```csv\n{TEXT}```\n",
    "capitals": [[f"{one.upper()} " for one in HEAD], *BODY],
    "underscores": changed("When played", "when_played", 0),
    "a unit": changed("Cost", "Cost (gold)", 0),
    "no header over the names": changed("Card", None, 0),
    "a title": [["My cards, second draft"], [], *ROWS],
    "details": [["Version", 3], ["# Exported: today"], *ROWS],
    "groups of columns": [["Details", "Numbers", None, "Words"], *ROWS],
    "empty rows and columns": [[], *([None, *row[:2], None, *row[2:], None] for row in ROWS), []],
    "the headers again": [*ROWS[:2], HEAD, *ROWS[2:]],
    "a row that is left out": [*ROWS, ["# Troll", "dear", 7]],
    "a note on its own row": [*ROWS, [*[None] * 8, "More to come"]],
    "a column that is left out": with_column("# worth", 0.25, "#N/A", None),
    "totals": [*ROWS, ["Total", 1204, 5]],
    "columns in reverse": [row[::-1] for row in ROWS],
    "a decimal comma": as_csv(changed("Cost", "1,00"), delimiter=";"),
    "a decimal point": changed("Cost", "1.0"),
    "dashes in blank cells": [HEAD, *([cell or "-" for cell in row] for row in BODY)],
    "a plus": changed("Cost", "+1"),
    "a wide digit": changed("Cost", "\uff11"),
    "a printer's minus": changed("Attack", "\u22121", 2),
    "an exponent": changed("Cost", "1.20E+03", 3),
    "spaced thousands": changed("Cost", "1\xa0200", 3),
    "a full stop": changed("Type", "CREATURE."),
    "keywords in brackets": changed("Keywords", "[swift; first_strike]"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_the_same_cards(content):
    assert cards(save(content)) == CARDS


def rewritten(data, old, new):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w", 8) as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return packed.getvalue()


def tab(title, rows, first=False):
    def add(book):
        sheet = book.create_sheet(title, 0 if first else None)
        for row in rows:
            sheet.append(row)

    return add


def formula(result):
    data = as_workbook(changed("Cost", "=C2-1"))
    empty = b"<v />" if b"<v />" in zipfile.ZipFile(io.BytesIO(data)).read(SHEET) else b"<v></v>"
    return rewritten(data, empty, b"<v>%d</v>" % result)


SHEET = "xl/worksheets/sheet1.xml"
WORKBOOKS = {
    "plain": as_workbook,
    "numbers as text": lambda: as_workbook(changed("Cost", "1")),
    "a formula": lambda: formula(1),
    "a title, away from the corner": lambda: as_workbook(
        [[], [None, "Cards"], *([None, *row] for row in ROWS)]
    ),
    "notes on an earlier tab": lambda: as_workbook(edit=tab("Ideas", [["To do", "Art"]], True)),
    "an older tab": lambda: as_workbook(changed("Cost", 9), tab("Cards", ROWS)),
    "a wrong size": lambda: rewritten(as_workbook(), b'ref="A1:I4"', b'ref="A1:B2"'),
}


@pytest.mark.parametrize("make", WORKBOOKS.values(), ids=WORKBOOKS)
def test_the_same_cards_from_a_workbook(make):
    assert cards(save(make(), "cards.XLSX")) == CARDS


def test_a_cell_merged_over_rows_counts_in_each():
    data = as_workbook(edit=lambda book: book.active.merge_cells("B2:B3"))
    assert [card["cost"] for card in cards(save(data, "cards.xlsx")).values()] == ["1", "1", "1200"]


def test_a_tsv_may_leave_its_quotes_alone():
    text = 'card\tcost\ttype\ttext\nimp\t1\tplace\t"Run," he said.\n'
    assert cards(save(text, "cards.tsv"))["imp"]["text"] == '"Run," he said.'


def test_the_code_in_cells_runs():
    state = rulekit.load(save(), {"life": 2}).new_state(1)
    for move in ("play millers_café", "play Fire Imp"):
        state.apply(move)
    assert [player["stats"]["hp"] for player in state.view(0)["players"]] == [2, 1]


@pytest.mark.parametrize(
    ("header", "value", "code", "words"),
    [
        ("Cost", "2024-03-01", "bad-cell", "date"),
        ("Cost", "1/2/2024", "bad-cell", "date"),
        ("Cost", "3-Jan", "bad-cell", "date"),
        ("Cost", "1-3", "bad-cell", "`1..3`"),
        ("Cost", "1,5", "bad-cell", "whole numbers"),
        ("Cost", "50%", "bad-cell", "without the `%`"),
        ("Cost", "1,200", "bad-cell", "thousands"),
        ("Cost", "1.200", "bad-cell", "thousands"),
        ("Cost", "(1)", "bad-cell", "below 0"),
        ("Cost", "about 1", "bad-cell", "is no value"),
        ("Cost", "n/a", "bad-cell", "A blank cell"),
        ("Cost", "=C2*2", "bad-cell", "formula"),
        ("Attack", "#DIV/0!", "bad-cell", "error `#DIV/0!`"),
        ("Attack", "two", "unknown-name", "whole numbers"),
        ("Type", "Creture", "unknown-name", "Did you mean `creature`?"),
        ("Type", "Creature — Goblin", "bad-cell", "names that the game declares"),
        ("Type", "Creature - Goblin", "bad-cell", "names that the game declares"),
        ("Keywords", "Swift, Flying", "unknown-name", "no keyword `flying`"),
        ("Text", "01.02.2024", "bad-cell", "date"),
        ("Text", "{T}: rest.", "unknown-name", "`{{T}}`"),
        ("Text", "Red \x1b[31m", "control-character", "U+001B"),
        ("When played", "#NAME?", "bad-cell", "error"),
        ("When played", "Deal 2 damage.", "bad-cell", "plain words"),
        ("When played", "+2 Cards", "bad-cell", "plain words"),
        ("When played", "me.hp += 1\nme.hp -= atack", "unknown-name", "Did you mean `attack`?"),
        ("Card", None, "bad-sheet", "no name"),
        ("Card", "★", "bad-name", "no letter"),
    ],
)
def test_a_bad_cell_is_told_with_its_row_and_header(header, value, code, words):
    _, [found] = checked(save([["A title"], *changed(header, value)]))
    assert (found.place.file, found.place.line, found.code) == ("cards.csv", 3, code)
    assert found.message.startswith(f"Row 3, column `{header}`: ") and words in str(found)


def test_a_row_is_counted_as_the_spreadsheet_does_and_the_mistake_is_marked():
    _, [found] = checked(save(changed("When played", "me.hp += 1\nme.hp -= atack", 3)))
    at = found.place
    assert at.line == 4 and found.source_line == "When played: me.hp += 1↵me.hp -= atack"
    assert found.source_line[at.column - 1 :][: at.length] == "atack"


@pytest.mark.parametrize(
    ("content", "row", "words"),
    [
        ("", 1, "is empty"),
        ([HEAD], 1, "no entries"),
        (BODY, 1, "taken for the headers"),
        ([BODY[0], HEAD, *BODY[1:]], 1, "looks like an entry"),
        ([*ROWS, ["fire-imp", 2]], 5, "also in row 2"),
        (with_column("COST", 1, 1, 1), 1, "Columns B and J"),
        (with_column(None, None, 7, None), 3, "no header"),
        (TEXT.replace("Ogre", '"Ogre'), 4, "quote"),
        (with_column("On play", None, "me.hp += 1", None), 3, "no rule reads or runs `on_play`"),
        (changed("When played", "When playd", 0), 2, "The same goes for row 3."),
        (as_workbook(), 1, "If it is a workbook"),
    ],
    ids=range(11),
)
def test_a_bad_table(content, row, words):
    rules, found = checked(save(content))
    assert [one.place.line for one in found] == [row] and words in str(found[0]) and not rules


def test_a_keyword_in_the_wrong_column_is_not_passed_over():
    rules = RULES.replace("[swift,", "[rare, swift,")
    _, [found] = checked(save(with_column("Rarity", "Rare", None, None), rules=rules))
    assert "`rare` is a keyword" in found.message and "`Keywords`" in found.fix


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        ([*ROWS, ["Spells"]], "bare-row", "heading"),
        (with_column("Size", "2/3", "01-Feb", "4/4"), "bad-cell", "date"),
    ],
)
def test_what_may_be_meant_is_a_warning(content, code, words):
    rules, [found] = checked(save(content))
    assert rules and (found.severity, found.code) == ("warning", code) and words in str(found)


def lying_archive():
    """A part of 20 MB that says it has 100 bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", 8) as archive, archive.open(SHEET, "w") as part:
        for _ in range(20):
            part.write(bytes(10**6))
    return packed.getvalue().replace(struct.pack("<I", 20 * 10**6), struct.pack("<I", 100))


BAD_WORKBOOKS = {
    "a date": (lambda: as_workbook(changed("Cost", datetime.date(2024, 1, 2))), "`2024-01-02`"),
    "a fraction": (lambda: as_workbook(changed("Cost", 1.125)), "whole numbers"),
    "a formula with no result": (lambda: as_workbook(changed("Cost", "=C2-1")), "formula"),
    "a formula that was not worked out": (lambda: formula(0), "formula"),
    "two tables": (lambda: as_workbook(edit=tab("Old", ROWS)), "`Sheet`, `Old`"),
    "cut short": (lambda: as_workbook()[:2000], "cannot be read"),
    "a part that lies": (lying_archive, "cannot be read"),
    "entities": (
        lambda: rewritten(
            as_workbook(), b"<worksheet", b'<!DOCTYPE a [<!ENTITY a "a">]><worksheet'
        ),
        "cannot be read",
    ),
    "one long text everywhere": (lambda: as_workbook([["x" * 30_000] * 40]), "limit of 1 MB"),
    "a row past the last": (
        lambda: rewritten(as_workbook(), b'<row r="4"', b'<row r="999999999"'),
        "spread over",
    ),
    "too many cells": (
        lambda: rewritten(as_workbook(), b"</row>", b"<c><v>1</v></c>" * 30_000 + b"</row>"),
        "100,000 filled cells",
    ),
    "a vast merge": (
        lambda: rewritten(
            as_workbook(edit=lambda book: book.active.merge_cells("A2:A3")), b"A2:A3", b"A2:A999999"
        ),
        "limit of 1 MB",
    ),
}


@pytest.mark.parametrize(("make", "words"), BAD_WORKBOOKS.values(), ids=BAD_WORKBOOKS)
def test_a_bad_workbook(make, words):
    _, [found] = checked(save(make(), "cards.xlsx"))
    assert found.place.file == "cards.xlsx" and words in found.message


@pytest.mark.parametrize(
    ("header", "cells", "name", "expected"),
    [
        ("Type line", ["Creature — Imp", "Land (rare)", "if and or"], "type_line", None),
        ("Art done?", ["imp.png", "2024-03-01 (draft)", "{50%}"], "art_done", None),
        ("Number", ["1", "2", "03"], "number", None),
        ("No.", ["1", "2", "3"], "no", None),
        ("Rating", ["3.5", "4", "?"], "rating", None),
        ("Rare", ["Yes", "FALSE", "no"], "rare", ["yes", "no", "no"]),
        ("Price", ["cost * 2", "7", "attack + life"], "price", ["2", "7", "9"]),
        ("Eats", ["Ogre, Fire Imp", "ogre", "[]"], "eats", ["ogre, fire_imp", "ogre", ""]),
        ("Level 2 cost", [5, 6, 7], "cost", ["5", "6", "7"]),
    ],
)
def test_what_a_column_holds(header, cells, name, expected):
    found = cards(save(with_column(header, *cells)))
    assert [card[name] for card in found.values()] == (expected or cells)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("7 of Clubs", "card_7_of_clubs"), ("Jack-o\u2019-Lantern!", "jack_o_lantern"), ("火", "火")],
)
def test_names(typed, name):
    assert cards(save(changed("Card", typed)))[name]["title"] == typed


def test_words_about_a_card_do_not_change_its_name():
    rules = RULES.replace("[swift, first strike]", "{swift: As an Ogre is., first strike: }")
    assert cards(save(rules=rules + "text: Mind the Ogre.  # Ogre")) == CARDS


def test_capitals_are_kept_where_the_rules_write_them():
    rules = RULES.replace("card.cost", "card.COST") + "standing: Ogre.COST"
    assert cards(save(rules=rules))["Ogre"]["COST"] == "1200"


def test_keys_under_catalogs_and_overrides_are_merged_over_the_sheet():
    own = """catalogs:
  cards:
    defaults: {cost: 6, flavour: None to speak of}
    Fire Imp: {attack: 7}
    millers_café: (removed)
    troll: {attack: 5}
"""
    file = save(changed("Cost", None), rules=RULES.replace("catalogs:\n", own))
    found = cards(file, "cards.ogre.cost=2", "cards.ogre.flavour=Big, and slow.")
    assert {
        name: (card["cost"], card["attack"], card["flavour"]) for name, card in found.items()
    } == {
        "fire_imp": ("6", "7", "Hot; and bothered."),
        "ogre": ("2", "4", "Big, and slow."),
        "troll": ("6", "5", "None to speak of"),
    }


def test_a_key_that_just_misses_a_row_is_a_warning():
    rules = RULES.replace("catalogs:\n", "catalogs:\n  cards: {ogres: {cost: 1}}\n")
    _, [found] = checked(save(rules=rules))
    assert (found.code, found.fix) == ("no-such-row", "Did you mean `ogre`?")


def test_a_variant_inherits_the_sheet_or_puts_another_in_its_place():
    save(rules=RULES.replace("catalogs:\n", "catalogs:\n  cards: {ogre: {attack: 8}}\n"))
    Path("v").mkdir()
    variant = Path("v/v.yaml")
    variant.write_text("rulekit: 1\nextends: ../game.yaml\ncatalogs: {cards: {ogre: {cost: 5}}}\n")
    assert cards(variant) == CARDS | {"ogre": CARDS["ogre"] | {"attack": "8", "cost": "5"}}
    Path("v/few.tsv").write_text(as_csv([HEAD, BODY[2]], delimiter="\t"))
    variant.write_text("rulekit: 1\nextends: ../game.yaml\ncatalogs from: {cards: few.tsv}\n")
    assert cards(variant) == {"ogre": CARDS["ogre"] | {"attack": "8"}}


@pytest.mark.parametrize(
    ("named", "code"),
    [
        ("cards.csv", "wrong-form"),
        ("{cards: card.csv}", "missing-file"),
        ("{cards: cards.ods}", "bad-path"),
        ("{cards: /cards.csv}", "bad-path"),
    ],
)
def test_a_sheet_that_is_named_wrongly(named, code):
    _, [found] = checked(save(rules=RULES.replace("{cards: cards.csv}", named)))
    assert (found.place.file, found.place.line, found.code) == ("game.yaml", 4, code)
