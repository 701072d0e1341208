"""The top level of a rule file: its sections, how to read them, and their JSON Schema."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from typing import Any

from attrs import astuple, evolve

from rulekit.source.diagnostics import Report
from rulekit.source.nodes import Mapping
from rulekit.source.variants.seats import seat_names
from rulekit.syntax.declarations import Board, RuleFile, Track
from rulekit.syntax.sections import boards, components, content, decks, play, testing
from rulekit.syntax.sections import values as v
from rulekit.syntax.sections.drawings import SHAPES
from rulekit.syntax.sections.faces import FACES
from rulekit.syntax.sections.shapes import Key, Reading, Schema, Shape, list_of, names_in, record
from rulekit.syntax.sections.strategies import STRATEGIES
from rulekit.syntax.tree import Broken, Name


def _read_earlier(name: str, schema: Schema, description: str) -> Key:
    """A key that the source stage has already dealt with."""
    return Key(name, Shape(lambda node, reading: None, schema), description, field="read_earlier")


_FILE = record(
    "a rule file",
    _read_earlier("rulekit", {"const": 1}, "The format version: 1."),
    _read_earlier("extends", v.STRING, "A game, or a file beside this one, that this one varies."),
    _read_earlier("art", v.STRING, "An SVG file beside this one, with the drawings for pictures."),
    _read_earlier(
        "catalogs from",
        {"type": "object", "additionalProperties": v.STRING},
        "Catalogs, each with the .csv, .tsv or .xlsx file beside this one that lists its entries.",
    ),
    _read_earlier("tests from", v.STRING, "A file beside this one that holds its tests."),
    Key("name", v.WORDS, "What the game is called.", required=True),
    v.TEXT,
    Key(
        "players",
        components.PLAYERS,
        "Names, [Ann, Bob]; a number; or a range, 2..6.",
        required=True,
    ),
    Key("params", components.PARAMETERS, "Numbers and flags to tune.", field="parameters"),
    Key("board", boards.BOARD, "A grid of squares or hexes, or a map of named places."),
    Key("boards", boards.BOARDS, "Further boards, by name. Each player may have one."),
    Key("track", boards.TRACK, "A row of spaces, each holding any number of pieces."),
    Key("shapes", SHAPES, "Shapes of cells, by name, each drawn as rows of text."),
    Key("zones", components.ZONES, "Places for pieces off the board."),
    Key("pools", components.POOLS, "Hidden zones whose joint contents everyone knows."),
    Key(
        "stats",
        components.STATS,
        "Values kept on the game, and on each player, piece, cell, link or space.",
    ),
    Key("statuses", components.STATUSES, "Conditions that last a while."),
    Key("limits", components.LIMITS, "How long a game may run, and how many pieces it may have."),
    Key("keywords", content.KEYWORDS, "Words that entries can carry, each with its text."),
    Key("label", v.PROSE, 'How a piece in a zone is written: "{rank} of {kind}".'),
    Key("catalogs", content.CATALOGS, "Lists of entries: the kinds of piece, card and so on."),
    Key("faces", FACES, "For each catalog, what goes where on its cards."),
    Key("decks", decks.DECKS, "Decks, factions or characters: their cards and their own values."),
    Key("seat decks", decks.SEAT_DECKS, "The deck of each seat. Without it, they are drawn."),
    Key("tables", content.TABLES, "Look-ups of one or more keys, read as `prices[kind]`."),
    Key("definitions", content.DEFINITIONS, "Named expressions, which may take values."),
    Key("procedures", content.PROCEDURES, "Named statements, which may take values."),
    Key("events", play.EVENTS, "Your own events, each with the names and types of its values."),
    Key("rules", play.RULES, "Triggers and standing effects that belong to no piece, by title."),
    Key("moves", play.MOVES, "What a player can do, each under its verb."),
    Key("setup", v.BLOCK, "Statements that run before the game begins."),
    Key("turn", v.BLOCK, "What `me` does in each turn. Without it, one move."),
    Key("flow", v.BLOCK, "The order of play, where it is more than turns in seat order."),
    Key("endings", play.ENDINGS, "The ways in which the game ends, by title."),
    Key("position", list_of(v.EXPRESSION), "What `repeats` compares. Without it, the board."),
    Key("standing", v.EXPRESSION, "A number that says how well `me` is doing. Bots steer by it."),
    Key("strategies", STRATEGIES, "Ways of playing, by name: each is a player for `--players`."),
    Key("invariants", testing.TITLED_VALUES, "Titles, each with what must always hold."),
    Key("measures", testing.TITLED_VALUES, "Titles, each with a value read when a game ends."),
    Key("targets", testing.TARGETS, "Ranges that a balanced game meets."),
    Key("tests", testing.TESTS, "Titles, each with a scene, moves and what to expect."),
    partial=True,
)
# The sections whose keys are names of values, and how deep in each they stand.
_NAME_DEPTHS = {"params": 1, "zones": 1, "shapes": 1, "definitions": 1, "catalogs": 2, "stats": 2}
_NAME_DEPTHS |= {"decks": 1}
# After these, what looks like a key may have been meant to declare a name, whose uses are fine.
_LOSING_KEYS = (
    "wrong-form", "bad-name", "unknown-key", "duplicate-key", "colon-in-value", "special-start",
    "missing-bar",
)  # fmt: skip
_KEY = re.compile(r"^ *+(\w++(?: \w++)*+)(?:\([\w, ]*+\))? *+[:{]", re.MULTILINE)


def parse_rules(root: Mapping, report: Report) -> RuleFile:
    """The file's declarations. Mistakes go to the report, and are marked in the result."""
    declared = (
        name for key, deep in _NAME_DEPTHS.items() for name in names_in(root.get(key), deep)
    )
    catalogs = frozenset(names_in(root.get("catalogs"), 1))
    entries = frozenset(map(str.lower, set(names_in(root.get("catalogs"), 2)) - catalogs))
    catalogs |= {"decks"} if root.pair("decks") else set()
    reading = Reading(
        report, frozenset(declared), catalogs, tuple(seat_names(root)), entries=entries
    )
    values = {"name": "", **_FILE.read(root, reading)}
    values.pop("read_earlier", None)
    values |= values.pop("limits", {})
    values["definitions"] = (*values.pop("shapes", ()), *values.get("definitions", ()))
    if "players" not in values:
        reading.broken.update(names_in(root.get("players"), 1))
        values["players"] = components.numbered_players(root, 2), 2
    values["players"], values["fewest_players"] = values["players"]
    # One that could not be read is still there, for the code that uses it.
    if root.get("board"):
        values.setdefault("board", Board(root.place, is_broken=True))
    if root.get("track"):
        values.setdefault("track", Track(root.place, Broken(root.place)))
    read_decks, file = values.pop("decks", ()), RuleFile(**values)
    if section := root.pair("decks"):
        file = decks.with_decks(file, section[0], read_decks)
    if any(found.code in _LOSING_KEYS for found in report.diagnostics):
        keys = (key for text in report.texts.values() for key in _KEY.findall(text))
        lost = {"_".join(key.split()): key for key in keys}
        for name in _declared_in(file):
            lost.pop(name, None)
        reading.broken.update(lost, lost.values())
    return evolve(file, broken_names=frozenset(reading.broken))


def _declared_in(node: Any) -> Iterator[str]:
    if isinstance(node, tuple):
        for part in node:
            yield from _declared_in(part)
    elif type(node).__module__ == RuleFile.__module__:
        parts = astuple(node, recurse=False)
        yield from (part.name for part in parts if isinstance(part, Name))
        yield from _declared_in(parts)


def json_schema() -> dict[str, Any]:
    """The schema that editors complete from. It requires no key, as a variant needs none."""
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A rulekit rule file"}
    return head | copy.deepcopy(_FILE.schema) | {"type": "object"}
