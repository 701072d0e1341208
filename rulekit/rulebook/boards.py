"""Plans the boards' figures in the book, and cuts each board into sheets to print."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from rulekit.game.words import Json

_SHEET = 8, 11  # cells across and down
_EDGE = 0.25  # of a cell, for a player's edge
_OUTLINES = {"sides": "", "all": "a side or a corner", "corners": "only a corner"}


def hundreds(points: Iterable[Sequence[float]]) -> str:
    """As SVG lists them, where a cell is 100 across."""
    return " ".join(f"{round(100 * x)},{round(100 * y)}" for x, y in points)


def figures(box: Json) -> Iterator[Json]:
    """Each board with its `heading` and `words`. One stands for the players' if all start empty."""
    for board in box["boards"]:
        alike = [one for one in box["boards"] if one["name"] == board["name"]]
        names = (name for one in alike for name in one["cells"] | one["links"])
        heading = board["title"] or "The board"
        if alike[1:] and not any(box["cells"][name]["count"] for name in names):
            heading = f"Each player's {board['name'].replace('_', ' ')}" * (not board["owner"])
        if heading:
            yield board | {
                "heading": heading,
                "words": list(_words(board)),
                "is_wide": board["box"][2] > max(1.3 * board["box"][3], 12),
            }


def _words(board: Json) -> Iterator[str]:
    cells, (*_, width, height) = board["cells"], board["box"]
    if board["grows"]:
        size = "A table that grows as pieces are laid"
    elif board["kind"] == "map":
        size = f"{len(cells)} places and {len(board['links'])} links"
    elif board["kind"] == "squares" and len(cells) == width * height:
        size = f"{width} columns and {height} rows"
    else:
        size = f"{len(cells)} {'points' if board['cell'] == 'dot' else board['kind']}"
    holder = "place" if board["kind"] == "map" else "link" if board["cell"] == "dot" else "cell"
    held = "a stack of pieces" if board["stacks"] else "one piece"
    yield f"{size}, as it stands at the start. A {holder} holds {held}."
    if board["kind"] == "squares" and (shared := _OUTLINES[board["adjacent"]]):
        yield f"Cells are adjacent when they share {shared}."
    if any(link["arrow"] for link in board["links"].values()):
        yield "A link with an arrow leads one way."
    if not board["name"] and board["text"]:
        yield board["text"]


def sheets(board: Json) -> list[Json]:
    """Each has the `box` that it shows, and what of the board reaches into that.

    A table that grows needs none.
    """
    rim = _EDGE * bool(board["edges"] and board["kind"] == "hexes")
    left, top, width, height = board["box"]
    spans = (
        _spans(top - rim, height + 2 * rim, _SHEET[1]),
        _spans(left - rim, width + 2 * rim, _SHEET[0]),
    )
    found = []
    for y, high in spans[0] if not board["grows"] else ():
        for x, wide in spans[1]:
            reach = 0.49 if board["kind"] == "squares" and board["is_tiled"] else 1.2
            cells = {
                name: cell
                for name, cell in board["cells"].items()
                if x - reach < cell["x"] < x + wide + reach
                and y - reach < cell["y"] < y + high + reach
            }
            if cells or board["links"]:
                found.append(board | {"box": [x, y, wide, high], "cells": cells})
    return found


def _spans(start: float, length: float, most: int) -> list[tuple[float, float]]:
    steps = range(math.ceil(length / most - 0.01))
    return [(start + most * step, min(length - most * step, most)) for step in steps]
