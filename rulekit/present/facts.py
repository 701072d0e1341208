"""Puts into words the stats and statuses of a player, a piece, a cell, a space or the game."""

from __future__ import annotations

from typing import Any

from rulekit.check.types import DIRECTION, ENTRY, FLAG, NUMBER, PIECE, TARGET
from rulekit.game import Game
from rulekit.game.words import Json
from rulekit.present.faces.cards import corners_on
from rulekit.present.names import has_own_label, label_title, owned, stat_name
from rulekit.present.reference import reference, shown
from rulekit.source.nodes import spaced

UNKNOWN = "?"  # in place of a stat that is kept from the viewer


class Describer:
    """Adds words to the parts of a view."""

    def __init__(self, game: Game) -> None:
        self._rules, self._has_label = game.rules, has_own_label(game)
        self._stats = {sort: shown(game.rules, sort) for sort in reference(game)["stats"]}
        self._facings = [one.name for one in self._stats["piece"] if one.type == DIRECTION]
        self._entries = {entry.name: entry for entry in game.rules.entries}
        self._titles = game.wording.titles
        self._described = reference(game)["entries"]

    def holder(self, sort: str, holder: Json) -> Json:
        """With `facts`: each shown stat that is a number or is set, and each status.

        A fact's `sort` is number, flag, value, status or coming. `short` fits on a piece.
        """
        facts = []
        for stat in (one for one in self._stats[sort] if one.name in holder["stats"]):
            value = holder["stats"][stat.name]
            if isinstance(value, dict) and stat.type not in (PIECE, TARGET):
                facts.append(_fact(stat.name, "value", UNKNOWN))
            elif value or stat.type == NUMBER:
                kind = {NUMBER: "number", FLAG: "flag"}.get(stat.type, "value")
                fact = _fact(stat.name, kind, "" if stat.type == FLAG else self._text(value))
                glyph = stat.type == ENTRY and self._entries[value].glyph
                is_usual = stat.type == NUMBER and value == stat.start and not stat.printed
                more = {"is_usual": is_usual, "in_label": stat in self._rules.label}
                if (title := stat_name(self._rules, stat)) != stat.name:
                    fact["title"] = title
                facts.append(fact | more | {"short": glyph or fact["short"]})
        for name, status in holder.get("statuses", {}).items():
            held = "" if status["value"] is None else f"({self._text(status['value'])})"
            when = "" if status["on"] else " next turn"
            facts.append(_fact(name, "status" if status["on"] else "coming", (held + when).strip()))
        return holder | {"facts": facts}

    def piece(self, piece: Json) -> Json:
        """With its `title` and `corners`, as on a card, and a `name` that says all there is."""
        if "hidden" in piece:
            return piece | {"name": ", ".join(["A hidden piece", *piece.get("known", ())])}
        piece, entry = self.holder("piece", piece), self._entries[piece["kind"]]
        title = label_title(entry, piece["label"]) if self._has_label else entry.title
        notes = [f"level {piece['level']}"] * (piece["level"] > 1) + [
            fact["words"]
            for fact in piece["facts"]
            if not (self._has_label and fact["in_label"]) and fact["value"] != "0"
        ]
        name = ", ".join([owned(self._rules, piece["owner"], title), *notes])
        ways = [way for stat in self._facings if (way := piece["stats"][stat])]
        piece |= {"corners": self._corners(piece)}
        return piece | {"title": title, "name": name} | ({"facing": ways[0]} if ways else {})

    def _corners(self, piece: Json) -> list[Json]:
        faces = self._described[piece["kind"]]["faces"]
        card = faces[min(piece["level"], len(faces)) - 1]["card"]
        names = {corner["name"] for corner in card["corners"]} & piece["stats"].keys()
        return corners_on(card, {name: self._in_a_corner(piece["stats"][name]) for name in names})

    def _in_a_corner(self, value: Any) -> str:
        if isinstance(value, dict):
            return UNKNOWN
        if isinstance(value, list):
            return " ".join(map(self._in_a_corner, value))
        if entry := self._entries.get(value):
            return entry.glyph or entry.title
        return "" if value is None or value is False else self._text(value)

    def _text(self, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(self._text, value))
        if isinstance(value, dict):
            return self._titles.shown(value.get("label", "a hidden piece"))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "nothing" if value is None else self._titles.shown(str(value))


def _fact(name: str, sort: str, value: str) -> Json:
    is_bare = sort not in ("number", "value")
    return {
        "name": name,
        "sort": sort,
        "value": value,
        "words": f"{spaced(name)} {value}".strip(),
        "short": spaced(name)[:3] if is_bare else value,
        "is_usual": False,
        "in_label": False,
    }
