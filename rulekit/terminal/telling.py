"""Prints what happens in a game, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.text import Text

from rulekit.game.narration import ARROW
from rulekit.game.story import condense
from rulekit.game.verdict import verdict
from rulekit.game.words import Json
from rulekit.terminal.looks import Looks

_STYLES = {"say": "italic", "end": "bold", "out": "bold", "together": "dim", "reveal": "dim"}


def event_text(looks: Looks, event: Json, indent: str = "  ") -> Text:
    kind, text = event["kind"], event["text"].replace(ARROW, looks.symbol(ARROW, "->"))
    if kind == "move":
        return Text.assemble(looks.name(event["seat"]), ": ", (event["move"], "bold"))
    if kind in ("turn", "wait"):
        return Text(text, "dim")
    line, piece = Text(text, _STYLES.get(kind, "")), event.get("piece") or {}
    if "kind" in piece and kind == "put":
        zone = looks.rules.zones.get(event["to"].get("zone", ""))
        if zone and zone.picture:
            line = Text(f"{looks.symbol('✎', '*')} {text}", "bold")
        else:
            line = looks.beside_glyph(looks.entries[piece["kind"]], text)
    return Text(indent) + line


def tell(looks: Looks, events: Iterable[Json]) -> None:
    told = condense(events)
    if told and told[-1]["kind"] == "turn":  # the move or the prompt that follows says whose
        told.pop()
    for event in told:
        looks.out.print(event_text(looks, event))


def changed_cells(log: Sequence[Json]) -> set[str]:
    """The cells that the last move to touch the board filled, emptied, changed or marked."""
    cells: set[str] = set()
    marked: set[str] = set()
    for event in reversed(log):
        if event["kind"] == "move" and (cells or marked):
            return cells | marked
        places = (event.get(key) or {} for key in ("from", "to"))
        cells.update(place["cell"] for place in places if "cell" in place)
        marked.update(event.get("cells", ()))
    return marked  # what happened before any move is no move's doing


def show_result(looks: Looks, result: Json) -> None:
    out, names = looks.out, [player.name for player in looks.rules.players]
    if result["unfinished"]:
        limit = looks.rules.decision_limit
        out.print(f"The game is unfinished: it stopped at its limit of {limit:,} decisions.")
        return
    found = verdict(looks.rules, result["ending"], result["winners"], result["returns"])
    ending = next(one for one in looks.rules.endings if one.title == result["ending"])
    why = f"{ending.title}: {ending.text.strip()}" if ending.text else f"{ending.title}."
    out.print(Text.assemble((f"{found.text}.", "bold"), f" {why}"))
    if ending.stakes and (found.kind != "score" or len(set(result["returns"])) > 1):
        stakes = zip(names, result["returns"], strict=True)
        out.print(f"Stakes: {', '.join(f'{name} {gain:+}' for name, gain in stakes)}.")
