"""Warns of words that do not fit on a printed card at a size that can be read."""

from __future__ import annotations

from rulekit.check.analysis.possible import Possible
from rulekit.game import Game
from rulekit.present.faces.fit import POINT, SMALLEST_TEXT, fit_card
from rulekit.present.pictures import read_art
from rulekit.present.reference import reference
from rulekit.source import Mapping, Report
from rulekit.source.nodes import node_at


def warn_of_long_texts(game: Game, report: Report, size: str | None = None) -> None:
    """At each catalog's own size, unless one is given. A token has no text, and is left out."""
    rules, art, found = game.rules, read_art(game.source.art), []
    for entry in rules.entries:
        for face in reference(game)["entries"][entry.name]["faces"]:
            card, has_sign = face["card"], bool(entry.glyph) or entry.name in art
            fit = fit_card(card, size or card["size"], face, has_sign=has_sign)
            found += [(entry, part, size or card["size"]) for part in fit.cramped]
    if not found:
        return
    tokens = Possible(rules).kinds_at([*rules.board.cells, *rules.spaces])
    for entry, part, printed_at in found:
        written = node_at(game.source.root, ["catalogs", entry.catalog, entry.name])
        node = written.get("text") if part == "text" and isinstance(written, Mapping) else None
        message = (
            f"The {part} of `{entry.name}` fits on a {printed_at} card only in letters of less "
            f"than {SMALLEST_TEXT / POINT:g} points."
        )
        fix = "Shorten it" + (", or print larger cards." if printed_at != "poker" else ".")
        if entry.id not in tokens or entry.catalog in rules.card_faces:
            report.warning(node.place if node else entry.place, "long-text", message, fix)
