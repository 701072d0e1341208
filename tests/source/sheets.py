"""A small game whose cards are in a spreadsheet, and ways to save and read that."""

import csv
import io
from pathlib import Path

import openpyxl

from rulekit.check import check_rules
from rulekit.source import Report, RuleError, read_source
from rulekit.syntax import parse_rules

RULES = """\
rulekit: 1
name: Brawl
players: 2
catalogs from: {cards: cards.csv}
catalogs:
  types: [creature, place]
keywords: [swift, first strike]
params: {life: {value: 5, range: 1..9}}
stats: {player: {hp: life, gold: 9}}
zones: {table: }
events: {played: {card: piece}}
setup: "for kind in cards: put new kind in table"
moves:
  play:
    choose: card in table
    only if: {Too dear: card.cost <= me.gold and card.type != nothing}
    do: announce played(card)
endings: {Out: {when: opponent.hp <= 0, winners: me}}
"""
ROWS = [
    ["Card", "Cost", "Attack", "Type", "Keywords", "Text", "When played", "Flavour", "Notes"],
    ["Fire Imp", 1, 2, "Creature", "Swift, First Strike", "Deals {attack}.",
     "opponent.hp -= attack", "Hot; and bothered.", "Too good?"],
    ["Miller's Café", 3, -1, "place", None, 'Heal, then "rest". {flavour}',
     "if me.hp < 3:\n  me.hp += 2\nopponent.hp -= 1", "Open 24/7", None],
    ["Ogre", 1200, 4, "creature", "swift", None, None, None, "#REF! {oops"],
]  # fmt: skip
CARDS = {
    "fire_imp": {
        "title": "Fire Imp", "cost": "1", "attack": "2", "type": "creature", "text": "Deals 2.",
        "keywords": ("swift", "first_strike"), "flavour": "Hot; and bothered.",
    },
    "millers_café": {
        "title": "Miller's Café", "cost": "3", "attack": "-1", "type": "place", "keywords": (),
        "text": 'Heal, then "rest". Open 24/7', "flavour": "Open 24/7",
    },
    "ogre": {
        "title": "Ogre", "cost": "1200", "attack": "4", "type": "creature", "keywords": ("swift",),
    },
}  # fmt: skip


def changed(header, value, row=1, rows=ROWS):
    """The rows with one cell changed. The headers are row 0."""
    rows = [list(one) for one in rows]
    rows[row][ROWS[0].index(header)] = value
    return rows


def with_column(*cells):
    return [[*row, cell] for row, cell in zip(ROWS, cells, strict=True)]


def as_csv(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def as_workbook(rows=ROWS, edit=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book)
    book.save(data)
    return data.getvalue()


def save(content=ROWS, name="cards.csv", rules=RULES):
    """Writes the game into the current folder, and gives its file."""
    content = as_csv(content) if isinstance(content, list) else content
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    Path("game.yaml").write_text(rules.replace("cards.csv", name), encoding="utf-8")
    return "game.yaml"


def checked(file, *overrides):
    """The rules, or None; and the diagnostics."""
    report = Report()
    try:
        rules = check_rules(parse_rules(read_source(file, report, overrides).root, report), report)
        report.raise_errors()
    except RuleError as error:
        return None, error.diagnostics
    return rules, report.diagnostics


def described(rules):
    def card(entry, face):
        fields = {name: rules.describe(*field) for name, field in face.fields.items()}
        return {
            "title": entry.title,
            "keywords": face.keywords,
            **fields,
            **face.texts,
            **face.words,
        }

    return {one.name: card(one, one.faces[-1]) for one in rules.entries if one.catalog == "cards"}


def cards(file, *overrides):
    rules, diagnostics = checked(file, *overrides)
    assert not diagnostics
    return described(rules)
