"""What the page needs of the rules themselves: names, glyphs, colours, texts and drawings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count

from rulekit.check.model import Entry, Face, Rules
from rulekit.check.types import ENTRY, list_of
from rulekit.game import Game
from rulekit.game.words import Json, seat_of
from rulekit.pictures import Drawing, read_art


@lru_cache(maxsize=4)
def looks(game: Game) -> Json:
    rules, art = game.rules, read_art(game.source.art)
    glyphs = Counter(entry.glyph for entry in rules.entries)
    return {
        "name": rules.name,
        "text": rules.text,
        "strategies": [strategy.name for strategy in rules.strategies],
        "seat_counts": list(rules.seat_counts),
        "players": [
            {"name": one.name, "color": one.color, "glyph": one.glyph} for one in rules.players
        ],
        "entries": {
            entry.name: _entry(rules, entry, art.get(entry.name), glyphs[entry.glyph] > 1)
            | {"letters": letters}
            for entry, letters in zip(rules.entries, _letters(rules), strict=True)
        },
        "regions": [
            {
                "name": region.name,
                "owner": seat_of(region.owner),
                "cells": [rules.grid.cell_name(cell) for cell in region.cells],
            }
            for region in rules.regions
        ],
        "zones": {
            name: {"text": zone.text, "ordered": zone.ordered, "drawn": bool(zone.picture)}
            for name, zone in rules.zones.items()
            if zone.shown
        },
        "stats": {
            holder: {
                stat.name: {"text": stat.text, "high": stat.high}
                for stat in rules.stats
                if stat.holder == holder and (stat.shown or stat in rules.label)
            }
            for holder in ("game", "player", "piece", "cell", "space")
        },
        "statuses": {name: status.text for name, status in rules.statuses.items()},
        "keywords": rules.keywords,
        "moves": [{"title": move.title, "text": move.text} for move in rules.moves],
        "rules": [{"title": title, "text": text} for title, text in rules.house_rules.items()],
        "endings": [{"title": ending.title, "text": ending.text} for ending in rules.endings],
    }


def _letters(rules: Rules) -> Iterator[str]:
    """Two for each entry and no pair twice, for where there is no glyph or no font that has it."""
    taken: set[str] = set()
    for entry in rules.entries:
        first, rest = entry.title[:1].upper(), filter(str.isalnum, entry.title[1:].lower())
        pairs = (first + second for second in chain(rest, map(str, count(1))))
        pair = next(pair for pair in pairs if pair not in taken)
        taken.add(pair)
        yield pair


def _entry(rules: Rules, entry: Entry, drawing: Drawing | None, shares_glyph: bool) -> Json:
    return {
        "title": entry.title,
        "catalog": entry.catalog,
        "glyph": entry.glyph,
        "shares_glyph": bool(entry.glyph) and shares_glyph,
        "color": entry.color,
        "art": drawing and drawing.svg(),
        "faces": [_face(rules, face) for face in entry.faces],
    }


def _face(rules: Rules, face: Face) -> Json:
    """A field that lists entries is a pattern, and is drawn."""
    return {
        "text": " ".join(filter(None, face.texts.values())),
        "keywords": face.keywords,
        "patterns": [
            [rules.describe(ENTRY, item) for item in value]
            for kind, value in face.fields.values()
            if kind == list_of(ENTRY) and isinstance(value, tuple) and value
        ],
    }
