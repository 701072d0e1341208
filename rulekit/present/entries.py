"""Describes the entries of a game's catalogs: how each looks, and what it says at each level."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, groupby

from rulekit.check.code.decks import COUNT_FIELDS, DECKS
from rulekit.check.model import Entry, Face, Rules
from rulekit.check.shapes import Shape
from rulekit.check.types import ENTRY, PIECE, SHAPE, Constant, Type
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.present.boards.shapes import drawing
from rulekit.present.faces.cards import describe_card, text_label
from rulekit.present.faces.layout import Layout, layout_of
from rulekit.present.names import constant_text
from rulekit.source.nodes import Mapping, Node, Scalar, node_at, spaced

_NOT_IN_PLAY = ("setup", "invariants", "tests", "faces")


def describe_entries(game: Game) -> dict[str, Json]:
    """A field that only `setup` reads, such as a number of copies, is not on an entry's faces."""
    rules, pairs = game.rules, game.source.root.pairs
    in_play = {word for key, node in pairs if key.text not in _NOT_IN_PLAY for word in _words(node)}
    setup = set(_words(game.source.root.get("setup"))) - in_play | _counts(game, in_play)
    glyphs = Counter(entry.glyph for entry in rules.entries)
    layouts = {
        catalog: layout_of(game, list(entries), in_play, setup)
        for catalog, entries in groupby(rules.entries, lambda entry: entry.catalog)
    }
    return {
        entry.name: {
            "title": entry.title,
            "catalog": entry.catalog,
            "glyph": entry.glyph,
            "shares_glyph": bool(entry.glyph) and glyphs[entry.glyph] > 1,
            "letters": letters,
            "color": entry.color,
            "faces": [
                _face(rules, layouts[entry.catalog], entry, face, setup) for face in entry.faces
            ],
            "setup": _fields(rules, entry.faces[0], set(entry.faces[0].fields) - setup),
        }
        for entry, letters in zip(rules.entries, _letters(rules), strict=True)
    }


def _counts(game: Game, in_play: set[str]) -> set[str]:
    """The fields that say how many of a card there are, in a deck or in all."""
    root, rules = game.source.root, game.rules
    decks = [rules.entries[deck - 1].name for deck in rules.decks.cards]
    columns = (node_at(root, [DECKS, deck, "cards"]) for deck in decks)
    named = [node.text.replace(" ", "_") for node in columns if isinstance(node, Scalar)]
    deals = "deal" in {*in_play, *_words(root.get("setup"))}
    return {*decks, *named, *(COUNT_FIELDS if deals else ())}


def _words(node: Node | None) -> Iterator[str]:
    """Those in the values of a part of the file."""
    if isinstance(node, Scalar):
        yield from re.findall(r"\w+", node.text)
    elif node is not None:
        for part in [value for _, value in node.pairs] if isinstance(node, Mapping) else node.items:
            yield from _words(part)


def _letters(rules: Rules) -> Iterator[str]:
    """Two for each entry and no pair twice, for where there is no glyph or no font that has it."""
    taken: set[str] = set()
    for entry in rules.entries:
        first, rest = entry.title[:1].upper(), filter(str.isalnum, entry.title[1:].lower())
        pairs = (first + second for second in chain(rest, map(str, count(1))))
        pair = next(pair for pair in pairs if pair not in taken)
        taken.add(pair)
        yield pair


def _face(rules: Rules, layout: Layout, entry: Entry, face: Face, left_out: set[str]) -> Json:
    """A field that lists entries is a pattern, and is drawn, as a shape is."""
    shapes = {name: _rows(rules, *field) for name, field in face.fields.items()}
    texts = [
        (text_label(name), " ".join(text.split())) for name, text in face.texts.items() if text
    ]
    if cards := rules.decks.cards.get(entry.id):
        counts = (f"{count} {rules.entries[card - 1].title}" for card, count in cards.items())
        texts.append(("Cards", f"{', '.join(counts)}."))
    placed = {name for names in layout.parts.values() for name in names}
    fields = _fields(rules, face, left_out) + [
        (spaced(name), " ".join(words.split()))
        for name, words in face.words.items()
        if words and name not in placed and name not in left_out
    ]
    drawings = [
        drawing(rules, shape, name)
        for name, field in face.fields.items()
        for shape in _shapes(rules, *field)
        if not shape.is_run
    ]
    card = describe_card(rules, layout, entry, face, fields)
    return {
        "text": " ".join(text for _, text in texts),
        "texts": texts,
        "keywords": face.keywords,
        "patterns": [row for rows in shapes.values() for row in rows],
        "shapes": [(spaced(name), rows) for name, rows in shapes.items() if rows],
        "fields": [one for one in fields if one[0] not in map(spaced, layout.parts["type line"])],
        "card": card | {"is_full": card["is_full"] or bool(drawings)},
        "drawings": drawings,
    }


def _fields(rules: Rules, face: Face, left_out: set[str]) -> list[tuple[str, str]]:
    """Those that are neither drawn nor blank. A drawing says how it may lie."""
    if any(_shapes(rules, *field) for field in face.fields.values()):
        left_out = left_out | {"turned", "mirrored"}
    return [
        (spaced(name), constant_text(rules, kind, value))
        for name, (kind, value) in face.fields.items()
        if value and name not in left_out and kind != PIECE
        if not (_rows(rules, kind, value) or _shapes(rules, kind, value))
    ]


def _shapes(rules: Rules, kind: Type, value: Constant) -> list[Shape]:
    if isinstance(value, tuple):
        return [shape for item in value for shape in _shapes(rules, kind.item or kind, item)]
    return [rules.shapes[value - 1]] if kind == SHAPE and value else []


def _rows(rules: Rules, kind: Type, value: Constant) -> list[list[str | None]]:
    """The rows of a list of entries, or of a list of such lists. None is a gap."""
    if runs := [shape for shape in _shapes(rules, kind, value) if shape.is_run]:
        return [[rules.describe(ENTRY, spot.wants) for spot in run.spots] for run in runs]
    if kind.item is None or not isinstance(value, tuple) or not value:
        return []
    if kind.item == ENTRY:
        return [[rules.describe(ENTRY, item) if item else None for item in value]]
    return [row for item in value for row in _rows(rules, kind.item, item)]
