"""Prints what happens in a game, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from rulekit.game.narration import ARROW
from rulekit.game.words import Json
from rulekit.present.text.layout import Flow, show
from rulekit.present.text.styles import Styles

_STYLES = {"say": "italic", "end": "bold", "out": "bold", "together": "dim", "reveal": "dim"}


def event_text(styles: Styles, event: Json, indent: str = "  ") -> Text:
    kind, text = event["kind"], event["text"].replace(ARROW, styles.symbol(ARROW, "->"))
    if kind == "move":
        return Text.assemble(styles.name(event["seat"]), ": ", (event["move"], "bold"))
    if kind in ("turn", "wait"):
        return Text(text, "dim")
    line, piece = Text(text, _STYLES.get(kind, "")), event.get("piece") or {}
    if "kind" in piece and kind == "put":
        if styles.rules["zones"].get(event["to"].get("zone"), {}).get("drawn"):
            line = Text(f"{styles.symbol('✎', '*')} {text}", "bold")
        else:
            line = styles.beside_glyph(piece["kind"], text)
    return Text(indent) + line


def tell(styles: Styles, lines: Iterable[Json]) -> None:
    for line in lines:
        styles.out.print(event_text(styles, line))


def show_summary(styles: Styles, scene: Json) -> None:
    """The scores at a pause, or how the game ended."""
    if ending := scene["ending"]:
        styles.out.print(Text.assemble((f"{ending['headline']}.", "bold"), f" {ending['reason']}"))
        if ending["stakes"]:
            styles.out.print(ending["stakes"])
        return
    for score in scene["summary"]["scores"]:
        seats = zip(styles.names, score["values"], score["changes"], strict=True)
        items = (f"{name} {value}" + f" ({gain:+})" * bool(gain) for name, value, gain in seats)
        show(styles.out, Flow([Text(f"{score['title']}:", "bold"), *items], "   "))
