"""Plans the boards' figures in the book, and cuts each board into sheets to print."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from rulekit.game.words import Json

_SHEET = 8, 11  # cells across and down
_EDGE = 0.25  # of a cell, for a player's edge
_SLIVER = 0.05  # a board is shrunk by up to this much, to save a sheet
_MAP_SLIVER = 0.3  # places are far enough apart that tokens still do not touch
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
                "is_wide": _is_wide(board),
            }


def _is_wide(board: Json) -> bool:
    """Whether it needs the page's whole width, as a map with names soon does."""
    *_, width, height = board["box"]
    return bool(width > (max(1.3 * height, 12) if board["axes"] else 7))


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
    held = "" if board["stacks"] else f" A {holder} holds one piece."
    yield f"{size}, as it stands at the start.{held}"
    if board["kind"] == "squares" and (shared := _OUTLINES[board["adjacent"]]):
        yield f"Cells are adjacent when they share {shared}."
    if board["is_tiled"] and board["links"]:
        yield "A piece can also lie along the side between two cells."
    if any(link["arrow"] for link in board["links"].values()):
        yield "A link with an arrow leads one way."
    yield from filter(None, (board["note"], board["text"]))


def sheets(board: Json) -> list[Json]:
    """Each has the `box` that it shows, what of the board reaches into that, and its `scale`.

    A table that grows needs none. A wide map `is_turned`, to lie along its one sheet.
    """
    *_, width, height = board["box"]
    upright, turned = (min(a / width, b / height, 1) for a, b in (_SHEET, _SHEET[::-1]))
    if not board["axes"] and turned > max(upright, 1 - _MAP_SLIVER) and upright < 1 - _SLIVER:
        return [board | {"scale": turned, "is_turned": True}]
    is_square = board["kind"] == "squares" and board["is_tiled"]
    rim, reach = (
        (0, 0.49) if is_square else (_EDGE * bool(board["edges"]), 1.2 if board["axes"] else 4)
    )
    starts = [edge - rim for edge in board["box"][:2]]
    lengths = [length + 2 * rim for length in board["box"][2:]]
    needs = [length / most for length, most in zip(lengths, _SHEET, strict=True)]
    least = 1 - (_SLIVER if board["axes"] else _MAP_SLIVER)
    saving = (need // 1 / need for need in needs if need // 1 / need > least)
    scale = 1 if is_square else min(saving, default=1)
    across, down = map(_spans, starts, lengths, (most / scale for most in _SHEET))
    found = []
    for (y, high), (x, wide) in product(down, across) if not board["grows"] else ():
        window = [x, y, wide, high]
        cells = {
            name: cell
            for name, cell in board["cells"].items()
            if _reaches([(cell["x"], cell["y"])], window, reach)
        }
        links = {n: one for n, one in board["links"].items() if _reaches(one["path"], window, 1)}
        if cells or links:
            found.append(board | {"box": window, "cells": cells, "links": links, "scale": scale})
    return found


def _reaches(points: Sequence[Sequence[float]], box: Sequence[float], reach: float) -> bool:
    """Whether the rectangle round these points comes so near to a box."""
    return all(
        min(along) - reach < start + length and max(along) + reach > start
        for along, start, length in zip(zip(*points, strict=True), box[:2], box[2:], strict=True)
    )


def _spans(start: float, length: float, most: float) -> list[tuple[float, float]]:
    steps = range(math.ceil(length / most - 1e-6))
    return [(start + most * step, min(length - most * step, most)) for step in steps]


def shaped_sheets(pieces: Iterable[Json]) -> list[list[Json]]:
    """Pieces with a shape or a length, in rows on sheets. Each is given an `x` and a `y`."""
    found: list[list[Json]] = [[]]
    x = y = below = 0.0
    for piece in sorted(pieces, key=lambda one: -one["shape"]["height"]):
        width, height = piece["shape"]["width"], piece["shape"]["height"]
        if x and x + width > _SHEET[0]:
            x, y = 0, below
        if y and y + height > _SHEET[1]:
            found.append([])
            x = y = below = 0
        found[-1].append(piece | {"x": x, "y": y})
        x, below = x + width + _EDGE, max(below, y + height + _EDGE)
    return [sheet for sheet in found if sheet]
