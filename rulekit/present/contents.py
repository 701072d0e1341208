"""What lies on the boards at one moment, with all that is needed to draw it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import dist

from rulekit.check.model import Rules
from rulekit.game import Move
from rulekit.game.words import Json
from rulekit.present.facts import Describer
from rulekit.present.geometry import boards, places_of, position_of

_SORTS = {"cells": "cell", "links": "link"}


def boards_now(rules: Rules, table: Json | None, moves: Callable[[], Sequence[Move]]) -> list[Json]:
    """A table that grows is shown as far as its pieces, and the cells on offer, reach."""
    if not table or not any(part.grows for part in rules.board.parts):
        return boards(rules)
    laid = [name for key in _SORTS for name, one in table.get(key, {}).items() if one["piece"]]
    offered = {part.text for move in moves() for part in move.parts if part.sort == "cell"}
    return boards(rules, laid, offered)


def described_places(words: Describer, table: Json, drawn: Sequence[Json]) -> Json:
    """The `cells` of a view's board that are drawn, and its `links` if it has any.

    Under a piece that covers several, each cell or link lists those that it `joins`, and the
    middle one `is_head`.
    """
    places = places_of(drawn)
    found: Json = {
        key: {
            name: words.holder(sort, held) | position_of(places[name]) | _pieces(words, held)
            for name, held in table[key].items()
            if name in places
        }
        for key, sort in _SORTS.items()
        if key in table
    }
    for alike in found.values():
        for name, place in alike.items():
            if covered := _covered(place):
                showing = [other for other in covered if _covered(alike.get(other)) == covered]
                place |= _joined(name, {one: (alike[one]["x"], alike[one]["y"]) for one in showing})
    return found


def _pieces(words: Describer, held: Json) -> Json:
    stack = {"pieces": [*map(words.piece, held["pieces"])]} if "pieces" in held else {}
    return {"piece": held["piece"] and words.piece(held["piece"]), **stack}


def _covered(cell: Json | None) -> list[str]:
    return list(cell["piece"].get("cells", ())) if cell and cell["piece"] else []


def _joined(name: str, points: dict[str, tuple[float, float]]) -> Json:
    gaps = {other: dist(points[name], point) for other, point in points.items() if other != name}
    nearest = min(gaps.values(), default=0)
    head = min(
        points, key=lambda one: round(sum(dist(points[one], at) for at in points.values()), 2)
    )
    joins = [other for other, gap in gaps.items() if gap < nearest + 0.01]
    return {"joins": joins, "is_head": name == head}
