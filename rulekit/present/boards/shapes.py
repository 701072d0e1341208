"""The rules' shapes, as data to draw."""

from __future__ import annotations

import math

from rulekit.check.model import Rules
from rulekit.check.shapes import ANY_PIECE, NO_PIECE, Shape
from rulekit.game.words import Json
from rulekit.present.boards.outlines import corners
from rulekit.source.nodes import spaced

_WANTS = {ANY_PIECE: "any", NO_PIECE: "empty"}


def drawing(rules: Rules, shape: Shape, name: str) -> Json:
    """Measured as a board is, from the top left of its `width` and `height`.

    A spot `wants` any piece, an empty cell, or the entry that is its `kind`. `row` and `half` say
    where it is in rows and half cells.
    """
    parts = rules.board.parts
    is_hex = bool(shape.indented) or (bool(parts) and all(part.kind == "hexes" for part in parts))
    halves = [2 * spot.column + (spot.row in shape.indented) for spot in shape.spots]
    left, top = min(halves), min(spot.row for spot in shape.spots)
    outline = corners("hexes" if is_hex else "squares")
    reach, pitch = max(one.imag for one in outline), math.sqrt(3) / 2 if is_hex else 1
    spots: list[Json] = [
        {
            "half": half - left,
            "row": spot.row - top,
            "x": (half - left + 1) / 2,
            "y": round(reach + (spot.row - top) * pitch, 3),
            "wants": _WANTS.get(spot.wants, "entry"),
            "kind": None if spot.wants in _WANTS else rules.entries[spot.wants - 1].name,
        }
        for spot, half in zip(shape.spots, halves, strict=True)
    ]
    freedoms = ["turned"] * shape.turned + ["mirrored"] * shape.mirrored
    return {
        "name": spaced(name),
        "cell": "hex" if is_hex else "square",
        "corners": [[round(one.real, 3), round(one.imag, 3)] for one in outline],
        "width": max(spot["x"] for spot in spots) + 0.5,
        "height": round(max(spot["y"] for spot in spots) + reach, 3),
        "spots": spots,
        "note": f"may be {' or '.join(freedoms)}" if freedoms else "",
    }
